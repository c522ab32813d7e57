// A guest's way back: opening the invitation again leads to the seat that they already have.

import { remembered } from './storage.js';

/** @type {(game: string, url: string) => void} */
export const rememberSeat = (game, url) => remembered.set('seat', { game, url });

/** @type {(game: string) => string | undefined} */
export function seatIn(game) {
  const seat = remembered.get('seat');
  return seat?.game === game ? seat.url : undefined;
}

/** @param {string} [url] where the seat on this page has gone; nowhere if it is lost */
export function moveSeat(url) {
  const seat = remembered.get('seat');
  if (seat?.url.endsWith(location.pathname)) remembered.set('seat', url && { ...seat, url });
}
