// Tells the player what has just happened: aloud through a screen reader, or in a passing toast.

import { html, oncePerFrame } from './dom.js';
import { describeFailure, failureOf } from './failure.js';

const KEPT = 6;
const TOAST_MS = 3500;

const spoken = html('div', { class: 'unseen announcer', role: 'log', 'aria-live': 'polite' });
const toasts = html('div', { class: 'toasts', 'aria-hidden': true });
document.body.append(spoken, toasts);

/** @type {string[]} */
const unspoken = [];

/** With the frame's other changes, or the browser would lay the page out twice. */
const speak = oncePerFrame(() => {
  spoken.append(...unspoken.splice(0).map((text) => html('p', {}, text)));
  while (spoken.childElementCount > KEPT) spoken.firstElementChild?.remove();
});

/** @param {string} text */
export function announce(text) {
  unspoken.push(text);
  speak();
}

/** Shown only; announce it too if nothing else does.
 * @param {string} text
 * @param {'plain' | 'good' | 'bad'} kind
 */
export function toast(text, kind = 'plain') {
  const element = html('p', { class: `toast ${kind}` }, text);
  toasts.append(element);
  if (toasts.childElementCount > 2) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {import('../events.js').Refused} refused */
export function showRefusal(refused) {
  const text = describeFailure(failureOf(refused)).textContent ?? '';
  announce(text);
  toast(text, 'bad');
}
