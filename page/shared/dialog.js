import { button, html } from './dom.js';
import { iconButton } from './icons.js';
import { common as t } from './words.js';

/** @type {(title: string, ...content: import('./dom.js').Child[]) => HTMLDialogElement} */
export function openDialog(title, ...content) {
  const close = iconButton('close', t('close'), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = html(
    'dialog',
    {
      'aria-label': title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    html(
      'div',
      { class: 'dialog-body' },
      html('div', { class: 'dialog-title' }, html('h2', {}, title), close),
      ...content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something that cannot be undone.
 * @type {(question: string, action: string, act: () => void) => void}
 */
export function confirmFirst(question, action, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(
    action,
    html('p', {}, question),
    html(
      'div',
      { class: 'row end' },
      button('', () => dialog.close(), t('cancel')),
      button('primary', agree, action),
    ),
  );
}
