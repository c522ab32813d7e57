// What a seat is doing, as its node tells it.

/** @import { Joined, Table, TableSeat } from '../events.js' */
import { html } from './dom.js';
import { icon } from './icons.js';
import { asKey } from './language.js';
import { common as t } from './words.js';

const DONE = ['ACTIVITY_READY', 'ACTIVITY_FIRED'];

/** @param {TableSeat} seat */
export function seatState({ activity = 'ACTIVITY_WAITING', forfeit, offline, away }) {
  if (activity === 'ACTIVITY_OUT') return html('span', { class: 'state' }, t(forfeit ? 'forfeited' : 'sunk'));
  const done = DONE.includes(activity);
  const doing = t(asKey(activity));
  if (offline || away) {
    const absence = t(offline ? 'offline' : 'away');
    return html('span', { class: 'state offline' }, done ? `${doing}, ${absence}` : absence);
  }
  if (done) return html('span', { class: 'state ready' }, icon('check'), doing);
  const aiming = activity === 'ACTIVITY_AIMING';
  return html('span', { class: aiming ? 'state aiming' : 'state' }, aiming && icon('aim'), doing);
}

/** Whether this seat may pause, skip, drop and free. Those powers can pass from the creator to another.
 * @type {(joined: Joined, table?: Table) => boolean}
 */
export const steers = ({ fleet }, table) => Boolean(fleet) && table?.steering === fleet;
