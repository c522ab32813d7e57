// The seats that this page plays: one, or both when two players share the screen.

/** @import { Page, Send } from '../events.js' */
/** @import { Link } from '../shared/socket.js' */
/** @import { PlayerEvent } from './events.js' */
/** @import { Game } from './game.js' */
import { connect } from '../shared/socket.js';
import { fold, gameFrom } from './game.js';

/** @typedef {{send: Send, link: Link, page?: Page, game?: Game}} Seat */

/**
 * @param {(event: PlayerEvent, seat: Seat) => void} onEvent after a live event is folded
 * @param {() => void} onChange
 * @returns {Seat[]} the page's own seat, joined by its partner once that is known
 */
export function takeSeats(onEvent, onChange) {
  /** @type {Seat[]} */
  const seats = [];

  /** @param {string} url */
  function take(url) {
    /** @type {Seat} */
    const seat = {
      link: { up: true },
      send: connect(url, {
        onStory(page, /** @type {PlayerEvent[]} */ events) {
          Object.assign(seat, { page, game: gameFrom(events) });
          if (page.partner && seats.length === 1) take(page.partner);
        },
        onEvent(event) {
          if (event.joined) seat.game = gameFrom([event]);
          else if (seat.game) fold(seat.game, event);
          onEvent(event, seat);
          onChange();
        },
        onLink(link) {
          seat.link = link;
          onChange();
        },
        // The partner comes along to the rematch.
        onGoTo: (next) => seat === seats[0] && location.assign(next),
      }),
    };
    seats.push(seat);
  }

  take(location.href);
  return seats;
}

/** The seat that may move in the position that the page shows.
 * @param {Seat[]} seats
 */
export function mover(seats) {
  const { moves = [], table, gameOver } = seats[0].game ?? {};
  if (gameOver || table?.phase === 'PHASE_OPENING') return undefined;
  return seats.find(({ game, link }) => link.up && game?.turn?.ply === moves.length + 1);
}
