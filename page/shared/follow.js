// Keeps the game of this page's seat up to date, and has it drawn. Two who share a screen have a seat each.

/** @import { Joined, PlayerEvent, Table } from '../messages.js' */
/** @import { Page, Send } from '../types.js' */
/** @import { LinkState } from './link.js' */
/** @import { Venue } from './venue.js' */
import { showRefusal } from './announcer.js';
import { oncePerFrame } from './dom.js';
import { isPresent, onPresenceChange } from './presence.js';

/** Nodes report by themselves, mostly in a blink. That they are at it is worth a frame only if it lasts. */
const BLINK_MS = 100;

/** @param {PlayerEvent} event */
const tellsOfReports = ({ table }) => table?.seats?.some(({ activity }) => activity === 'ACTIVITY_REPORTING');

/**
 * @template Game
 * @typedef {object} Seat
 * @property {Send<Game>} send
 * @property {() => any[]} unconfirmed the commands that are still due
 * @property {Venue} venue
 * @property {LinkState} link
 * @property {Page} [page]
 * @property {Game} [game]
 */

/**
 * @template Game
 * @typedef {object} GamePage
 * @property {(events: PlayerEvent[]) => Game} gameFrom from `joined` on
 * @property {(game: Game, event: PlayerEvent) => unknown} fold
 * @property {(event: PlayerEvent, seat: Seat<Game>) => void} hear each live event, and each story's `joined`
 * @property {() => void} draw
 */

/**
 * @template {{joined: Joined, table?: Table}} Game
 * @param {GamePage<Game>} gamePage
 * @param {Venue} venue
 * @returns {{seats: Seat<Game>[], redraw: () => void}} the page's own seat, then its partner once that is known
 */
export function followSeats({ gameFrom, fold, hear, draw }, venue) {
  /** @type {Seat<Game>[]} */
  const seats = [];
  let blink = 0;

  const redraw = oncePerFrame(() => {
    clearTimeout(blink);
    blink = 0;
    if (venue.signal?.aborted) return;
    const { link, game } = seats.find((seat) => !seat.link.up) ?? seats[0];
    venue.drawLink(link, game?.table);
    draw();
    const main = venue.parent.querySelector('main');
    if (main) main.inert = Boolean(link.stopped) && game?.table?.phase !== 'PHASE_CLOSED';
  });

  /** @param {string} [partner] */
  function follow(partner) {
    /** @type {{command: object, isDue: (game: Game) => unknown}[]} */
    let pending = [];
    /** @type {Seat<Game>} */
    const seat = {
      venue,
      link: { up: true },
      unconfirmed: () => pending.map(({ command }) => command),
      send(command, isDue) {
        const same = JSON.stringify(command);
        const others = pending.filter((each) => JSON.stringify(each.command) !== same);
        if (isDue) pending = [...others, { command, isDue }];
        if (seat.link.up) transmit(command);
        redraw();
      },
    };
    seats.push(seat);

    /** @type {(game: Game, event: PlayerEvent) => void} */
    function update(game, event) {
      seat.game = game;
      pending = event.refused ? [] : pending.filter(({ isDue }) => isDue(game));
      if (event.refused) showRefusal(event.refused);
      hear(event, seat);
      if (tellsOfReports(event)) blink ||= setTimeout(redraw, BLINK_MS);
      else redraw();
    }

    function tellPresence() {
      if (seat.page?.isSeat) seat.send({ present: isPresent() });
    }
    onPresenceChange(tellPresence, venue.signal);

    const transmit = venue.openLink(
      {
        onStory(page, events) {
          const game = gameFrom(events);
          seat.page = page;
          if (page.isSeat && page.partner && seats.length === 1) follow(page.partner);
          update(game, events[0]);
        },
        onEvent(event) {
          if (event.joined) return update(gameFrom([event]), event);
          if (!seat.game) return;
          fold(seat.game, event);
          update(seat.game, event);
        },
        onState(state) {
          seat.link = state;
          if (state.up) {
            tellPresence();
            for (const { command } of pending) transmit(command);
          }
          redraw();
        },
      },
      partner,
    );
  }

  follow();
  return { seats, redraw };
}
