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
import { helpFor, helpInGame, showGame } from './game-views.js';
import { createHall } from './hall.js';
import { createInterlude } from './interlude.js';
import { createInvitation } from './invitation.js';
import { createPrompts } from './prompts.js';
import { createRaces } from './races.js';
import { createTonight } from './results.js';
import { createGamePanel } from './steering.js';
import { createTables } from './tables.js';
import { tableOf, usableTicket } from './visit.js';

/** Nobody presses a TV's buttons, so it goes back to the room by itself, this long after a game has closed. */
const TV_RESULT_MS = 55_000;
/** While other tables play, it stays this long at one, or at its end. */
const TV_TURN_MS = 15_000;
/** The notices that change what a visitor is looking at, or may do. */
const LOUD =
  /ABANDONED|DROPPED_OUT|CALLED_OFF|OWNER|RETURNED|RECLAIMED|MOVED|RENAMED|LENT|TAKEN_BACK|NEW_SEASON/;

/** @typedef {{game?: string, aside?: boolean, among?: boolean}} Place `aside`: the room is shown in the game's place. `among`: it is one of several. */

/**
 * The game to show: the visitor's own, the one that they watch, one that can be watched, or the end of the one that was shown.
 * @type {(visit: Visit, place: Place) => {game: string, settings: Settings} | undefined}
 */
function gameToShow(visit, { game, aside, among }) {
  const { playing, tables = [], closing = [], finished = [] } = visit.room;
  if (visit.room.private) return playing ?? closing.at(-1) ?? finished.at(-1);
  if (playing && usableTicket(visit, playing.game)) return playing;
  const begun = [playing ?? [], tables].flat().filter(({ phase }) => phase !== 'PHASE_LOBBY');
  const ended = aside ? undefined : [...closing, ...finished].find((each) => each.game === game);
  // Another table takes nobody away from their own ending, or from the room afterwards.
  return begun.find((each) => each.game === game) ?? (among ? undefined : begun[0]) ?? ended;
}

/**
 * @param {Visit} visit
 * @param {{addLink: (link: HTMLElement) => void}} header
 * @param {() => void} redraw the whole page
 * @param {boolean} [onTv]
 */
export function createEvening(visit, header, redraw, onTv) {
  const storageKey = `${onTv ? 'tv' : 'game'} ${visit.room.code}`;
  /** Where this tab is. @type {Place} */
  let place = rememberedInTab.get(storageKey) ?? {};
  /** @type {ReturnType<typeof createGameVenue> | undefined} */
  let shown;
  let resultTimer = 0;
  let turnTimer = 0;
  let shownAt = 0;
  /** So that an ending gets a whole turn. */
  let wasPresent = false;
  const races = onTv ? createRaces(visit, redraw) : undefined;
  const tablesPanel = () =>
    createTables(visit, {
      watch: (game) => goTo({ game, among: place.among }),
      inFront: () => (place.aside ? undefined : shown?.game),
      races: races?.byGame,
    });
  const tables = tablesPanel();

  const drawer = createChatDrawer(visit, redraw);
  const isPrivate = visit.room.private;
  const hall = isPrivate
    ? createInterlude(visit)
    : createHall(visit, {
        onTv,
        chat: drawer.inHall,
        tables: tablesPanel(),
        toGame: () => goTo({ ...place, aside: false }),
      });
  const prompts = createPrompts(visit, { redraw, backToRoom });
  const gamePanel = createGamePanel(visit, () => shown?.game);
  const showReaction = mountReactions();
  const toRoom = wayOut('people', t('toRoom'), backToRoom);
  const beside = onTv
    ? [tables, createInvitation(visit, onTv), createTonight(visit, onTv), gamePanel, createChat(visit)]
    : isPrivate
      ? []
      : [gamePanel, tables];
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
    goTo(tableOf(visit, place.game) ? { ...place, aside: true } : { among: place.among && !onTv });
  }

  function takeDown() {
    shown?.takeDown();
    clearTimeout(resultTimer);
    clearTimeout(turnTimer);
    [shown, resultTimer, turnTimer] = [undefined, 0, 0];
  }

  /** A TV turns to the table with the latest news, and from an ending to any that still plays. */
  function turnTv() {
    const newsAt = (/** @type {string} */ game) => races?.byGame.get(game)?.newsAt ?? 0;
    const isOver = !tableOf(visit, place.game);
    const [next] = (visit.room.tables ?? [])
      .filter(
        ({ game, phase }) =>
          game !== place.game && phase !== 'PHASE_LOBBY' && (isOver || newsAt(game) > shownAt),
      )
      .sort((one, other) => newsAt(other.game) - newsAt(one.game));
    turnTimer = setTimeout(turnTv, TV_TURN_MS);
    if (next && !place.aside) goTo({ game: next.game, among: true });
  }

  function chooseGame() {
    const wanted = gameToShow(visit, place);
    const hasTicket = Boolean(wanted && usableTicket(visit, wanted.game));
    const isPresent = tableOf(visit, wanted?.game);
    // A seat's view outlasts its ticket, to show the end. One whose node has stopped never would.
    const followsTicket = isPresent || shown?.link.stopped;
    if (wanted?.game !== shown?.game || (followsTicket && hasTicket !== shown?.hasTicket)) takeDown();
    const { tables: { length: count } = [], arrangements } = visit.room;
    const isSame = wanted?.game === place.game;
    const staysAmong = wanted ? isSame : count > 0 && !onTv;
    const among = Boolean((place.among && staysAmong) || (isPresent && (count > 1 || arrangements?.auto)));
    if (!isSame || among !== Boolean(place.among))
      goTo({ game: wanted?.game, aside: isSame && place.aside, among });
    if (!wanted) return;
    if (onTv && visit.room.finished?.some(({ game }) => game === wanted.game))
      resultTimer ||= setTimeout(backToRoom, TV_RESULT_MS);
    if (shown && onTv && wasPresent && !isPresent) {
      clearTimeout(turnTimer);
      turnTimer = 0;
    }
    wasPresent = Boolean(isPresent);
    if (onTv && among) turnTimer ||= setTimeout(turnTv, TV_TURN_MS);
    if (shown) return;
    shownAt = Date.now();
    const elements = beside.map((part) => part.element);
    const made = createGameVenue(visit, wanted, { beside: elements, redraw, backToRoom });
    shown = made;
    if (hasTicket && visit.isLive) melody([392, 523]);
    showGame(wanted.settings, made.isSeat ? 'seat' : 'spectator', made.venue);
  }

  /** @param {RoomEvent} event */
  function hear({ said, roomNotice, reacted, refused }) {
    // The banner tells of a full disk.
    if (refused && !(visit.cannotSave && refused.code === 'cannotSave')) showRefusal(refused);
    if (reacted) showReaction(reacted);
    if (!visit.isLive) return;
    // The room comes before its notice, so a seat that is still in play was not the abandoned one.
    const { playing } = visit.room;
    const playsOn = playing?.phase === 'PHASE_PLAYING' && usableTicket(visit, playing.game);
    if (playsOn && roomNotice?.kind === 'ROOM_NOTICE_KIND_ABANDONED') return;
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
    help: () => (shown && !place.aside ? helpInGame(shown.settings) : helpFor(visit.room.next)),
    /** The link to the game that is shown. */
    game: () => shown,
    end() {
      takeDown();
      races?.end();
      for (const link of links) link.remove();
    },
    draw() {
      chooseGame();
      races?.follow();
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
      if (!isAtGame)
        document.title = `${visit.room.arrangements?.title || t('room', { code: visit.room.code })} · broadside`;
      if (!hasMoved || drawer.inHall.element.contains(document.activeElement)) return;
      scrollTo(0, 0);
      if (!isAtGame && document.activeElement === document.body) hall.focus();
    },
  };
}
