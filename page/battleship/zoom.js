// Zoom and pan: by wheel, drag and pinch. Offsets are in widths of the viewport.

/** @import { Spot } from './cells.js' */
import { clamp } from './cells.js';
import { isDragged } from './drag.js';

const FEWEST_CELLS = 5;

/**
 * @param {HTMLElement} viewport
 * @param {number} side
 * @param {AbortSignal | undefined} signal
 * @param {(view: {zoom: number, x: number, y: number}) => void} draw
 */
export function createZoom(viewport, side, signal, draw) {
  const view = { zoom: 1, x: 0, y: 0 };
  /** @type {Map<number, Spot>} */
  const pointers = new Map();
  /** @type {PointerEvent} */
  let press;
  let dragged = false;

  /** @type {(x: number, y: number) => void} */
  function panTo(x, y) {
    view.x = clamp(x, 0, view.zoom - 1);
    view.y = clamp(y, 0, view.zoom - 1);
    draw(view);
  }

  /** @type {(factor: number, fixed: Spot) => void} */
  function scale(factor, fixed) {
    const zoom = clamp(view.zoom * factor, 1, Math.max(1.5, side / FEWEST_CELLS));
    const ratio = zoom / view.zoom;
    view.zoom = zoom < 1.001 ? 1 : zoom;
    panTo((view.x + fixed.x) * ratio - fixed.x, (view.y + fixed.y) * ratio - fixed.y);
  }

  /** @param {MouseEvent} event */
  function within({ clientX, clientY }) {
    const { left, top, width } = viewport.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }

  /** @type {(one: Spot, other: Spot) => number} */
  const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

  /** @param {PointerEvent} event */
  function move(event) {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = within(event);
    dragged ||= view.zoom > 1 && isDragged(press, event);
    if (!dragged) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((each) => each !== now);
    if (other) scale(distance(now, other) / (distance(before, other) || 1), other);
    else panTo(view.x + before.x - now.x, view.y + before.y - now.y);
  }

  viewport.addEventListener('pointerdown', (event) => {
    if (event.isPrimary) pointers.clear();
    // A press that was claimed further in is dragging a ship.
    if (!event.defaultPrevented && event.button === 0) pointers.set(event.pointerId, within(event));
    press = event;
    dragged = pointers.size > 1;
  });
  // Otherwise the browser flings the page unseen, and swallows the next tap to stop that.
  viewport.addEventListener(
    'touchmove',
    (event) => view.zoom > 1 && event.cancelable && event.preventDefault(),
    { passive: false },
  );
  addEventListener('pointermove', move, { signal });
  addEventListener('pointercancel', (event) => pointers.delete(event.pointerId), { signal });
  addEventListener('pointerup', (event) => pointers.delete(event.pointerId), { signal });
  viewport.addEventListener(
    'click',
    (event) => {
      if (dragged && event.detail > 0) event.stopPropagation();
    },
    { capture: true },
  );
  viewport.addEventListener(
    'wheel',
    (event) => {
      // With nothing left to zoom out, the wheel scrolls the page.
      if (view.zoom > 1 || event.deltaY < 0) event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      scale(Math.exp(-pixels / 400), within(event));
    },
    { passive: false },
  );

  return {
    /** Zooms towards a cell, or else the middle of the view.
     * @type {(factor: number, spot?: Spot) => void}
     */
    by(factor, spot) {
      scale(factor, { x: 0.5, y: 0.5 });
      const cell = view.zoom / side;
      if (spot) panTo((spot.x + 0.5) * cell - 0.5, (spot.y + 0.5) * cell - 0.5);
    },
    /** @param {Spot} spot */
    reveal({ x, y }) {
      const cell = view.zoom / side;
      panTo(clamp(view.x, (x + 1) * cell - 1, x * cell), clamp(view.y, (y + 1) * cell - 1, y * cell));
    },
  };
}
