// What the forms share.

import { button, html } from './dom.js';
import { remembered } from './storage.js';
import { common, start as t } from './words.js';

/** @typedef {[value: string | number, label: string]} Option */

export const LEVELS = /** @type {const} */ (['easy', 'medium', 'hard']);
/** The longest clock that the protocol allows stands for none. */
export const NO_CLOCK_SECONDS = 86_400;

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => html('label', { class: 'field' }, html('span', {}, label), control);

/** @param {string} suggestion */
export function nameInput(suggestion) {
  const input = html('input', { required: true, dir: 'auto', autocomplete: 'nickname', spellcheck: 'false' });
  input.value = remembered.get('name') || suggestion;
  input.addEventListener('input', () => remembered.set('name', input.value));
  return input;
}

/** @type {(options: Option[], chosen: string | number) => HTMLSelectElement} */
export const select = (options, chosen) =>
  html(
    'select',
    {},
    ...options.map(([value, label]) => html('option', { value, selected: value === chosen }, label)),
  );

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds === 0) return t('noLimit');
  if (seconds === NO_CLOCK_SECONDS) return t('noClock');
  return seconds % 60 ? t('seconds', { count: seconds }) : t('minutes', { count: seconds / 60 });
}

/** Radio buttons that look like tabs.
 * @type {(name: 'game' | 'mode', options: Option[]) => HTMLElement}
 */
export const segments = (name, options) =>
  html(
    'div',
    { class: `segments ${name}`, role: 'radiogroup', 'aria-label': t(name) },
    ...options.map(([value, label], index) =>
      html(
        'label',
        {},
        html('input', { type: 'radio', name, value, checked: index === 0 }),
        html('span', {}, label),
      ),
    ),
  );

export const gameSegments = () =>
  segments('game', [
    ['battleship', t('battleship')],
    ['curuk', t('curuk')],
  ]);

/** @param {(level: string) => void} add */
export function botAdder(add) {
  const options = LEVELS.map((value) =>
    html('option', { value, selected: value === 'medium' }, common(value)),
  );
  const level = html('select', { 'aria-label': common('botLevel') }, ...options);
  return html(
    'div',
    { class: 'row' },
    level,
    button('grow', () => add(level.value), common('addBot')),
  );
}
