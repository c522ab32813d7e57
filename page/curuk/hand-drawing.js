// One hand, seen from the palm, whose fingers fold and unfold. hand.css does the moving.

import { svg } from '../shared/dom.js';

/** Where each finger meets the palm, index first: x, y, width, length and spread in degrees. */
const FINGERS = [
  [38, 82, 20, 62, -11],
  [57, 78, 20, 68, -2],
  [76, 81, 19, 62, 7],
  [93, 89, 17, 48, 18],
];
const WRIST = 'M44 166C45 156 44 151 39 146';
const HEEL = 'C97 106 102 132 91 147C87 152 86 157 87 166';

/** @type {(className: string, d: string) => SVGElement} */
const path = (className, d) => svg('path', { class: className, d });

/** @param {number[]} finger */
function raised([x, y, width, length, spread]) {
  const [base, tip] = [width / 2, width / 2 - 1.5];
  const joint = (/** @type {number} */ share) => `M-4 ${-length * share}q4 1.5 8 0`;
  const body = path(
    'skin',
    `M${-base} 12L${-tip} ${tip - length}a${tip} ${tip} 0 0 1 ${2 * tip} 0L${base} 12`,
  );
  const finger = svg('g', { class: 'raised' }, body, path('crease', joint(0.3) + joint(0.6)));
  return svg('g', { transform: `translate(${x} ${y}) rotate(${spread})` }, finger);
}

/** @param {number[]} finger */
function folded([x, y, width, length, spread]) {
  const [radius, reach] = [width / 2 - 0.5, length * 0.34];
  const arc = `a${radius} ${radius} 0 0 1`;
  const body = path('skin', `M${-radius} -6${arc} ${2 * radius} 0V${reach}${arc} ${-2 * radius} 0z`);
  const nail = path('nail', `M-4.5 ${reach + 1}v-3q4.5-4 9 0v3a4.5 4.5 0 0 1-9 0z`);
  const finger = svg('g', { class: 'folded' }, body, nail);
  return svg('g', { transform: `translate(${x} ${y}) rotate(${spread * 0.35})` }, finger);
}

/** Draws a left hand. Its fingers follow `data-fingers` on the element around it. */
export function drawHand() {
  return svg(
    'svg',
    { viewBox: '4 4 122 176', 'aria-hidden': true },
    svg('g', {}, ...FINGERS.map(raised)),
    path('flesh', `${WRIST}C24 134 25 112 29 86Q62 72 101 92${HEEL}z`),
    path('outline', `${WRIST}C24 134 25 112 29 86M101 92${HEEL}`),
    path('crease', 'M94 108q-16-1-30-10M66 126q4 10 1 20'),
    svg('g', {}, ...FINGERS.map(folded)),
    path('skin', 'M39 146C26 137 17 122 18 111c1-8 7-11 15-9l30 7c12 4 8 20-4 19l-14-2q7 5 8 13'),
    path('nail', 'M55 112l5 1c7 2 5 11-2 10l-5-1q-2-5 2-10z'),
    path('cuff', 'M41 160h49q4 0 4 4v15H37v-15q0-4 4-4z'),
  );
}
