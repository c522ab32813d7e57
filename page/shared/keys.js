// Shortcuts on any keyboard layout.

/** What a US keyboard prints on the keys that are not letters. */
const SIGNS = new Map([
  ['Equal', '+'],
  ['Minus', '-'],
]);

/**
 * The key's name, with a letter in lower case. A key of another script counts as the key in its place on a
 * US keyboard. A chord belongs to the browser, and has no name.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  const { key, code, ctrlKey, metaKey, altKey } = event;
  if ((ctrlKey || metaKey || altKey) && !event.getModifierState('AltGraph')) return '';
  // A French keyboard has its digits behind Shift.
  if (/^(&Digit1|"Digit3)$/.test(key + code)) return code.slice(-1);
  if (key === '=') return '+';
  if (/^[ -~]+$/.test(key)) return key.length === 1 ? key.toLowerCase() : key;
  return SIGNS.get(code) ?? code.replace(/^(Key|Digit)/, '').toLowerCase();
}

/** Whether the key is meant for a form or a dialog, and not for the board.
 * @param {KeyboardEvent} event
 */
export const isTyping = ({ target }) =>
  target instanceof Element && Boolean(target.closest('form, input, select, dialog'));
