// Whether anybody can see this page's board.

const changes = new EventTarget();
/** @type {HTMLDialogElement | undefined} */
let cover;
let isPutAside = false;

const changed = () => changes.dispatchEvent(new Event('change'));
document.addEventListener('visibilitychange', changed);

export const isPresent = () => !document.hidden && !cover?.open && !isPutAside;

/** @type {(listener: () => void, signal?: AbortSignal) => void} */
export const onPresenceChange = (listener, signal) =>
  changes.addEventListener('change', listener, { signal });

/** @param {boolean} aside the page shows something else in the board's place */
export function putBoardAside(aside) {
  if (aside === isPutAside) return;
  isPutAside = aside;
  changed();
}

/** The player counts as away while this dialog is open.
 * @param {HTMLDialogElement} dialog
 */
export function hideBoardBehind(dialog) {
  cover = dialog;
  dialog.addEventListener('close', changed);
  changed();
}
