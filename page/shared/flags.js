// Each seat flies a signal flag. Colour and pattern both differ, so either is enough to tell them apart.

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

/** @param {number} seat from 1 */
const design = (seat) => FLAGS[Math.max(seat - 1, 0) % FLAGS.length];

/** @param {number} seat */
export const seatColour = (seat) => design(seat)[0];

/** A flag's cloth, pattern and hem, on 12 x 9.
 * @param {number} seat
 */
export function flagShapes(seat) {
  const [colour, pattern] = design(seat);
  return [
    svg('path', { d: 'M0 0h12v9H0z', fill: colour }),
    svg('path', { d: pattern, fill: '#fffaf0' }),
    svg('path', { d: 'M0 0h12v9H0zM.6.6v7.8h10.8V.6z', fill: colour }),
  ];
}

/**
 * @param {number} seat
 * @param {import('./dom.js').Attributes} [place] where it goes inside another drawing
 */
export const flag = (seat, place = { class: 'flag' }) =>
  svg('svg', { viewBox: '0 0 12 9', 'aria-hidden': true, ...place }, ...flagShapes(seat));

/** A flag and a name that is cut short rather than break the layout.
 * @param {{seat: number, fleet: string, bot?: boolean, you?: boolean}} who
 */
export const fleetLabel = ({ seat, fleet, bot, you }) =>
  html(
    'span',
    { class: 'fleet-label' },
    flag(seat),
    html('bdi', { title: fleet }, fleet),
    (you || bot) && html('span', { class: 'tag' }, t(you ? 'you' : 'bot')),
  );
