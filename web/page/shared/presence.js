// Whether anybody can see this page's board.

/** @type {(() => void)[]} */
const listeners = [];
/** @type {HTMLDialogElement | undefined} */
let cover;

const changed = () => listeners.forEach((listener) => listener());
document.addEventListener('visibilitychange', changed);

export const isPresent = () => !document.hidden && !cover?.open;

/** @param {() => void} listener */
export const onPresenceChange = (listener) => void listeners.push(listener);

/** The player counts as away while this dialog is open.
 * @param {HTMLDialogElement} dialog
 */
export function hideBoardBehind(dialog) {
  cover = dialog;
  dialog.addEventListener('close', changed);
  changed();
}
