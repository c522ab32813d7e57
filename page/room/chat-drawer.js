// A member's chat: a panel of the hall, and a drawer over a game. It is one element, so a line goes along half typed.

/** @import { Visit } from './visit.js' */
import { arrange, html, set } from '../shared/dom.js';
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
  let [isAtGame, isOpen, isSeen, unread] = [false, false, false, 0];
  /** The drawer has opened by itself, for the line that was being typed. */
  let closesWhenSaid = false;

  function toggle() {
    if (!isAtGame) return chat.element.scrollIntoView({ block: 'nearest' });
    [isOpen, closesWhenSaid] = [!isOpen, false];
    redraw();
    setTimeout(() => (isOpen ? element : opener).focus());
  }
  const opener = wayOut('chat', t('chat'), toggle);
  const close = iconButton('close', common('close'), toggle);
  const element = html('div', {
    class: 'drawer',
    tabindex: -1,
    onkeydown: ({ key }) => key === 'Escape' && toggle(),
    onsubmit: () => closesWhenSaid && toggle(),
  });
  const inHall = html('div', { class: 'chat-place' });
  chat.element.append(close);

  // On a phone the hall's chat lies below the screen.
  new IntersectionObserver(
    (changes) => {
      isSeen = changes[changes.length - 1].intersectionRatio >= 0.9;
      redraw();
    },
    { threshold: 0.9 },
  ).observe(chat.lines);

  return {
    opener,
    element,
    inHall: { element: inHall, draw: chat.draw },
    isSeen: () => isSeen,
    noteUnread: () => void unread++,
    /** @type {(atGame: boolean, changeScene: () => void) => void} keeps the focus, which a change of scene would take */
    draw(atGame, changeScene) {
      const isTyping = document.activeElement === chat.input && chat.input.value !== '';
      if (atGame !== isAtGame) isOpen = closesWhenSaid = atGame && isTyping;
      isAtGame = atGame;
      changeScene();
      arrange(atGame ? element : inHall, [chat.element]);
      element.hidden = close.hidden = !isOpen;
      if (isTyping && document.activeElement !== chat.input) chat.input.focus();
      if (isSeen) unread = 0;
      set(opener, { 'aria-expanded': atGame ? isOpen : undefined, 'data-unread': unread > 0 && unread });
      if (isOpen) chat.draw();
    },
  };
}
