// Builds elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * `onclick` and its like add a listener, `--name` sets a style variable, and false leaves an attribute out.
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (name.startsWith('aria-') && value !== undefined) element.setAttribute(name, String(value));
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
}

/** @type {(element: HTMLElement | SVGElement, attributes: Attributes, children: Child[]) => void} */
function fill(element, attributes, children) {
  set(element, attributes);
  for (const child of children) if (child) element.append(child);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, attributes, children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  fill(element, attributes, children);
  return element;
}

/**
 * Builds an element once for each key, and gives copies of it. A copy has no listeners.
 * @template Key
 * @template {Element} Built
 * @param {(key: Key) => Built} build
 * @returns {(key: Key) => Built}
 */
export function stencil(build) {
  /** @type {Map<Key, Built>} */
  const originals = new Map();
  return (key) => {
    const original = originals.get(key) ?? build(key);
    originals.set(key, original);
    return /** @type {Built} */ (original.cloneNode(true));
  };
}

/** @type {(kind: string, onclick: () => void, ...children: Child[]) => HTMLButtonElement} */
export const button = (kind, onclick, ...children) =>
  html('button', { type: 'button', class: `button ${kind}`, onclick }, ...children);

/** @type {(kind: string, title: string, ...children: Child[]) => HTMLElement} */
export const panel = (kind, title, ...children) =>
  html('section', { class: `panel ${kind}`, 'aria-label': title }, html('h2', {}, title), ...children);

/** Focusable, so that keys can scroll it.
 * @type {(kind: string, label: string) => HTMLElement}
 */
export const scrollingList = (kind, label) =>
  html('ol', { class: `scrolls ${kind}`, tabindex: 0, 'aria-label': label });

/** Leaves equal text alone, so that a screen reader does not hear it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  const { firstChild, lastChild } = element;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else element.textContent = text;
}

/** Unlike `hidden = `, it costs no styling when nothing changes.
 * @type {(element: Element, isHidden: boolean) => void}
 */
export const setHidden = (element, isHidden) => void element.toggleAttribute('hidden', isHidden);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, string>} */
const listedFrom = new WeakMap();

/**
 * Gives `parent` one child for each item. The child of an unchanged item is kept, with its focus and
 * its running animation, so `build` must depend on the item alone. Nothing else may change the children.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items plain data
 * @param {(item: Item) => Element} build
 */
export function showList(parent, items, build) {
  const whole = JSON.stringify(items);
  if (listedFrom.get(parent) === whole) return;
  listedFrom.set(parent, whole);
  const keys = items.map((item) => JSON.stringify(item));
  const wanted = new Set(keys);
  /** @type {Map<string, Element>} */
  const kept = new Map();
  for (const child of [...parent.children]) {
    const key = drawnFrom.get(child);
    if (key !== undefined && wanted.has(key) && !kept.has(key)) kept.set(key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  keys.forEach((key, index) => {
    const child = kept.get(key) ?? build(items[index]);
    kept.delete(key);
    drawnFrom.set(child, key);
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  });
}

/** @param {Element} parent of a `showList` */
export const emptyList = (parent) => showList(parent, [], () => parent);

/**
 * Turns a burst of calls into one. A timer, unlike an animation frame, also fires in a hidden tab.
 * @param {() => void} draw
 */
export function coalesced(draw) {
  let timer = 0;
  return () => {
    timer ||= setTimeout(() => {
      timer = 0;
      draw();
    });
  };
}

/** How long a hidden tab, which has no frames, waits for one. */
const FRAME_WAIT_MS = 100;

/**
 * Turns all the calls before a frame into one, for what is drawn often and is dear to draw.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let [frame, timer] = [0, 0];
  function run() {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    frame = 0;
    draw();
  }
  return () => {
    if (!frame) [frame, timer] = [requestAnimationFrame(run), setTimeout(run, FRAME_WAIT_MS)];
  };
}

/** @type {(ms: number, act: () => void, signal?: AbortSignal) => void} */
export function every(ms, act, signal) {
  const timer = setInterval(act, ms);
  signal?.addEventListener('abort', () => clearInterval(timer));
}

/** Moves nothing that is already in its place, so that it keeps its focus and scroll position.
 * @type {(parent: Element, children: Element[]) => void}
 */
export function arrange(parent, children) {
  const present = parent.children;
  if (present.length === children.length && children.every((child, index) => present[index] === child))
    return;
  for (const child of [...present]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (present[index] !== child) parent.insertBefore(child, present[index] ?? null);
  });
}
