// What a cell can show, drawn round the origin. Each outcome has a shape as well as a colour.

import { svg } from '../shared/dom.js';
import { seatColour } from '../shared/flags.js';
import { CELL } from './cells.js';

/** @type {(count: number, radius: (index: number) => number) => number[][]} */
const around = (count, radius) =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return [radius(index) * Math.sin(angle), -radius(index) * Math.cos(angle)];
  });

const BURST = `M${around(16, (index) => (index % 2 ? 10 : 17)).join(' ')}z`;

/** @type {Record<string, [kind: string, shape: string, detail: string]>} */
const PEGS = {
  CHOSEN: ['chosen', 'M0-17a17 17 0 1 0 .01 0z', 'M0-17v11M0 6v11M-17 0h11M6 0h11M0 0h.01'],
  PICKED: ['picked', 'M-11-11h22v22h-22z', 'M-6 0H6M0-6V6'],
  OUTCOME_HIT: ['hit', BURST, 'M-4-4l8 8M4-4l-8 8'],
  OUTCOME_TOO_LATE: ['late', 'M0-15 15 0 0 15-15 0z', 'M0-6V0l4 3'],
  OUTCOME_MISS: ['miss', 'M0-10a10 10 0 1 0 .01 0z', 'M-5 0q2.5-3 5 0t5 0'],
};

/** @param {string} outcome */
export function peg(outcome) {
  const [kind, shape, detail] = PEGS[outcome];
  return svg(
    'g',
    { class: `peg ${kind}` },
    svg('path', { d: shape }),
    svg('path', { class: 'detail', d: detail }),
  );
}

/** @param {string} outcome */
export const pegIcon = (outcome) =>
  svg('svg', { class: 'peg-icon', viewBox: '-18 -18 36 36', 'aria-hidden': true }, peg(outcome));

/** @param {import('../shared/dom.js').Attributes} attributes */
export const square = (attributes) =>
  svg('rect', { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL, ...attributes });

/** A dot for each seat that has fired at a cell. Hundreds of cells can have these, so they are drawn
 * where they belong: a transform for each would cost a browser time in every frame.
 * @param {number[]} seats
 */
export function otherShots(seats, { x, y } = { x: 0, y: 0 }) {
  const ring = seats.length > 1 ? 3.5 + seats.length : 0;
  const dots = around(seats.length, () => ring).map(([across, down], index) =>
    svg('circle', { cx: x + across, cy: y + down, r: 4, fill: seatColour(seats[index]) }),
  );
  return svg('g', { class: 'shots' }, square({ x: x - CELL / 2, y: y - CELL / 2 }), ...dots);
}

export const fire = () =>
  svg(
    'g',
    { class: 'fire' },
    svg('ellipse', { cy: 5, rx: 12, ry: 8 }),
    svg('path', { d: 'M0-16C2-8 10-6 10 2A10 9 0 0 1-10 2c0-3 1-6 4-9l2 4C-2-7-3-11 0-16z' }),
    svg('path', { class: 'core', d: 'M1-4C2 0 5 2 5 5A5 5 0 0 1-5 5C-5 1 0 0 1-4z' }),
  );

const RETICLE = 'M0-14a14 14 0 1 0 .01 0M0-21v12M0 9v12M-21 0h12M9 0h12';

/** Light on dark, so that it shows on a ship as well as on the sea. */
export const reticle = () =>
  svg('g', { class: 'reticle' }, svg('path', { class: 'outline', d: RETICLE }), svg('path', { d: RETICLE }));
