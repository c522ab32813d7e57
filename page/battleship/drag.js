// Carries a picture with the pointer, once a press has moved far enough not to be a tap.

import { html } from '../shared/dom.js';

/** How many pixels a press may slide and still be a tap: within the cell or boat that it began on, and off it. */
const TAP_SLOP = { within: 20, beyond: 8 };

/** @type {(press: PointerEvent, now: PointerEvent) => boolean} */
export function isDragged(press, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = /** @type {Element} */ (press.target).getBoundingClientRect();
  const within = x >= left && x < right && y >= top && y < bottom;
  return Math.hypot(x - press.clientX, y - press.clientY) > TAP_SLOP[within ? 'within' : 'beyond'];
}

/**
 * @typedef {object} Drag
 * @property {() => Element | string} start gives the picture, laid out round the pointer
 * @property {(event: PointerEvent) => void} move
 * @property {(dropped: boolean) => void} end
 */

/** @type {(press: PointerEvent, drag: Drag) => void} */
export function followDrag(press, drag) {
  if (press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {HTMLElement | undefined} */
  let carried;

  /** @param {PointerEvent} event */
  function move(event) {
    const { clientX, clientY, pointerId } = event;
    if (pointerId !== press.pointerId) return;
    if (!carried && !isDragged(press, event)) return;
    carried ??= document.body.appendChild(html('div', { class: 'carried' }, drag.start()));
    carried.style.transform = `translate(${clientX}px, ${clientY}px)`;
    drag.move(event);
  }

  /** @param {PointerEvent} event */
  function finish(event) {
    if (event.pointerId !== press.pointerId) return;
    listening.abort();
    if (!carried) return;
    carried.remove();
    // A mouse ends a drag with a click, which must not count as a tap.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener('click', swallow, true);
    setTimeout(() => removeEventListener('click', swallow, true));
    drag.end(event.type === 'pointerup');
  }

  // Otherwise the browser flings the page unseen, and swallows the next tap to stop that.
  addEventListener('touchmove', (event) => event.cancelable && event.preventDefault(), {
    signal,
    passive: false,
  });
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', finish, { signal });
  addEventListener('pointercancel', finish, { signal });
}
