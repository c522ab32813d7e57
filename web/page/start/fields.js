// What the forms of the start page and the guest's page share.

import { html } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { remembered } from '../shared/storage.js';
import { start as t } from '../shared/words.js';

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => html('label', { class: 'field' }, html('span', {}, label), control);

/** Curuk has no fleets.
 * @param {string} kind of game
 */
export const nameLabel = (kind) => t(kind === 'curuk' ? 'ownName' : 'name');

/** @param {string} suggestion */
export function nameInput(suggestion) {
  const input = html('input', { required: true, dir: 'auto', autocomplete: 'nickname', spellcheck: 'false' });
  input.value = remembered.get('name') || suggestion;
  input.addEventListener('input', () => remembered.set('name', input.value));
  return input;
}

/** Posts one request at a time, and shows in `alert` why it failed. */
export function createRequester() {
  const alert = html('p', { class: 'bad', role: 'alert' });
  let busy = false;
  return {
    alert,
    /** @type {(name: string, body: object) => Promise<any>} the answer, unless it failed */
    async post(name, body) {
      if (busy) return undefined;
      busy = true;
      alert.replaceChildren(html('span', { class: 'spinner' }));
      const { answer, error } = await request(name, body);
      busy = false;
      alert.replaceChildren(error ? describeFailure(error) : '');
      if (error) alert.scrollIntoView({ block: 'nearest' });
      return answer;
    },
  };
}
