// The lesson's pictures, on 300 x 110. Each is whole when it stands still: motion only brings its parts in.

import { svg } from '../shared/dom.js';
import { designColour, designFlag } from '../shared/flags.js';
import { icon } from '../shared/icons.js';
import { lesson as t } from '../shared/words.js';

/** @typedef {[column: number, row: number]} Cell */

/** A sea is drawn with cells of this size, and then scaled. */
const CELL = 20;
const BURST = 'M0-10 2-5 7-7 5-2 10 0 5 2 7 7 2 5 0 10-2 5-7 7-5 2-10 0-5-2-7-7-2-5z';

/** @type {(x: number, y: number, scale: number, ...parts: SVGElement[]) => SVGElement} */
const at = (x, y, scale, ...parts) =>
  svg('g', { transform: `translate(${x} ${y}) scale(${scale})` }, ...parts);

/** @type {(cell: Cell, ...parts: SVGElement[]) => SVGElement} */
const on = ([column, row], ...parts) => at((column + 0.5) * CELL, (row + 0.5) * CELL, 1, ...parts);

/** @type {(beat: number, ...parts: SVGElement[]) => SVGElement} */
const then = (beat, ...parts) => svg('g', { class: 'then', '--beat': beat }, ...parts);

/** @type {(x: number, y: number, words: string, kind?: string) => SVGElement} */
const text = (x, y, words, kind) => svg('text', { x, y, class: kind }, words);

/** @type {(design: number, x: number, y: number) => SVGElement} */
const flagAt = (design, x, y) => designFlag(design, { x: x - 8, y: y - 6, width: 16, height: 12 });

/** @type {(columns: number, rows: number) => SVGElement} */
function sea(columns, rows) {
  const [width, height] = [columns * CELL, rows * CELL];
  let d = `M0 0h${width}v${height}H0z`;
  for (let x = CELL; x < width; x += CELL) d += `M${x} 0v${height}`;
  for (let y = CELL; y < height; y += CELL) d += `M0 ${y}h${width}`;
  return svg('path', { class: 'lesson-water', d });
}

/** @type {(cell: Cell, length: number, paint: string, isVertical?: boolean) => SVGElement} */
const ship = (cell, length, paint, isVertical) =>
  on(
    cell,
    svg('path', {
      class: 'lesson-hull',
      fill: paint,
      d: `M-3-7h${length * CELL - 22}q10 0 14 7q-4 7-14 7H-3c-7 0-7-14 0-14z`,
      transform: isVertical && 'rotate(90)',
    }),
  );

const hit = () => svg('path', { class: 'lesson-burst', d: BURST });
const splash = () => svg('circle', { class: 'lesson-splash', r: 5 });
const sight = () =>
  svg('path', { class: 'lesson-sight', d: 'M0-6a6 6 0 1 0 .01 0M0-9v5M0 4v5M-9 0h5M4 0h5' });

/** @type {(x: number, y: number) => SVGElement} */
const arrow = (x, y) => svg('path', { class: 'lesson-arrow', d: `M${x - 8} ${y}h15m-6-6 6 6-6 6` });

/** @type {(name: 'ghost' | 'anchor' | 'star', x: number, y: number) => SVGElement} */
const symbol = (name, x, y) =>
  at(x - 24, y - 24, 2, svg('g', { class: 'lesson-arrow' }, ...icon(name).children));

/** @type {(columns: number, rows: number, from: Cell) => Cell[]} */
const block = (columns, rows, [left, top]) =>
  Array.from({ length: columns * rows }, (_, index) => [
    left + (index % columns),
    top + Math.floor(index / columns),
  ]);

const WRECKED = '#55626e';

const sunkFleet = () =>
  at(
    8,
    10,
    0.9,
    sea(5, 5),
    ...[5, 4, 3, 3, 2].flatMap((length, row) => [
      ship([0, row], length, WRECKED),
      ...block(length, 1, [0, row]).map((cell) => on(cell, at(0, 0, 0.6, hit()))),
    ]),
  );

/** @satisfies {Record<string, () => SVGElement[]>} */
const PICTURES = {
  shot() {
    const ships = [
      ship([0, 1], 3, designColour(1)),
      ship([0, 3], 3, designColour(2)),
      ship([1, 0], 3, designColour(3), true),
    ];
    return [
      at(2, 24, 0.75, sea(4, 4), then(0, on([1, 1], sight()))),
      text(32, 16, t('you')),
      arrow(78, 54),
      ...ships.flatMap((drawn, index) => {
        const [x, isMiss] = [94 + 72 * index, index === 1];
        return [
          flagAt(index + 1, x + 30, 12),
          at(x, 24, 0.75, sea(4, 4), drawn, then(2, on([1, 1], isMiss ? splash() : hit()))),
          then(3, text(x + 30, 103, isMiss ? t('miss') : '+10', isMiss ? undefined : 'lesson-points')),
        ];
      }),
    ];
  },

  sink: () => [
    at(
      8,
      7,
      1.6,
      sea(5, 3),
      ship([1, 1], 3, designColour(3)),
      ...block(3, 1, [1, 1]).map((cell, beat) => then(beat * 1.5, on(cell, at(0, 0, 0.7, hit())))),
    ),
    ...[0, 1, 2].map((index) => then(index * 1.5, text(197 + 39 * index, 36, '+10', 'lesson-points'))),
    then(4.5, text(236, 74, '+30', 'lesson-points huge'), text(236, 92, t('sunk'))),
  ],

  waves: () =>
    [1, 2, 3].map((wave) => {
      const [x, top] = [100 * wave - 98, 66 - 18 * wave];
      return then(
        wave * 1.5 - 1.5,
        svg('path', { class: 'lesson-water', d: `M${x} 92V${top}q12-9 24 0t24 0 24 0 24 0V92z` }),
        text(x + 48, top + 8 + 8 * wave, `×${wave}`, `lesson-points wave-${wave}`),
        ...block(wave, 1, [0, 0]).map(([shot]) => at(x + 60 + 24 * shot - 12 * wave, 80, 1, sight())),
        text(x + 48, 106, t('rounds', { first: 4 * wave - 3, last: 4 * wave })),
      );
    }),

  weapons() {
    const shots = (/** @type {Cell[]} */ cells) => cells.map((cell) => on(cell, sight()));
    const rings = [18, 33, 48].map((r) => on([2, 2], svg('circle', { class: 'lesson-ping', r })));
    const contacts = block(1, 3, [3, 1]).map((cell) =>
      on(cell, svg('circle', { class: 'lesson-contact', r: 5 })),
    );
    return /** @type {const} */ ([
      ['strike', shots(block(3, 3, [1, 1]))],
      ['broadside', shots(block(5, 1, [0, 2]))],
      ['sonar', [...rings, ...contacts]],
    ]).flatMap(([name, marks], index) => [
      at(100 * index + 7, 4, 0.86, sea(5, 5), then(index * 1.5, ...marks)),
      text(100 * index + 50, 106, t(name)),
    ]);
  },

  wrecks: () => [
    at(
      4,
      16,
      1.3,
      sea(5, 3),
      then(0, ship([1, 1], 3, WRECKED)),
      ...[1, 2, 1].map((design, index) => then(1.5, on([index + 1, 1], at(0, 0, 0.6, flagAt(design, 0, 0))))),
    ),
    arrow(152, 55),
    ...[50, 10].flatMap((points, index) => {
      const y = 38 + 34 * index;
      const bar = { x: 192, y: y - 8, width: points * 1.4, height: 16, rx: 3, fill: designColour(index + 1) };
      return [
        flagAt(index + 1, 178, y),
        then(3, svg('rect', bar), text(214 + bar.width, y + 5, `+${points}`, 'lesson-points')),
      ];
    }),
  ],

  ghost: () => [
    sunkFleet(),
    arrow(118, 55),
    then(1, symbol('ghost', 160, 55)),
    then(2.5, arrow(202, 55), at(254, 44, 2.2, hit()), text(254, 86, '+10', 'lesson-points')),
  ],

  out: () => [
    sunkFleet(),
    then(1, symbol('anchor', 158, 44), text(158, 88, t('survivor'))),
    then(2.5, symbol('star', 250, 44), text(250, 88, t('topScorer'))),
  ],
};

/** @param {keyof PICTURES} step */
export const picture = (step) =>
  svg('svg', { viewBox: '0 0 300 110', 'aria-hidden': true }, ...PICTURES[step]());
