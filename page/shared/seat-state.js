// What a seat is doing, as its node tells it.

/** @import { TableSeat } from '../messages.js' */
import { html } from './dom.js';
import { changeIcon, icon } from './icons.js';
import { asKey } from './language.js';
import { common as t } from './words.js';

const DONE = ['ACTIVITY_READY', 'ACTIVITY_FIRED'];

/** @typedef {{kind?: string, symbol?: 'check' | 'aim' | 'fog', text: string}} State */

/** @type {(seat: TableSeat) => State} */
function stateOf({ activity = 'ACTIVITY_WAITING', forfeit, offline, away, inFog }) {
  if (activity === 'ACTIVITY_OUT') return { text: t(forfeit ? 'forfeited' : 'sunk') };
  if (inFog) return { kind: 'fog', symbol: 'fog', text: t('inFog') };
  const done = DONE.includes(activity);
  const text = t(asKey(activity));
  if (offline || away) {
    const absence = t(offline ? 'offline' : 'away');
    return { kind: 'offline', text: done ? `${text}, ${absence}` : absence };
  }
  if (done) return { kind: 'ready', symbol: 'check', text };
  return activity === 'ACTIVITY_AIMING' ? { kind: 'aiming', symbol: 'aim', text } : { text };
}

/** It changes in place, since every seat's does so twice in a round. */
export function createSeatState() {
  const [picture, words] = [icon('check'), new Text()];
  const element = html('span', {}, words);
  return {
    element,
    /** @param {TableSeat} seat */
    draw(seat) {
      const { kind = '', symbol, text } = stateOf(seat);
      if (words.data === text) return;
      words.data = text;
      element.className = `state ${kind}`;
      if (!symbol) return picture.remove();
      changeIcon(picture, symbol);
      if (!picture.parentNode) element.prepend(picture);
    },
  };
}

/** @param {TableSeat} seat */
export function seatState(seat) {
  const { element, draw } = createSeatState();
  draw(seat);
  return element;
}

/** What Skip would be called, if it helps. A round needs the reports of every fleet afloat, unless that is in a storm's fog.
 * @type {(seat: TableSeat | undefined, isStorm: unknown) => 'skip' | 'skipIntoFog' | undefined}
 */
export function skipFor(seat, isStorm) {
  if (!seat || seat.inFog) return undefined;
  const isMissing = !seat.ghost && (seat.offline || seat.activity === 'ACTIVITY_REPORTING');
  return !isMissing ? 'skip' : isStorm ? 'skipIntoFog' : undefined;
}

/** Only the end waits for a fleet in fog.
 * @param {TableSeat} [seat]
 */
export const holdsUpEnd = (seat) => Boolean(seat?.inFog && seat.awaited);
