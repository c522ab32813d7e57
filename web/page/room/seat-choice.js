// Who keeps a new member's seats. The forms that make a member ask here.

/** @import { RoomHello } from '../rooms.js' */
import { html } from '../shared/dom.js';
import { room as t } from '../shared/words.js';

/** @returns {{element: HTMLElement, wish: () => RoomHello}} for the form, and for its hello */
export const createSeatChoice = () => ({
  element: html('p', { class: 'note' }, t('keptNote')),
  wish: () => ({ kept: true }),
});
