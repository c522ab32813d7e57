// This page's connection to its room, and all that it has heard there.

/** @import { Refused, Room, RoomEvent, RoomGame, RoomHello, RoomRequest, RoomSeat, SeatTicket, You } from '../messages.js' */
/** @import { Failure } from '../types.js' */
import { pagePath, siteUrl } from '../shared/address.js';
import { failureOf } from '../shared/failure.js';
import { openLine } from '../shared/line.js';
import { createOutbox } from './outbox.js';
import { changedRoom } from './room-change.js';

const CHAT_KEPT = 100;
const DISK_CHECK_MS = 5000;
/** These belong to one dial, and whoever sends them does so again after the next. */
const PASSING = ['follow', 'play', 'ownLink'];
/** These must not reach a later game. */
const STEERING = ['skip', 'drop', 'pause', 'abandon'];

const isSiteHealthy = async () => Boolean((await fetch(siteUrl('/healthz')).catch(() => undefined))?.ok);

/** @typedef {RoomEvent & {handedBack?: RoomRequest}} VisitEvent `handedBack` has had no effect, and will not be sent again */

/**
 * @typedef {object} Visit
 * @property {string} [token]
 * @property {You} you
 * @property {Room} room once `isKnown`
 * @property {boolean} isKnown
 * @property {RoomEvent[]} chat what was said, and the notices
 * @property {'dialling' | 'up' | 'down' | 'blocked'} line `blocked`: the site answers, but no WebSocket opens
 * @property {boolean} isLive what comes now is news, and not the chat so far
 * @property {boolean} [cannotSave] the room stands still until it can
 * @property {Failure} [turnedAway]
 * @property {(request: RoomRequest) => void} send it acts once, or is handed back
 * @property {() => RoomRequest[]} unanswered
 * @property {(wish?: RoomHello) => void} knock begins the visit again, such as with a name
 * @property {(listener: (event: VisitEvent) => void, signal?: AbortSignal) => void} listen an empty event means that the line has changed
 * @property {() => void} end
 */

/**
 * @param {RoomHello} hello for every dial. At home, a name asks for the partner at this screen.
 * @param {RoomHello} [wish] added to it until the visitor is a member
 * @param {boolean} [isAside] it only follows a game, and leaves the page's unanswered requests alone
 * @returns {Visit}
 */
export function openVisit({ token, ...hello }, wish, isAside) {
  /** @type {Set<(event: VisitEvent) => void>} */
  const listeners = new Set();
  const outbox = createOutbox(hello.name || isAside ? undefined : hello.room && `unanswered ${pagePath}`);
  let hasOpened = false;
  let siteAnswers = false;
  let diskCheck = 0;

  /** @param {VisitEvent} event */
  const tell = (event) => [...listeners].forEach((listener) => listener(event));

  /** @type {(isMeant: (request: RoomRequest) => boolean, refused?: Refused) => void} */
  const handBack = (isMeant, refused) =>
    outbox.takeOut(isMeant).forEach((handedBack) => tell({ handedBack, refused }));

  /** @param {RoomRequest} request */
  function send(request) {
    const isOneOf = (/** @type {string[]} */ kinds) => kinds.some((kind) => kind in request);
    const game = isOneOf(STEERING) ? visit.room.playing?.game : undefined;
    const message = isOneOf(PASSING) ? request : outbox.add({ game, ...request });
    if (visit.line === 'up') line.send(message);
  }

  /** @param {Room} room */
  function hearRoom(room) {
    Object.assign(visit, { room, isKnown: true });
    if (visit.you.member) [hello, wish] = [{ ...hello, room: room.code }, undefined];
    if (visit.line === 'up') return;
    visit.line = 'up';
    line.settle();
    // By now it could cost its fleet a later round.
    handBack(({ skip }) => Boolean(skip), { code: 'skipNotConfirmed', reason: '' });
    // The answer comes after the chat so far.
    for (const request of [{ ping: true }, ...outbox.all()]) line.send(request);
  }

  /** @param {NonNullable<RoomEvent['answer']>} answer */
  function hearAnswer({ id, refused }) {
    if (refused) return handBack((request) => request.id === id, refused);
    outbox.takeOut((request) => request.id === id);
    tell({ answer: { id } });
  }

  /** The room does not say when it can save again, and the change that waited may be one that nobody sees.
   * @param {boolean} cannotSave
   */
  function noteDisk(cannotSave) {
    visit.cannotSave = cannotSave;
    clearInterval(diskCheck);
    if (!cannotSave) return;
    diskCheck = setInterval(async () => {
      if (!(await isSiteHealthy())) return;
      noteDisk(false);
      tell({});
    }, DISK_CHECK_MS);
  }

  /** @param {RoomEvent} event */
  function onMessage(event) {
    if (event.roomChange) event = { room: changedRoom(visit.room, event.roomChange) };
    const { you, room, said, roomNotice, turnedAway, refused, pong, answer } = event;
    if (pong) return void (visit.isLive = true);
    // The server closes next, and is dialled again.
    if ((turnedAway ?? answer?.refused)?.code === 'roomUnavailable') return;
    if (refused?.code === 'cannotSave') noteDisk(true);
    // The room shows nothing that it has not saved.
    if (room ?? said ?? (answer && !answer.refused)) noteDisk(false);
    if (answer) return hearAnswer(answer);
    // The room's last word to one who has left was lost with the line.
    if (you && !you.member && outbox.all().some(({ leave }) => leave)) {
      handBack(() => true);
      return onMessage({ turnedAway: { code: 'leftRoom', reason: '' } });
    }
    if (said ?? roomNotice) {
      // Its number is not enough: a site that is restored from a backup uses numbers again.
      if (visit.chat.some((known) => JSON.stringify(known) === JSON.stringify(event))) return;
      visit.chat = [...visit.chat, event].slice(-CHAT_KEPT);
    }
    if (you) visit.you = you;
    if (room) hearRoom(room);
    if (turnedAway) {
      visit.end();
      visit.turnedAway = failureOf(turnedAway);
    }
    tell(event);
  }

  /** A dial must fail after the site has answered: one before may have met a server that was still starting. */
  async function onDown() {
    visit.line = !hasOpened && siteAnswers ? 'blocked' : 'down';
    tell({});
    if (!hasOpened) siteAnswers = await isSiteHealthy();
  }

  function onOpen() {
    hasOpened = true;
    line.send({ hello: { ...hello, token: visit.token, changes: true, ...wish } });
  }

  const line = openLine('/rooms', { onOpen, onMessage, onDown });
  /** @type {Visit} */
  const visit = {
    token,
    you: {},
    room: /** @type {Room} */ ({}),
    isKnown: false,
    chat: [],
    line: 'dialling',
    isLive: false,
    send,
    unanswered: outbox.all,
    knock(next) {
      wish = next;
      Object.assign(visit, { you: {}, chat: [], isLive: false, line: 'dialling', turnedAway: undefined });
      line.dialNow();
    },
    listen(listener, signal) {
      listeners.add(listener);
      signal?.addEventListener('abort', () => listeners.delete(listener));
    },
    end() {
      line.stop();
      noteDisk(false);
      // Before that, nothing is there to take them, so they stay for the next try.
      if (visit.isKnown) handBack(() => true);
    },
  };
  return visit;
}

/** @param {Visit} visit */
export const ownMember = ({ room, you }) => room.members?.find(({ id }) => id === you.member);

/** @param {Visit} visit */
export const isPlayer = (visit) =>
  Boolean(visit.you.member && !visit.you.displaced) && ownMember(visit)?.kind !== 'MEMBER_KIND_SCREEN';

/** The name of the member whose room it is, also while it is lent. A room that waits for an heir has none.
 * @param {Room} room
 */
export const trueOwner = ({ lentBy, owner, ownerless }) => (ownerless ? undefined : (lentBy ?? owner));

/** @type {(visit: Visit, game?: string) => SeatTicket | undefined} */
export const ticketFor = ({ you }, game) => you.tickets?.find((ticket) => ticket.game === game);

/** @type {(visit: Visit, game?: string) => RoomGame | undefined} */
export const tableOf = ({ room }, game) => room.tables?.find((table) => table.game === game);

/** The latest, since whoever has left one table may sit at another.
 * @type {(visit: Visit, name: string) => RoomGame | undefined}
 */
export const tableOfFleet = ({ room }, name) =>
  room.tables?.filter(({ seats }) => seats?.some(({ fleet }) => fleet === name)).at(-1);

/** @type {(room: Room, member?: number) => RoomSeat | undefined} */
export const seatOf = ({ tables = [] }, member) =>
  tables
    .flatMap(({ seats = [] }) => seats)
    .filter((seat) => member && seat.member === member)
    .at(-1);

/** Whom a game waits for: their fleets, or at the end their openings.
 * @param {RoomGame} game
 */
export const awaitedIn = ({ seats = [] }) => seats.flatMap(({ fleet, awaited }) => (awaited ? fleet : []));

/** @type {(visit: Visit, game: string) => string} */
export const gamePath = ({ room }, game) => `/r/${room.code}/games/${game}`;

/** @type {(visit: Visit, game: string) => SeatTicket | undefined} */
export function usableTicket(visit, game) {
  const ticket = ticketFor(visit, game);
  return ticket?.lost ? undefined : ticket;
}
