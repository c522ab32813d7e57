// What is said in the room, and the one-tap reactions.

/** @import { Reacted, Reaction, RoomEvent, RoomNotice } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { button, html, panel, set, showList } from '../shared/dom.js';
import { icon } from '../shared/icons.js';
import { asKey } from '../shared/language.js';
import { rememberedInTab } from '../shared/storage.js';
import { room as t } from '../shared/words.js';
import { isPlayer } from './visit.js';

const CHAT_CHARACTERS = 200;
const REACTION_MS = 3000;
const MOST_REACTIONS = 20;

/** @type {Record<Reaction, string>} */
const REACTIONS = {
  REACTION_APPLAUSE: '👏',
  REACTION_LAUGH: '😂',
  REACTION_WOW: '😮',
  REACTION_OUCH: '😖',
  REACTION_FIRE: '🔥',
  REACTION_HURRY: '⏰',
};

/** @param {RoomNotice} notice */
export const noticeText = ({ kind, name, other }) => t(asKey(kind), { name, other });

/** @param {RoomEvent} line */
const chatLine = ({ said, roomNotice }) =>
  said
    ? html('li', {}, html('bdi', { class: 'speaker' }, said.name), ' ', html('bdi', {}, said.text))
    : html('li', { class: 'note' }, roomNotice && noticeText(roomNotice));

/** @param {Visit} visit */
function reactionButtons(visit) {
  const buttons = Object.entries(REACTIONS).map(([reaction, emoji]) => {
    const element = button('', () => visit.send({ react: asKey(reaction) }), emoji);
    set(element, { 'aria-label': t(asKey(reaction)), title: t(asKey(reaction)) });
    return element;
  });
  return html('div', { class: 'reactions', role: 'group', 'aria-label': t('reactions') }, ...buttons);
}

/** @param {Visit} visit */
export function createChat(visit) {
  const storageKey = `unsaid ${visit.room.code}`;
  const [list, unheard] = [html('ol'), html('ol', { class: 'note' })];
  const lines = html('div', { class: 'chat-lines', tabindex: 0 }, html('div', {}, list, unheard));
  const closed = html('p', { class: 'note' }, t('chatClosed'));
  const input = html('input', {
    'aria-label': t('message'),
    placeholder: t('message'),
    maxlength: CHAT_CHARACTERS,
    dir: 'auto',
    autocomplete: 'off',
    enterkeyhint: 'send',
    value: rememberedInTab.get(storageKey),
    oninput: () => rememberedInTab.set(storageKey, input.value),
  });

  /** @param {string} text */
  const setUnsaid = (text) => rememberedInTab.set(storageKey, (input.value = text));

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!input.value.trim()) return;
    visit.send({ say: input.value });
    setUnsaid('');
    lines.scrollTop = 0;
    draw();
  }
  visit.listen(({ handedBack }) => handedBack?.say && setUnsaid(`${input.value} ${handedBack.say}`.trim()));

  const send = html(
    'button',
    { class: 'button square', 'aria-label': t('send'), title: t('send') },
    icon('send'),
  );
  const talk = html(
    'div',
    { class: 'talk' },
    html('form', { onsubmit }, input, send),
    reactionButtons(visit),
  );

  function draw() {
    closed.hidden = !visit.room.locked || Boolean(visit.you.member);
    showList(list, closed.hidden ? visit.chat : visit.chat.filter(({ said }) => !said), chatLine);
    showList(
      unheard,
      visit.unanswered().flatMap(({ say }) => say ?? []),
      (text) => html('li', {}, t('sending', { text })),
    );
    talk.hidden = !isPlayer(visit);
  }
  return { element: panel('chat', t('chat'), lines, closed, talk), lines, input, draw };
}

/** @returns {(reacted: Reacted) => void} lets one rise over the page */
export function mountReactions() {
  const sky = document.body.appendChild(html('div', { class: 'reacted', 'aria-hidden': true }));
  return ({ name, reaction }) => {
    const bubble = html(
      'p',
      { '--across': Math.random() },
      html('span', {}, REACTIONS[reaction]),
      html('bdi', {}, name),
    );
    sky.append(bubble);
    if (sky.childElementCount > MOST_REACTIONS) sky.firstElementChild?.remove();
    setTimeout(() => bubble.remove(), REACTION_MS);
  };
}
