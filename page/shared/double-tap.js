// A press often changes what lies under the finger. The second half of a double tap was not meant for that.

const SAME_SPOT_PX = 16;
/** A press so soon after the page has changed by itself was meant for what was there before. */
export const REACTION_MS = 1000;

/** The last press of a button. @type {{button: Element, label: string | null, x: number, y: number} | undefined} */
let last;

/** @param {MouseEvent} click */
function isStray({ detail, target, x, y }) {
  if (!last || detail < 2 || Math.hypot(x - last.x, y - last.y) > SAME_SPOT_PX) return false;
  return !last.button.contains(/** @type {Node} */ (target)) || last.button.textContent !== last.label;
}

/** @param {MouseEvent} click */
function screen(click) {
  const { target, x, y } = click;
  if (isStray(click)) {
    click.preventDefault();
    return click.stopImmediatePropagation();
  }
  const button = target instanceof Element && target.closest('.button');
  last = button ? { button, label: button.textContent, x, y } : undefined;
}

/** A button that stays as it was, such as Zoom in, can still be pressed as fast as one likes. */
export const dropStrayTaps = () => addEventListener('click', screen, { capture: true });
