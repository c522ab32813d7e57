// Each fleet flies a signal flag. Colour and pattern both differ, so either is enough to tell them apart.

/** @import { Attributes } from './dom.js' */
import { html, svg } from './dom.js';
import { common as t } from './words.js';

const FLAGS = [
  ['#2b6fdb', 'M4 3h4v3H4z'],
  ['#1b9160', 'M5 0h2v3.5h5v2H7V9H5V5.5H0v-2h5z'],
  ['#8657dc', 'M0 0h2l10 7.5V9h-2L0 1.5z'],
  ['#c79400', 'M6 2a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5'],
  ['#d0449a', 'M0 3.3h12v2.4H0z'],
  ['#0f9aab', 'M0 0h6v9h6V4.5H0z'],
  ['#9a6238', 'm6 1.5 4 3-4 3-4-3z'],
  ['#739c16', 'M0 0l6 4.5L0 9z'],
  ['#5d6b9e', 'M2.4 0h2.4v9H2.4zM7.2 0h2.4v9H7.2z'],
  ['#d9644f', 'M0 9l6-6 6 6H9L6 6 3 9z'],
];

/** A member's flag is that of their id, which a room chooses so that it is free: see rooms/src/room/admission.rs.
 * @param {number} number from 1
 */
const indexOf = (number) => Math.max(number - 1, 0) % FLAGS.length;

/** The designs of the game that is shown, by seat and by fleet. Without any, a seat flies that of its number.
 * @type {Map<number | string, number>}
 */
let flown = new Map();

/**
 * Each fleet flies its member's flag. Of two with the same, the later member takes a free one for this game.
 * @param {{seat: number, fleet: string}[]} seats
 * @param {Map<string, number>} members the ids, by the fleets of this game, seated yet or not
 */
export function flyFlags(seats, members) {
  const wishes = [...members].sort(([, one], [, other]) => one - other);
  for (const { seat, fleet } of seats) if (!members.has(fleet)) wishes.push([fleet, seat]);
  const free = new Set(FLAGS.keys());
  flown = new Map();
  for (const [fleet, wish] of wishes) if (free.delete(indexOf(wish))) flown.set(fleet, wish);
  const spare = [...free];
  for (const [fleet] of wishes) if (!flown.has(fleet)) flown.set(fleet, (spare.shift() ?? 0) + 1);
  for (const { seat, fleet } of seats) flown.set(seat, flown.get(fleet) ?? seat);
}

/** @param {number} seat */
const designOf = (seat) => flown.get(seat) ?? seat;

/** @param {number} design */
export const designColour = (design) => FLAGS[indexOf(design)][0];

/** @param {number} seat */
export const seatColour = (seat) => designColour(designOf(seat));

/** A flag's cloth, pattern and hem, on 12 x 9.
 * @param {number} design
 */
function shapes(design) {
  const [colour, pattern] = FLAGS[indexOf(design)];
  return [
    svg('path', { d: 'M0 0h12v9H0z', fill: colour }),
    svg('path', { d: pattern, fill: '#fffaf0' }),
    svg('path', { d: 'M0 0h12v9H0zM.6.6v7.8h10.8V.6z', fill: colour }),
  ];
}

/** @param {number} seat */
export const flagShapes = (seat) => shapes(designOf(seat));

/**
 * @param {number} design such as a member's id
 * @param {Attributes} [place] where it goes inside another drawing
 */
export const designFlag = (design, place = { class: 'flag' }) =>
  svg('svg', { viewBox: '0 0 12 9', 'aria-hidden': true, ...place }, ...shapes(design));

/** @type {(seat: number, place?: Attributes) => SVGSVGElement} */
export const flag = (seat, place) => designFlag(designOf(seat), place);

/** A flag and a name that is cut short rather than break the layout.
 * @param {{seat: number, fleet: string, bot?: boolean, you?: boolean}} who
 */
export const fleetLabel = ({ seat, fleet, bot, you }) =>
  html(
    'span',
    { class: 'fleet-label' },
    designFlag(flown.get(fleet) ?? designOf(seat)),
    html('bdi', { title: fleet }, fleet),
    (you || bot) && html('span', { class: 'tag' }, t(you ? 'you' : 'bot')),
  );
