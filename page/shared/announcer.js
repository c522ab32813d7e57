// Tells the player what has just happened: aloud through a screen reader, or in a passing toast.

import { html, oncePerFrame } from './dom.js';
import { describeFailure, failureOf } from './failure.js';

const KEPT = 6;
const TOAST_MS = 3500;
const GAP_PX = 12;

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

/** Toasts lie in the header, or wherever the page is scrolled to. They go below a control that is in use there. */
const giveWay = oncePerFrame(() => {
  toasts.style.top = '';
  const inUse = document.querySelectorAll(':is(a, button, input, select):is(:focus, :hover)');
  for (const control of [...inUse]
    .map((each) => each.getBoundingClientRect())
    .sort((a, b) => a.top - b.top)) {
    const covers = [...toasts.children].some((each) => overlap(each.getBoundingClientRect(), control));
    if (covers) toasts.style.top = `${control.bottom + GAP_PX}px`;
  }
});

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Shown only; announce it too if nothing else does.
 * @param {string} text
 * @param {'plain' | 'good' | 'bad'} kind
 */
export function toast(text, kind = 'plain') {
  const element = html('p', { class: `toast ${kind}` }, text);
  toasts.append(element);
  if (toasts.childElementCount > 2) toasts.firstElementChild?.remove();
  giveWay();
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {import('../messages.js').Refused} refused */
export function showRefusal(refused) {
  const text = describeFailure(failureOf(refused)).textContent ?? '';
  announce(text);
  toast(text, 'bad');
}
