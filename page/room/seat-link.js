// Where a ticket becomes the link to a seat's node.

/** @import { PlayerEvent, SeatTicket } from '../messages.js' */
/** @import { Page } from '../types.js' */
/** @import { OpenLink } from '../shared/link.js' */
/** @import { Visit } from './visit.js' */
import { isOnDevice, linkToOwnNode } from '../node/own-seats.js';

const FOLLOW_AGAIN_MS = 1000;
/** How long somebody who leaves waits for a game that does not answer. */
const RESIGNING_MS = 5000;
/** The server's node for the game is still on its way. */
const NOT_YET = ['roomUnavailable', 'noSuchRoomGame'];

/**
 * @typedef {object} Place
 * @property {string} game
 * @property {SeatTicket} [ticket] none for a spectator
 * @property {Page} page for the link's `onStory`
 * @property {AbortSignal} signal the game's view has been taken down
 */

/** Resigns the seat that this page plays, if it is in play, and waits for the table to show that. */
let resign = async () => {};

/** Left to the room, a seat in play would be dropped, as if by the owner.
 * @param {Visit} visit
 */
export async function leaveRoom(visit) {
  await resign();
  visit.send({ leave: true });
}

/** @type {(visit: Visit, place: Place) => OpenLink} */
export function linkTo(visit, place) {
  const { ticket, signal } = place;
  const link = isOnDevice(ticket)
    ? hidingCancellation(linkToOwnNode(visit, ticket.token, place))
    : throughRoom(visit, place);
  return ticket ? resigningOnLeave(link, ticket.name, signal) : link;
}

/** A node hears that its game is cancelled a moment before the room says what follows: mostly the same game, made again.
 * @type {(link: OpenLink) => OpenLink}
 */
const hidingCancellation = (link) => (listener) =>
  link({
    ...listener,
    onState: (state) => state.stopped?.code === 'cancelled' || listener.onState(state),
  });

/** @type {(link: OpenLink, fleet: string, signal: AbortSignal) => OpenLink} */
const resigningOnLeave = (link, fleet, signal) => (listener) => {
  let isInPlay = false;
  let hasStopped = false;
  /** Set while a resignation is on its way. @type {(() => void) | undefined} */
  let onOut;

  /** @param {PlayerEvent} event */
  function note({ table }) {
    if (!table) return;
    const own = table.seats?.find((seat) => seat.fleet === fleet);
    isInPlay = table.phase === 'PHASE_PLAYING' && Boolean(!own?.out || own.ghost);
    if (!isInPlay) onOut?.();
  }

  const send = link({
    ...listener,
    onStory(page, events) {
      events.forEach(note);
      listener.onStory(page, events);
    },
    onEvent(event) {
      note(event);
      listener.onEvent(event);
    },
    onState(state) {
      hasStopped = Boolean(state.stopped);
      if (state.up && onOut && isInPlay) send({ resign: true });
      listener.onState(state);
    },
  });
  resign = async () => {
    if (!isInPlay || hasStopped || signal.aborted) return;
    send({ resign: true });
    await new Promise((resolve) => {
      onOut = () => resolve(undefined);
      setTimeout(onOut, RESIGNING_MS);
    });
  };
  return send;
};

/** A kept seat, or a spectator: the node is on the server or in the user's own program, and its events come over the room's own line.
 * @type {(visit: Visit, place: Place) => OpenLink}
 */
const throughRoom =
  (visit, { game, page, signal }) =>
  (listener) => {
    /** @type {'down' | 'asked' | 'begun' | 'up' | 'over'} */
    let state = 'down';

    function ask() {
      if (visit.line !== 'up' || signal.aborted) return;
      state = 'asked';
      visit.send({ follow: game });
    }

    /** @param {PlayerEvent[]} events */
    function tellStory(events) {
      // The node may not have said `joined` yet.
      state = events.length ? 'up' : 'begun';
      if (state === 'begun') return;
      listener.onStory(page, events);
      listener.onState({ up: true });
    }

    visit.listen(({ story, gameEvent, refused }) => {
      // A finished game is told no more, since its seat's node does not last.
      if (state === 'over') return void (gameEvent?.rematchOffered && listener.onEvent(gameEvent));
      if (visit.line !== 'up') {
        state = 'down';
        return listener.onState({ up: false });
      }
      if (state === 'down') ask();
      else if (state === 'asked' && story?.game === game) tellStory(story.events ?? []);
      else if (state === 'begun' && gameEvent) tellStory([gameEvent]);
      else if (state === 'up' && gameEvent) listener.onEvent(gameEvent);
      else if (state === 'asked' && NOT_YET.includes(refused?.code ?? '')) {
        setTimeout(() => state === 'asked' && ask(), FOLLOW_AGAIN_MS);
      }
      const told = story?.events ?? (gameEvent ? [gameEvent] : []);
      if (state === 'up' && told.some(({ gameOver }) => gameOver)) state = 'over';
    }, signal);
    listener.onState({ up: false });
    ask();

    return (command) => void (state === 'up' && visit.send({ play: command }));
  };
