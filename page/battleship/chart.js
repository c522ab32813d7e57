// The chart: rulers, layers to draw on, and a grid that pointers, keys and screen readers use.

/** @import { Spot } from './cells.js' */
import { html, set, svg } from '../shared/dom.js';
import { iconButton } from '../shared/icons.js';
import { shortcutOf } from '../shared/keys.js';
import { battleship as t } from '../shared/words.js';
import { CELL, cellName, clamp, columnName, spotOf } from './cells.js';
import { createZoom } from './zoom.js';

/** @typedef {ReturnType<typeof createChart>} Chart */
/** @typedef {'mouse' | 'touch' | 'keys'} Device */
/**
 * @typedef {object} Input
 * @property {(cell: string, by: Device, point?: () => Spot) => void} [choose] a click, a tap, Enter or Space
 * @property {(cell: string | undefined, by: Device) => void} [point] the mouse or the keyboard's focus has moved
 * @property {(event: PointerEvent, cell: string, point: Spot) => void} [press] `point` is 0 to 1 within the cell
 */

const ZOOM_STEP = 1.6;

/** Depth contours and a compass rose, as on a printed chart.
 * @param {number} size
 */
const ornament = (size) =>
  svg(
    'g',
    { class: 'ornament', transform: `scale(${size / 100})` },
    svg('path', { d: 'M0 34C12 33 10 21 20 18S33 8 32 0H0zM100 58c-11 2-9 14-20 19s-14 14-13 23h33z' }),
    svg('path', { d: 'M0 22C7 22 7 13 14 11S22 5 21 0H0zM100 73c-7 0-7 8-13 11s-9 9-8 16h21z' }),
    svg('path', { d: 'M0 49C19 50 17 31 31 27S47 11 48 0H0zM100 41c-17 3-14 21-30 27s-20 20-19 32h49z' }),
    svg('path', {
      class: 'rose',
      d: 'M18 70l2 10 10 2-10 2-2 10-2-10-10-2 10-2zM18 74a8 8 0 1 0 .01 0M12 76l12 12m0-12L12 88',
    }),
  );

/**
 * @param {number} side
 * @param {AbortSignal} [signal] ends its listeners on the window
 */
export function createChart(side, signal) {
  const size = side * CELL;
  const indexes = Array.from({ length: side }, (_, index) => index);
  /** Each layer is a drawing of its own, so that a change in one has no other painted again.
   * @type {(kind?: string, ...shapes: SVGElement[]) => SVGElement}
   */
  const layer = (kind, ...shapes) =>
    svg('svg', { class: kind, viewBox: `0 0 ${size} ${size}`, 'aria-hidden': true }, ...shapes);
  const rules = indexes.map((index) => `M${index * CELL} 0V${size}M0 ${index * CELL}H${size}`).join('');
  const layers = {
    paper: layer('', ornament(size), svg('path', { class: 'rules', d: rules })),
    heat: layer('heat'),
    shots: layer(),
    wrecks: layer('wrecks'),
    dots: layer('dots'),
    ships: layer('ships'),
    spotlight: layer('spotlight'),
    ghost: layer('ghost'),
    fires: layer('fires'),
    pegs: layer(),
    areas: layer(),
    flags: layer('flags'),
    picks: layer(),
    aim: layer(),
    shells: layer('shells'),
  };
  /** What moves is an element of its own, which the browser animates without the page's help. */
  const effects = html('div', { class: 'effects', 'aria-hidden': true });
  const notes = html('div', { class: 'notes' });

  // Every cell can take the focus, or a phone would bend taps on its neighbours towards the one that can.
  const cells = indexes.map((y) =>
    indexes.map((x) => {
      const name = cellName({ x, y });
      return html('div', { role: 'gridcell', tabindex: -1, 'data-cell': name, 'aria-label': name });
    }),
  );
  const grid = html(
    'div',
    { role: 'grid', 'aria-label': t('grid', { side }) },
    ...cells.map((row) => html('div', { role: 'row' }, ...row)),
  );
  const sea = html('div', { class: 'sea', '--side': side }, grid, ...Object.values(layers), effects, notes);
  const viewport = html('div', { class: 'viewport' }, sea);
  const letters = html('div', {}, ...indexes.map((x) => html('span', {}, columnName(x))));
  const numbers = html('div', {}, ...indexes.map((y) => html('span', {}, String(y + 1))));
  const element = html(
    'div',
    { class: side > 16 ? 'chart dense' : 'chart' },
    html('div', { class: 'ruler letters', 'aria-hidden': true }, letters),
    html('div', { class: 'ruler numbers', 'aria-hidden': true }, numbers),
    viewport,
  );

  const zoom = createZoom(viewport, side, signal, (view) => {
    const across = { width: `${view.zoom * 100}%`, left: `${-view.x * 100}%` };
    const down = { height: across.width, top: `${-view.y * 100}%` };
    Object.assign(sea.style, across, down);
    Object.assign(letters.style, across);
    Object.assign(numbers.style, down);
    element.classList.toggle('zoomed', view.zoom > 1);
  });

  /** @type {Input} */
  let input = {};
  let cursor = { x: 0, y: 0 };
  /** @type {Spot | undefined} */
  let interest;
  /** @type {Device} */
  let device = 'mouse';
  /** @type {string | undefined} */
  let hovered;
  cells[0][0].tabIndex = 0;

  /** The mouse and the keys move one cursor, which is the grid's only tab stop.
   * @param {Spot} spot
   */
  function moveCursor(spot, takeFocus = true) {
    const before = cells[cursor.y][cursor.x];
    cursor = { x: clamp(spot.x, 0, side - 1), y: clamp(spot.y, 0, side - 1) };
    const cell = cells[cursor.y][cursor.x];
    cell.tabIndex = 0;
    if (takeFocus) cell.focus({ preventScroll: true });
    if (before !== cell) before.tabIndex = -1;
  }

  /** @param {Spot} spot */
  function focus(spot = cursor) {
    moveCursor(spot);
    interest = cursor;
    zoom.reveal(cursor);
    input.point?.(cellName(cursor), 'keys');
  }

  /** A press mostly brings the focus along. Else it follows after the frame, to spare the browser a layout.
   * @param {Spot} spot
   */
  function followPress(spot) {
    const holder = document.activeElement;
    if (holder === cells[spot.y][spot.x]) moveCursor(spot, false);
    else setTimeout(() => moveCursor(spot, document.activeElement === holder));
  }

  /** @type {(event: Event) => string | undefined} */
  const cellOf = ({ target }) => (target instanceof HTMLElement ? target.dataset.cell : undefined);

  /** @type {(event: MouseEvent) => Spot} */
  function pointOf({ target, clientX, clientY }) {
    const { left, top, width, height } = /** @type {Element} */ (target).getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }

  /** @type {(event: PointerEvent, cell?: string) => void} */
  function hover({ pointerType }, cell) {
    if (pointerType !== 'mouse' || cell === hovered) return;
    hovered = cell;
    if (cell) moveCursor(spotOf(cell), grid.contains(document.activeElement));
    input.point?.(cell, 'mouse');
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { x, y } = cursor;
    const choose = () => event.repeat || input.choose?.(cellName(cursor), 'keys');
    const act = {
      ArrowLeft: () => focus({ x: x - 1, y }),
      ArrowRight: () => focus({ x: x + 1, y }),
      ArrowUp: () => focus({ x, y: y - 1 }),
      ArrowDown: () => focus({ x, y: y + 1 }),
      Home: () => focus({ x: 0, y }),
      End: () => focus({ x: side, y }),
      PageUp: () => focus({ x, y: 0 }),
      PageDown: () => focus({ x, y: side }),
      '+': () => zoom.by(ZOOM_STEP, cursor),
      '-': () => zoom.by(1 / ZOOM_STEP, cursor),
      Enter: choose,
      ' ': choose,
    }[shortcutOf(event)];
    if (!act) return;
    event.preventDefault();
    act();
  }

  set(grid, {
    onkeydown,
    onpointerdown(/** @type {PointerEvent} */ event) {
      device = event.pointerType === 'mouse' ? 'mouse' : 'touch';
      const cell = cellOf(event);
      if (cell) input.press?.(event, cell, pointOf(event));
    },
    onclick(/** @type {MouseEvent} */ event) {
      const cell = cellOf(event);
      // Bots answer at once, so the second half of a double click would waste the next shot.
      if (!cell || (device === 'mouse' && event.detail > 1)) return;
      interest = spotOf(cell);
      followPress(interest);
      input.choose?.(cell, device, () => pointOf(event));
    },
    // Not pointerover, which also comes when the layout shifts under a mouse at rest.
    onpointermove: (event) => hover(event, cellOf(event)),
    onpointerleave: (event) => hover(event),
  });

  return {
    element,
    side,
    layers,
    effects,
    notes,
    isZoomed: () => element.classList.contains('zoomed'),
    focus,
    /** Unlike `focus`, it points at nothing, so a stray Enter cannot fire. */
    catchFocus: () => moveCursor(cursor),
    zoomButtons: [
      iconButton('minus', t('zoomOut'), () => zoom.by(1 / ZOOM_STEP)),
      iconButton('plus', t('zoomIn'), () => zoom.by(ZOOM_STEP, interest)),
    ],
    /** @param {Input} next */
    listen: (next) => void (input = next),
    cellPixels: () => sea.clientWidth / side,
    /** The cell under a point of the screen, if that part of the sea is in view.
     * @type {(clientX: number, clientY: number) => string | undefined}
     */
    cellAt(clientX, clientY) {
      const { left, right, top, bottom } = viewport.getBoundingClientRect();
      if (clientX < left || clientX >= right || clientY < top || clientY >= bottom) return undefined;
      const whole = sea.getBoundingClientRect();
      const along = (/** @type {number} */ pixels) =>
        clamp(Math.floor((pixels / whole.width) * side), 0, side - 1);
      return cellName({ x: along(clientX - whole.left), y: along(clientY - whole.top) });
    },
    /** @type {(cell: string, facts: string[], hasShip: boolean) => void} for a screen reader, and the mouse */
    describe(cell, facts, hasShip) {
      const { x, y } = spotOf(cell);
      cells[y][x].setAttribute('aria-label', [cell, ...facts].join(', '));
      cells[y][x].classList.toggle('aboard', hasShip);
    },
  };
}
