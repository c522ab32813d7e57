// The frame of the start page and the guest's page: a ship dressed in signal flags, above a form.

import { html, svg } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { flag } from '../shared/flags.js';
import { remembered } from '../shared/storage.js';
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

/** @param {HTMLElement[]} panels */
export function mountHarbour(...panels) {
  const hero = html('div', { class: 'hero' }, html('p', {}, t('motto')), seascape());
  document.body.append(
    html('main', { class: 'harbour' }, hero, html('div', { class: 'stack quay' }, ...panels)),
  );
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => html('label', { class: 'field' }, html('span', {}, label), control);

/** @param {string} suggestion */
export function nameInput(suggestion) {
  const input = html('input', { required: true, dir: 'auto', autocomplete: 'nickname', spellcheck: 'false' });
  input.value = remembered.get('name') || suggestion;
  input.addEventListener('input', () => remembered.set('name', input.value));
  return input;
}

/** Asks the server for a seat, one request at a time, and shows why if there is none. */
export function createBoarding() {
  const alert = html('p', { class: 'bad', role: 'alert' });
  let busy = false;
  return {
    alert,
    /** @type {(path: string, body: object) => Promise<string | undefined>} the seat's address */
    async ask(path, body) {
      if (busy) return undefined;
      busy = true;
      alert.replaceChildren(html('span', { class: 'spinner' }));
      const { answer, error } = await request(path, body);
      busy = false;
      alert.replaceChildren(error ? describeFailure(error) : '');
      if (error) alert.scrollIntoView({ block: 'nearest' });
      return answer?.url;
    },
  };
}
