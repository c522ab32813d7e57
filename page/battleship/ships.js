// The five ships from above, bow to the right, with the keel along y = 0.

import { svg } from '../shared/dom.js';
import { asKey } from '../shared/language.js';
import { battleship as t } from '../shared/words.js';
import { CELL } from './cells.js';

/** @typedef {[paint: string, path: string]} Part */

/** @type {(stern: number, bow: number, beam: number) => string} */
const outline = (stern, bow, beam) =>
  `M${stern + 9} ${-beam}H${bow - 44}q28 0 44 ${beam}q-16 ${beam}-44 ${beam}H${stern + 9}c-12-2-12 ${2 - 2 * beam} 0 ${-2 * beam}z`;

/** @type {(length: number, beam: number) => Part[]} */
const hull = (length, beam) => [
  ['hull', outline(3, length - 2, beam)],
  ['deck', outline(6, length - 8, beam - 3)],
];

/** @type {(x: number, length: number, beam: number) => string} */
const box = (x, length, beam) =>
  `M${x + 3} ${-beam}h${length - 6}l3 3V${beam - 3}l-3 3H${x + 3}l-3-3V${3 - beam}z`;

/** @type {(x: number, radius: number) => string} */
const disc = (x, radius) => `M${x} ${-radius}a${radius} ${radius} 0 1 0 .01 0z`;

/** @type {(x: number, reach: number, barrels: number[]) => Part[]} */
const turret = (x, reach, barrels) => [
  ['gun', barrels.map((y) => `M${x} ${y}h${reach}`).join('')],
  ['house', box(x - 6, 12, 3 + barrels.length)],
];

/** @type {(x: number, y: number) => Part} */
const plane = (x, y) => ['plane', `M${x} ${y}l-6-1.5-4-5h-2l1 5h-3l-2-2v7l2-2h3l-1 5h2l4-5z`];

/** @type {Record<string, Part[]>} */
const PARTS = {
  SHIP_CARRIER: [
    ['hull', 'M4-12l14-4h132l14 5 32 3V8l-32 3-14 5H18L4 12z'],
    ['runway', 'M7-10l12-3h130l14 5 30 2.5v11L163 8l-14 5H19L7 10z'],
    ['stripe', 'M14 0H188'],
    ['house', 'M100 7h36l4 4-4 6h-36z'],
    ['dark', 'M106 10h9v4h-9zM128 10h3v4h-3z'],
    plane(40, -6),
    plane(62, -6),
    plane(84, 6),
    plane(172, 0),
  ],
  SHIP_BATTLESHIP: [
    ...hull(160, 15),
    ['house', box(48, 46, 9)],
    ['dark', disc(59, 4) + disc(72, 4) + box(83, 6, 6)],
    ...turret(33, -18, [-3.5, 0, 3.5]),
    ...turret(127, 17, [-2, 2]),
    ...turret(104, 16, [-3.5, 0, 3.5]),
  ],
  SHIP_CRUISER: [
    ...hull(120, 12.5),
    ['house', box(38, 36, 7)],
    ['dark', disc(48, 3.5) + box(62, 6, 4.5)],
    ...turret(26, -15, [-2, 2]),
    ...turret(86, 16, [-2, 2]),
  ],
  SHIP_SUBMARINE: [
    ['hull', 'M7-11h6l7 11-7 11H7zM90-14h6l3 14-3 14h-6z'],
    ['hull', 'M3 0Q26-10 48-10H98c26 0 26 20 0 20H48Q26 10 3 0z'],
    ['runway', box(28, 78, 4)],
    ['house', 'M54 0q8-6 20-6c9 0 9 12 0 12Q62 6 54 0z'],
    ['dark', disc(73, 2) + disc(66, 1.3)],
    ['plane', disc(36, 1.5) + disc(43, 1.5) + disc(92, 1.5)],
  ],
  SHIP_DESTROYER: [
    ...hull(80, 10.5),
    ['house', box(16, 25, 5.5)],
    ['dark', disc(24, 2.8) + box(32, 6, 3.5)],
    ...turret(51, 15, [0]),
  ],
};

/** @param {string} ship */
export function shipDrawing(ship) {
  const parts = PARTS[ship].map(([paint, d]) => svg('path', { class: paint, d }));
  const [, silhouette] = PARTS[ship].filter(([paint]) => paint === 'hull').reduce((_, last) => last);
  return svg('g', { class: 'ship' }, svg('path', { class: 'wake', d: silhouette }), ...parts);
}

/** A ship by itself, outside the chart; its size follows the style variable `--cell`.
 * @type {(ship: string, length: number, vertical?: boolean, ...marks: SVGElement[]) => SVGSVGElement}
 */
export function shipPicture(ship, length, vertical, ...marks) {
  const [across, along] = [CELL, length * CELL];
  const viewBox = vertical ? `${-across / 2} 0 ${across} ${along}` : `0 ${-across / 2} ${along} ${across}`;
  return svg(
    'svg',
    {
      class: `picture ${vertical ? 'vertical' : 'horizontal'}`,
      viewBox,
      '--length': length,
      'aria-hidden': true,
    },
    svg('g', { transform: vertical && 'rotate(90)' }, shipDrawing(ship), ...marks),
  );
}

/** @param {string} ship */
export const shipName = (ship) => t(asKey(ship));
