// The frame of the front page: a picture of the game, above the panels.

import { drawHand } from '../curuk/hand-drawing.js';
import { html, set, setText, svg } from '../shared/dom.js';
import { flag } from '../shared/flags.js';
import { start as t } from '../shared/words.js';

/** @type {(kind: string, d: string) => SVGElement} */
const path = (kind, d) => svg('path', { class: kind, d });

/** @type {(kind: string, y: number) => SVGElement} */
const wave = (kind, y) => path(`wave ${kind}`, `M-1600 ${y}q20-9 40 0${'t40 0'.repeat(100)}V260H-1600z`);

/** @type {(from: number[], to: number[], seats: number[]) => SVGElement} */
function dressingLine([x, y], [toX, toY], seats) {
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const length = Math.hypot(toX - x, toY - y);
  const flags = seats.map((seat, index) =>
    flag(seat, { x: ((index + 0.7) * length) / (seats.length + 1), width: 15, height: 11.25 }),
  );
  return svg(
    'g',
    { transform: `translate(${x} ${y}) rotate(${angle})` },
    path('rigging', `M0 0H${length}`),
    ...flags,
  );
}

const HULL = 'M190 172h250l190-12-26 48H204z';
const WORKS =
  'M300 172v-18h26v-12h108v-24h8v-14h30v14h10v24h14v14h14v16zM344 144l-4-34h24l4 34zM386 144l-4-34h24l4 34z' +
  'M246 172l4-15h32l5 15zM522 168l3-17h32l6 15z';
const SPARS =
  'M456 104V44M442 66h28M314 154V72M304 90h20M252 162l-36-8M556 156l42-13M494 147l40-15M628 160v-12M194 172v-12';

/** @type {(fingers: number, transform: string) => SVGElement} */
function hand(fingers, transform) {
  const drawing = drawHand();
  set(drawing, { y: 56, width: 128, height: 185 });
  return svg('g', { class: 'hand', 'data-fingers': fingers, transform }, drawing);
}

const seascape = () =>
  svg(
    'svg',
    {
      class: 'seascape',
      viewBox: '110 20 600 220',
      preserveAspectRatio: 'xMidYMax meet',
      'aria-hidden': true,
    },
    svg('circle', { class: 'sun', cx: 540, cy: 112, r: 78 }),
    ...['-130 128', '760 128', '-420 128', '1010 128'].map((place) =>
      svg(
        'g',
        { class: 'distant', transform: `translate(${place}) scale(.3)` },
        path('', HULL + WORKS),
        path('spars', SPARS),
      ),
    ),
    svg('g', { class: 'two-hands' }, hand(2, 'translate(410) scale(-1 1)'), hand(3, 'translate(410)')),
    wave('far', 186),
    svg(
      'g',
      { class: 'flagship' },
      dressingLine([194, 160], [314, 72], [4, 1, 10, 2, 5]),
      dressingLine([314, 72], [456, 44], [6, 10, 4, 3, 8]),
      dressingLine([456, 44], [628, 148], [1, 5, 2, 4, 10, 6, 3]),
      path('spars', SPARS),
      path('works', WORKS),
      path('bands', 'M341 116h24l1 7h-24zM383 116h24l1 7h-24z'),
      path('side', HULL),
      path('lights', 'M228 183H580M448 111h20M444 130h30M336 158H480'),
    ),
    wave('near', 201),
    wave('shore', 222),
  );

export function mountFrame() {
  const motto = html('p', {}, t('motto'));
  const hero = html('div', { class: 'hero' }, motto, seascape());
  const panels = html('div', { class: 'panels' });
  document.body.append(html('main', { class: 'front' }, hero, panels));
  return {
    /** @param {HTMLElement[]} shown */
    show: (...shown) => panels.replaceChildren(...shown),
    /** @param {string} kind of game */
    showKind(kind) {
      setText(motto, t(kind === 'curuk' ? 'curukMotto' : 'motto'));
      hero.classList.toggle('curuk', kind === 'curuk');
    },
  };
}
