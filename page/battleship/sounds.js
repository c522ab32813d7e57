import { melody, noise, tone } from '../shared/sound.js';

export const launch = () => noise({ from: 1400, to: 300, seconds: 0.25, volume: 0.25 }, 'bandpass');

export function cannon() {
  noise({ from: 1800, to: 120, seconds: 0.3, volume: 0.35 });
  tone({ from: 130, to: 45, seconds: 0.25, volume: 0.4 });
}

/** A ship's bell. */
export function bell() {
  for (const delay of [0, 0.22]) {
    for (const from of [880, 2090]) tone({ from, seconds: 1, delay, volume: 70 / from });
  }
}

/** @type {Record<string, (delay: number) => void>} */
const IMPACTS = {
  OUTCOME_HIT(delay) {
    noise({ from: 3000, to: 80, seconds: 0.8, delay, volume: 0.5 });
    tone({ from: 90, to: 30, seconds: 0.6, delay, volume: 0.5 });
  },
  OUTCOME_TOO_LATE: (delay) => tone({ from: 330, to: 300, seconds: 0.3, delay, volume: 0.08 }, 'square'),
  OUTCOME_MISS: (delay) => noise({ from: 700, to: 3200, seconds: 0.5, delay, volume: 0.2 }, 'bandpass'),
};

/** The shots of a volley land one after another, once the cannon has been heard.
 * @type {(outcome: string, index: number) => void}
 */
export const impact = (outcome, index) => IMPACTS[outcome](0.15 + 0.2 * index);

/** Each fleet's guns in turn, and then the water.
 * @type {(fleets: number, seconds: number) => void}
 */
export function salvo(fleets, seconds) {
  for (let fleet = 0; fleet < fleets; fleet++) {
    const delay = (seconds * fleet) / fleets;
    noise({ from: 1800, to: 120, seconds: 0.25, delay, volume: 0.2 });
    tone({ from: 110 + 6 * fleet, to: 45, seconds: 0.2, delay, volume: 0.2 });
  }
  if (fleets) IMPACTS.OUTCOME_MISS(0.6);
}

/** @param {boolean} wholeFleet */
export function wreck(wholeFleet) {
  IMPACTS.OUTCOME_HIT(0.9);
  melody(wholeFleet ? [392, 311, 262, 196, 131] : [311, 196], 1.3);
}

/** @param {number} seconds that are left */
export const tick = (seconds) =>
  tone({ from: seconds > 1 ? 880 : 1320, seconds: 0.12, volume: 0.12 }, 'triangle');

/** One round of the race for points. The pitch climbs to the finish, and leaps for a new leader.
 * @type {(progress: number, overtaken: boolean) => void}
 */
export const stride = (progress, overtaken) =>
  tone({ from: 220 * 2 ** (progress + Number(overtaken)), seconds: 0.12, volume: 0.1 }, 'triangle');

export const ping = () =>
  [0.1, 0.7].forEach((delay) => tone({ from: 1480, to: 1400, seconds: 0.9, delay, volume: 0.1 }));
export const thunder = () => noise({ from: 500, to: 40, seconds: 2, delay: 0.9, volume: 0.6 });
export const lead = () => melody([523, 784, 1047], 1.8);
export const award = () => melody([659, 988]);
export const haunt = () => tone({ from: 330, to: 660, seconds: 1.4, delay: 1.1, volume: 0.12 });
export const damage = () => tone({ from: 140, to: 60, seconds: 0.4, delay: 0.3, volume: 0.15 }, 'sawtooth');
export const sinking = () => melody([523, 659, 784, 1047], 0.4);
export const loss = () => melody([311, 262, 196], 0.5);
