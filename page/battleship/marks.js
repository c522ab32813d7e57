// What a cell can show, drawn round the origin. Each outcome has a shape as well as a colour.
// What a chart has hundreds of takes a centre instead: a transform for each costs a browser time in every frame.

/** @import { Spot } from './cells.js' */
import { stencil, svg } from '../shared/dom.js';
import { flag, seatColour } from '../shared/flags.js';
import { CELL, centreOf } from './cells.js';

const ORIGIN = { x: 0, y: 0 };

/** @type {(count: number, radius: (index: number) => number) => Spot[]} */
const around = (count, radius) =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return { x: radius(index) * Math.sin(angle), y: -radius(index) * Math.cos(angle) };
  });

const BURST = around(16, (index) => (index % 2 ? 11 : 19))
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
  OUTCOME_TOO_LATE: ['late', 'm0-14 14 14-14 14-14-14z', 'm0-6v6l4 3'],
  OUTCOME_MISS: ['miss', 'm0-7a7 7 0 1 0 .01 0z', 'm-4 0q2-3 4 0t4 0'],
  FOG: [
    'fog',
    'm-9 10a7 7 0 0 1-1-14a10 10 0 0 1 19-1a7.5 7.5 0 0 1 0 15z',
    'm-3.5-3.5a3.5 3.5 0 1 1 5 3.2q-1.5 .8-1.5 2.3m0 4v.01',
  ],
  CONTACT: ['contact', 'm0-16a16 16 0 1 0 .01 0z', 'm0-9a9 9 0 1 0 .01 0m0 8a1 1 0 1 0 .01 0'],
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

/** @type {(centre: Spot) => string} one cell of a path that shades many */
export const shadeOutline = ({ x, y }) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`;

/** A dot for each of the seats that have fired at a cell.
 * @type {(seats: number[], centre: Spot) => {seat: number, d: string}[]}
 */
export const dotOutlines = (seats, { x, y }) =>
  around(seats.length, () => (seats.length > 1 ? 6 + seats.length : 0)).map((dot, index) => ({
    seat: seats[index],
    d: `M${(x + dot.x).toFixed(1)} ${(y + dot.y - 6).toFixed(1)}a6 6 0 1 0 .01 0z`,
  }));

/** For a legend: a cell that others have fired at, with the flag of the latest.
 * @param {number[]} seats
 */
export const otherShots = ([seat], centre = ORIGIN) =>
  svg(
    'g',
    {},
    svg('path', { class: 'shade', d: shadeOutline(centre) }),
    flag(seat, { x: centre.x - 10, y: centre.y - 7.5, width: 20, height: 15 }),
  );

/** A rounded box round a ship's or a weapon's cells, which come row by row.
 * @type {(cells: string[], inset: number, attributes: import('../shared/dom.js').Attributes) => SVGElement}
 */
function box(cells, inset, attributes) {
  const [from, to, reach] = [centreOf(cells[0]), centreOf(cells[cells.length - 1]), CELL / 2 - inset];
  const size = { width: to.x - from.x + 2 * reach, height: to.y - from.y + 2 * reach };
  return svg('rect', { x: from.x - reach, y: from.y - reach, ...size, ...attributes });
}

/** A hull on the sea bed. The latest are still in their fleet's colour.
 * @param {{cells: string[], seat?: number}} wreck
 */
export function wreck({ cells, seat }) {
  const [from, to] = [centreOf(cells[0]), centreOf(cells[cells.length - 1])];
  const length = (cells.length - 1) * CELL;
  const ribs = cells.map((_, index) => `M${index * CELL - 4}-5v10`).join('');
  return svg('path', {
    class: seat ? 'wreck fresh' : 'wreck',
    '--tint': seat ? seatColour(seat) : '',
    d: `M-13-9H${length - 12}q18 0 28 9q-10 9-28 9H-13q-5-9 0-18z${ribs}`,
    transform: `translate(${from.x} ${from.y}) rotate(${to.y > from.y ? 90 : 0})`,
  });
}

/** What a weapon covers: ours while it is `held` or `sent`, or anybody's that has `landed`.
 * @param {import('./draw-scene.js').Area} area
 */
export function area({ cells, isSonar, state, seat }) {
  const { x, y } = centreOf(cells[cells.length >> 1]);
  const rings = [28, 58, 88].map((radius) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0`);
  const sights = cells.map(centreOf).map((each) => `M${each.x - 8} ${each.y}h16m-8-8v16`);
  return svg(
    'g',
    { class: `area ${state} ${isSonar ? 'ping' : ''}`, '--tint': seat ? seatColour(seat) : '' },
    state !== 'landed' && box(cells, 2, { class: 'outline', rx: 8 }),
    box(cells, 2, { rx: 8 }),
    state !== 'landed' && svg('path', { d: (isSonar ? rings : sights).join('') }),
  );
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
