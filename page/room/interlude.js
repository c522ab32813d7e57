// A private room has no hall. This stands in for it while there is no game to show, as after leaving a lobby.

/** @import { Visit } from './visit.js' */
import { siteUrl } from '../shared/address.js';
import { button, html } from '../shared/dom.js';
import { common, room as t } from '../shared/words.js';
import { doorway } from './doorway.js';

/** @param {Visit} visit */
export function createInterlude(visit) {
  const again = button('primary launch', () => visit.send({ ready: true }), t('playAgain'));
  return {
    element: doorway(again, html('a', { class: 'button', href: siteUrl('/') }, common('home'))),
    focus: () => again.focus(),
    draw() {},
  };
}
