// The two lines between the players.

import { html, set, setText } from '../shared/dom.js';

/** @typedef {{prompt: string, advice?: string, isWarning?: boolean}} Lines */

/** @param {HTMLElement[]} buttons shown beside the lines */
export function createCaption(...buttons) {
  const first = html('p', { class: 'prompt' });
  const second = html('p', { class: 'advice' });

  /** @param {Lines} lines */
  function draw({ prompt, advice = '', isWarning = false }) {
    setText(first, prompt);
    setText(second, advice);
    set(second, { 'data-warning': isWarning });
  }

  return { element: html('div', { class: 'between' }, html('div', {}, first, second), ...buttons), draw };
}
