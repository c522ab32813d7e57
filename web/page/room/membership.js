// The rooms that this browser is in. Its tabs share a room's token, and so are one member.

import { remembered } from '../shared/storage.js';

const KEPT = 50;
const TOKEN_BYTES = 24;

/**
 * @typedef {object} Membership
 * @property {string} path `/r/CODE`, or `/tv/CODE` for a screen that has opened its room
 * @property {string} token
 * @property {string} [name] once the room has taken the token for a member's
 * @property {number} [date] of the last visit, in milliseconds since the epoch
 */

/** @returns {Membership[]} the latest first */
export const memberships = () => remembered.get('rooms') ?? [];

/** @param {string} path */
export const membershipOf = (path) => memberships().find((each) => each.path === path);

/** @param {string} path */
const allBut = (path) => memberships().filter((each) => each.path !== path);

/** @param {Membership} membership */
export const remember = (membership) =>
  remembered.set('rooms', [{ ...membership, date: Date.now() }, ...allBut(membership.path)].slice(0, KEPT));

/** @param {string} path */
export const forget = (path) => remembered.set('rooms', allBut(path));

export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');

/** Takes the token that a link has brought, and strips it, so that the address is safe to share.
 * @param {string} path
 */
export function adoptTokenOfLink(path) {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return membershipOf(path)?.token;
  history.replaceState(null, '', location.pathname);
  remember({ path, token });
  return token;
}

/** A browser that stores nothing would lose the token on its way to the room's page.
 * @param {Membership} membership
 */
export const pathWithToken = ({ path, token }) =>
  membershipOf(path)?.token === token ? path : `${path}#token=${token}`;
