// This page's connection to its room, and all that it has heard there.

/** @import { Failure } from '../events.js' */
/** @import { Room, RoomEvent, RoomGame, RoomHello, RoomRequest, SeatTicket, You } from '../rooms.js' */
import { siteUrl } from '../shared/address.js';
import { failureOf } from '../shared/failure.js';
import { openLine } from '../shared/line.js';

const CHAT_KEPT = 100;

/**
 * @typedef {object} Visit
 * @property {You} you
 * @property {Room} room once `isKnown`
 * @property {boolean} isKnown
 * @property {RoomEvent[]} chat what was said, and the notices
 * @property {'dialling' | 'up' | 'down' | 'blocked'} line `blocked`: the site answers, but no WebSocket opens
 * @property {boolean} isLive what comes now is news, and not the chat so far
 * @property {Failure} [turnedAway]
 * @property {(request: RoomRequest) => void} send at once, or when the line is up again
 * @property {(wish?: RoomHello) => void} knock begins the visit again, such as with a name
 * @property {(listener: (event: RoomEvent) => void, signal?: AbortSignal) => void} listen an empty event means that the line has changed
 * @property {() => void} end
 */

/**
 * @param {RoomHello} hello for every dial
 * @param {RoomHello} [wish] added to it until the visitor is a member
 * @returns {Visit}
 */
export function openVisit(hello, wish) {
  /** @type {Set<(event: RoomEvent) => void>} */
  const listeners = new Set();
  /** @type {RoomRequest[]} */
  const unsent = [];
  let lastLine = 0;
  let hasOpened = false;
  let siteAnswers = false;

  /** @param {RoomEvent} event */
  const tell = (event) => [...listeners].forEach((listener) => listener(event));

  /** @param {Room} room */
  function hearRoom(room) {
    Object.assign(visit, { room, isKnown: true });
    if (visit.you.member) [hello, wish] = [{ ...hello, room: room.code }, undefined];
    if (visit.line === 'up') return;
    visit.line = 'up';
    line.settle();
    // The answer comes after the chat so far.
    for (const request of [{ ping: true }, ...unsent.splice(0)]) line.send(request);
  }

  /** @param {RoomEvent} event */
  function onMessage(event) {
    const { you, room, said, roomNotice, turnedAway, pong } = event;
    const number = (said ?? roomNotice)?.number;
    if (pong) return void (visit.isLive = true);
    if (number && number <= lastLine) return;
    // The server closes next, and is dialled again.
    if (turnedAway?.code === 'roomUnavailable') return;
    if (number) [visit.chat, lastLine] = [[...visit.chat, event].slice(-CHAT_KEPT), number];
    if (you) visit.you = you;
    if (room) hearRoom(room);
    if (turnedAway) {
      line.stop();
      visit.turnedAway = failureOf(turnedAway);
    }
    tell(event);
  }

  /** A dial must fail after the site has answered: one before may have met a server that was still starting. */
  async function onDown() {
    visit.line = !hasOpened && siteAnswers ? 'blocked' : 'down';
    tell({});
    if (!hasOpened) siteAnswers = Boolean((await fetch(siteUrl('/healthz')).catch(() => undefined))?.ok);
  }

  function onOpen() {
    hasOpened = true;
    line.send({ hello: { ...hello, ...wish } });
  }

  const line = openLine('/rooms', { onOpen, onMessage, onDown });
  /** @type {Visit} */
  const visit = {
    you: {},
    room: /** @type {Room} */ ({}),
    isKnown: false,
    chat: [],
    line: 'dialling',
    isLive: false,
    send: (request) => void (visit.line === 'up' ? line.send(request) : unsent.push(request)),
    knock(next) {
      wish = next;
      Object.assign(visit, { you: {}, line: 'dialling', turnedAway: undefined });
      line.dialNow();
    },
    listen(listener, signal) {
      listeners.add(listener);
      signal?.addEventListener('abort', () => listeners.delete(listener));
    },
    end: line.stop,
  };
  return visit;
}

/** @param {Visit} visit */
export const ownMember = ({ room, you }) => room.members?.find(({ id }) => id === you.member);

/** @param {Visit} visit */
export const isPlayer = (visit) =>
  Boolean(visit.you.member) && ownMember(visit)?.kind !== 'MEMBER_KIND_SCREEN';

/** @type {(visit: Visit, game?: string) => SeatTicket | undefined} */
export const ticketFor = ({ you }, game) => you.tickets?.find((ticket) => ticket.game === game);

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
