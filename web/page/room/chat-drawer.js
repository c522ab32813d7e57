// The chat, as a drawer over a game.

/** @import { Visit } from './visit.js' */
import { html, set } from '../shared/dom.js';
import { wayOut } from '../shared/header.js';
import { iconButton } from '../shared/icons.js';
import { common, room as t } from '../shared/words.js';
import { createChat } from './chat.js';

/**
 * @param {Visit} visit
 * @param {() => void} redraw
 */
export function createChatDrawer(visit, redraw) {
  const chat = createChat(visit);
  let [isOpen, unread] = [false, 0];
  function toggle() {
    isOpen = !isOpen;
    redraw();
    setTimeout(() => (isOpen ? element : opener).focus());
  }
  const opener = wayOut('chat', t('chat'), toggle);
  const element = html(
    'div',
    { class: 'drawer', tabindex: -1, onkeydown: ({ key }) => key === 'Escape' && toggle() },
    chat.element,
  );
  chat.element.append(iconButton('close', common('close'), toggle));
  return {
    opener,
    element,
    isOpen: () => isOpen,
    noteUnread: () => void unread++,
    /** @param {boolean} atGame */
    draw(atGame) {
      isOpen &&= atGame;
      if (isOpen || !atGame) unread = 0;
      set(opener, { hidden: !atGame, 'aria-expanded': isOpen, 'data-unread': unread > 0 && unread });
      element.hidden = !isOpen;
      if (isOpen) chat.draw();
    },
  };
}
