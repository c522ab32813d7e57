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

/** When a shot lands, after the cannon has been heard. */
const delay = 0.15;

/** @type {Record<string, () => void>} */
export const IMPACTS = {
  OUTCOME_HIT() {
    noise({ from: 3000, to: 80, seconds: 0.8, delay, volume: 0.5 });
    tone({ from: 90, to: 30, seconds: 0.6, delay, volume: 0.5 });
  },
  OUTCOME_TOO_LATE: () => tone({ from: 330, to: 300, seconds: 0.3, delay, volume: 0.08 }, 'square'),
  OUTCOME_MISS: () => noise({ from: 700, to: 3200, seconds: 0.5, delay, volume: 0.2 }, 'bandpass'),
};

export const damage = () => tone({ from: 140, to: 60, seconds: 0.4, delay: 0.3, volume: 0.15 }, 'sawtooth');
export const sinking = () => melody([523, 659, 784, 1047], 0.4);
export const loss = () => melody([311, 262, 196], 0.5);
