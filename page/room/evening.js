// A visitor who is in: shows the room or its game, and goes from one to the other.

/** @import { RoomEvent, Settings } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { announce, showRefusal, toast } from '../shared/announcer.js';
import { arrange, html } from '../shared/dom.js';
import { wayOut } from '../shared/header.js';
import { asKey } from '../shared/language.js';
import { putBoardAside } from '../shared/presence.js';
import { melody } from '../shared/sound.js';
import { rememberedInTab } from '../shared/storage.js';
import { room as t } from '../shared/words.js';
import { createChatDrawer } from './chat-drawer.js';
import { createChat, mountReactions, noticeText } from './chat.js';
import { createGameVenue } from './game-venue.js';
import { helpFor, showGame } from './game-views.js';
import { createHall } from './hall.js';
import { createInterlude } from './interlude.js';
import { createInvitation } from './invitation.js';
import { createPrompts } from './prompts.js';
import { createTally } from './results.js';
import { createGamePanel } from './steering.js';
import { usableTicket } from './visit.js';

/** Nobody presses a TV's buttons, so it goes back to the room by itself, this long after a game has closed. */
const TV_RESULT_MS = 55_000;
/** The notices that change what a visitor is looking at, or may do. */
const LOUD = /ABANDONED|DROPPED_OUT|CALLED_OFF|OWNER|RETURNED|RECLAIMED|MOVED|RENAMED|LENT|TAKEN_BACK/;

/**
 * The game to show: the visitor's own, one that can be watched, or the end of the one that was shown.
 * @type {(visit: Visit, last: string | undefined) => {game: string, settings: Settings} | undefined}
 */
function gameToShow(visit, last) {
  const { playing, closing = [], finished = [] } = visit.room;
  if (visit.room.private) return playing ?? closing.at(-1) ?? finished.at(-1);
  if (playing && (usableTicket(visit, playing.game) || playing.phase !== 'PHASE_LOBBY')) return playing;
  return [...closing, ...finished].find(({ game }) => game === last);
}

/**
 * @param {Visit} visit
 * @param {{addLink: (link: HTMLElement) => void}} header
 * @param {() => void} redraw the whole page
 * @param {boolean} [onTv]
 */
export function createEvening(visit, header, redraw, onTv) {
  const storageKey = `${onTv ? 'tv' : 'game'} ${visit.room.code}`;
  /** The game that this tab is at, and whether the room is shown in its place.
   * @type {{game?: string, aside?: boolean}}
   */
  let place = rememberedInTab.get(storageKey) ?? {};
  /** @type {ReturnType<typeof createGameVenue> | undefined} */
  let shown;
  let resultTimer = 0;

  const drawer = createChatDrawer(visit, redraw);
  const isPrivate = visit.room.private;
  const hall = isPrivate
    ? createInterlude(visit)
    : createHall(visit, { onTv, chat: drawer.inHall, toGame: () => goTo({ game: place.game }) });
  const prompts = createPrompts(visit, { redraw, backToRoom });
  const gamePanel = createGamePanel(visit, () => shown?.game === visit.room.playing?.game);
  const showReaction = mountReactions();
  const toRoom = wayOut('people', t('toRoom'), backToRoom);
  const beside = onTv
    ? [createInvitation(visit, onTv), createTally(visit), gamePanel, createChat(visit)]
    : isPrivate
      ? []
      : [gamePanel];
  const front = html('div');
  const element = html('div', {}, front, drawer.element);
  // The prompts come and go at the open end of the row, where they move no other button.
  const links = [prompts.opener, ...(isPrivate ? [] : onTv ? [toRoom] : [toRoom, drawer.opener])];
  links.forEach(header.addLink);

  /** @param {typeof place} next */
  function goTo(next) {
    place = next;
    rememberedInTab.set(storageKey, place);
    redraw();
  }

  /** A game that is over is left for good. */
  function backToRoom() {
    const isOver = visit.room.playing?.game !== place.game;
    goTo(isOver ? {} : { game: place.game, aside: true });
  }

  function takeDown() {
    shown?.takeDown();
    clearTimeout(resultTimer);
    [shown, resultTimer] = [undefined, 0];
  }

  function chooseGame() {
    const wanted = gameToShow(visit, place.aside ? undefined : place.game);
    const hasTicket = Boolean(wanted && usableTicket(visit, wanted.game));
    const isPresent = wanted && wanted === visit.room.playing;
    // A seat's view outlasts its ticket, to show the end. One whose node has stopped never would.
    const followsTicket = isPresent || shown?.link.stopped;
    if (wanted?.game !== shown?.game || (followsTicket && hasTicket !== shown?.hasTicket)) takeDown();
    if (wanted?.game !== place.game) goTo({ game: wanted?.game });
    if (!wanted) return;
    if (onTv && visit.room.finished?.some(({ game }) => game === wanted.game))
      resultTimer ||= setTimeout(backToRoom, TV_RESULT_MS);
    if (shown) return;
    const elements = beside.map((part) => part.element);
    const made = createGameVenue(visit, wanted, { beside: elements, redraw, backToRoom });
    shown = made;
    if (hasTicket && visit.isLive) melody([392, 523]);
    showGame(wanted.settings, made.isSeat ? 'seat' : 'spectator', made.venue).catch((error) => {
      made.link = { up: false, stopped: { code: 'viewNotLoaded', message: String(error) } };
      redraw();
    });
  }

  /** @param {RoomEvent} event */
  function hear({ said, roomNotice, reacted, refused }) {
    // The banner tells of a full disk.
    if (refused && !(visit.cannotSave && refused.code === 'cannotSave')) showRefusal(refused);
    if (reacted) showReaction(reacted);
    if (!visit.isLive) return;
    const text = said ? t('said', { ...said }) : roomNotice && noticeText(roomNotice);
    if (reacted) announce(t('said', { name: reacted.name, text: t(asKey(reacted.reaction)) }));
    if (!text) return;
    announce(text);
    const isUnseen = !onTv && !drawer.isSeen() && said?.name !== visit.you.name;
    if (said && isUnseen) drawer.noteUnread();
    if (said ? isUnseen : LOUD.test(roomNotice?.kind ?? '')) toast(text);
  }
  visit.listen(hear);

  return {
    element,
    help: () => (shown?.help && !place.aside ? shown.help() : helpFor(visit.room.next)),
    /** The link to the game that is shown. */
    game: () => shown,
    end() {
      takeDown();
      for (const link of links) link.remove();
    },
    draw() {
      chooseGame();
      const isAtGame = Boolean(shown) && !place.aside;
      const wanted = shown && isAtGame ? shown.venue.parent : hall.element;
      const hasMoved = wanted.parentNode !== front;
      putBoardAside(!isAtGame);
      drawer.draw(isAtGame, () => arrange(front, [wanted]));
      toRoom.hidden = !isAtGame;
      prompts.draw(shown);
      shown?.draw();
      if (isAtGame) for (const part of beside) part.draw();
      else hall.draw(shown);
      if (!isAtGame) document.title = `${t('room', { code: visit.room.code })} · broadside`;
      if (!hasMoved || drawer.inHall.element.contains(document.activeElement)) return;
      scrollTo(0, 0);
      if (!isAtGame && document.activeElement === document.body) hall.focus();
    },
  };
}
