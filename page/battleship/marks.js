// What a cell can show, drawn round the origin. Each outcome has a shape as well as a colour.
// What a chart has hundreds of takes a centre instead: a transform for each costs a browser time in every frame.

/** @import { Spot } from './cells.js' */
import { stencil, svg } from '../shared/dom.js';
import { seatColour } from '../shared/flags.js';
import { CELL } from './cells.js';

const ORIGIN = { x: 0, y: 0 };

/** @type {(count: number, radius: (index: number) => number) => Spot[]} */
const around = (count, radius) =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return { x: radius(index) * Math.sin(angle), y: -radius(index) * Math.cos(angle) };
  });

const BURST = around(16, (index) => (index % 2 ? 10 : 17))
  .map(({ x, y }, index, points) => {
    const from = points[index - 1] ?? ORIGIN;
    return `${(x - from.x).toFixed(2)} ${(y - from.y).toFixed(2)}`;
  })
  .join(' ');

/** Each path goes on from the centre.
 * @type {Record<string, [kind: string, shape: string, detail: string]>}
 */
const PEGS = {
  CHOSEN: ['chosen', 'm0-17a17 17 0 1 0 .01 0z', 'm0-17v11m0 12v11m-17-17h11m12 0h11m-17 0h.01'],
  PICKED: ['picked', 'm-11-11h22v22h-22z', 'm-6 0h12m-6-6v12'],
  OUTCOME_HIT: ['hit', `m${BURST}z`, 'm-4-4l8 8m0-8l-8 8'],
  OUTCOME_TOO_LATE: ['late', 'm0-15 15 15-15 15-15-15z', 'm0-6v6l4 3'],
  OUTCOME_MISS: ['miss', 'm0-10a10 10 0 1 0 .01 0z', 'm-5 0q2.5-3 5 0t5 0'],
};

/** @param {string} outcome */
export function peg(outcome, { x, y } = ORIGIN) {
  const [kind, shape, detail] = PEGS[outcome];
  return svg(
    'g',
    { class: `peg ${kind}` },
    svg('path', { d: `M${x} ${y}${shape}` }),
    svg('path', { class: 'detail', d: `M${x} ${y}${detail}` }),
  );
}

export const pegIcon = stencil((/** @type {string} */ outcome) =>
  svg('svg', { class: 'peg-icon', viewBox: '-18 -18 36 36', 'aria-hidden': true }, peg(outcome)),
);

/** @type {(centre: Spot, attributes?: import('../shared/dom.js').Attributes) => SVGElement} */
export const square = ({ x, y }, attributes) =>
  svg('rect', { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, ...attributes });

/** The shade of a cell that others have fired at, as seat 0, and a dot for each of their seats.
 * @type {(seats: number[], centre: Spot) => {seat: number, d: string}[]}
 */
export function shotOutlines(seats, { x, y }) {
  if (seats.length === 0) return [];
  const ring = seats.length > 1 ? 3.5 + seats.length : 0;
  const dots = around(seats.length, () => ring).map((dot, index) => ({
    seat: seats[index],
    d: `M${(x + dot.x).toFixed(1)} ${(y + dot.y - 4).toFixed(1)}a4 4 0 1 0 .01 0z`,
  }));
  return [{ seat: 0, d: `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z` }, ...dots];
}

/** @type {(seat: number, d?: string) => SVGElement} draws such outlines */
export const shotPath = (seat, d) =>
  svg('path', seat ? { d, fill: seatColour(seat) } : { d, class: 'shade' });

/** @param {number[]} seats */
export const otherShots = (seats, centre = ORIGIN) =>
  svg('g', { class: 'shots' }, ...shotOutlines(seats, centre).map(({ seat, d }) => shotPath(seat, d)));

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
