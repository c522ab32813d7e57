// A guest's way back: opening an invitation again leads to the seat that they already have.

import { remembered } from './storage.js';

const GAMES_KEPT = 20;

/** @returns {{game: string, url: string}[]} the latest first */
const seats = () => remembered.get('seats') ?? [];

/** @type {(game: string, url: string) => void} */
export function rememberSeat(game, url) {
  const others = seats().filter((seat) => seat.game !== game);
  remembered.set('seats', [{ game, url }, ...others].slice(0, GAMES_KEPT));
}

/** @param {string} game */
export const seatIn = (game) => seats().find((seat) => seat.game === game)?.url;

/**
 * @param {string} from
 * @param {string} [url] where the seat has gone; nowhere if it is lost
 */
export function moveSeat(from, url) {
  const moved = seats().map((seat) => (seat.url === from ? { ...seat, url } : seat));
  remembered.set(
    'seats',
    moved.filter((seat) => seat.url),
  );
}
