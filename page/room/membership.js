// The rooms that this browser is in. Its tabs share a room's token, and so are one member.

import { siteUrl } from '../shared/address.js';
import { remembered } from '../shared/storage.js';

/** Each game against bots takes one, and each mistyped code, while a room may last for 400 days. */
const KEPT = 2000;
const TOKEN_BYTES = 24;

/** @typedef {{linkKey: string, token: string}} Move `token` is the one that the link gives the place to */

/**
 * @typedef {object} Membership
 * @property {string} path `/r/CODE`, or `/tv/CODE` for a screen that has opened its room
 * @property {string} token
 * @property {string} [name] once the room has taken the token for a member's
 * @property {string} [title] the room's, at the last visit
 * @property {Move} [moving] an own link that has been sent, and that the room has yet to take or refuse
 * @property {number} [date] of the last visit, in milliseconds since the epoch
 */

/** A guest's seat at a host is a place in a room under that game's code, with the token of its address.
 * @returns {Membership[]}
 */
const fromSeats = () =>
  /** @type {{game: string, url: string}[]} */ (remembered.get('seats') ?? []).map(({ game, url }) => ({
    path: `/r/${game}`,
    token: url.replace('/seat/', ''),
  }));

/** @returns {Membership[]} the latest first */
export const memberships = () => [...(remembered.get('rooms') ?? []), ...fromSeats()];

/** A browser that stores nothing still keeps the state of a tab's history, also through a reload.
 * @returns {Membership | undefined}
 */
const unstored = () => history.state?.membership;

/** @param {string} path */
export const membershipOf = (path) => [unstored(), ...memberships()].find((each) => each?.path === path);

/** @param {string} path */
const allBut = (path) => memberships().filter((each) => each.path !== path);

/** @param {Membership} membership */
export function remember(membership) {
  const all = [{ ...membership, date: Date.now() }, ...allBut(membership.path)];
  const isStored = remembered.set('rooms', all.slice(0, KEPT));
  if (isStored && fromSeats().length) remembered.set('seats', []);
  if (!isStored || unstored()) history.replaceState(isStored ? null : { membership }, '');
}

/** Leaves alone a token that another tab has put in its place, with an own link.
 * @param {Membership} membership
 */
export function renew(membership) {
  const stored = membershipOf(membership.path);
  if (!stored || stored.token === membership.token) remember({ ...membership, moving: stored?.moving });
}

/** @type {(path: string, moving: Move | undefined) => void} */
export function rememberMove(path, moving) {
  const stored = membershipOf(path);
  if (stored) remember({ ...stored, moving });
}

/** @param {string} path */
export const forget = (path) => remembered.set('rooms', allBut(path));

export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');

/** Goes to the page of the membership that was remembered last.
 * @param {string} path
 */
export function goToRoom(path) {
  if (!unstored()) return location.assign(siteUrl(path));
  history.replaceState(history.state, '', siteUrl(path));
  location.reload();
}
