// The seats that this device holds in its room: a node for each ticket, until that game is over.

/** @import { SeatTicket } from '../messages.js' */
/** @import { Page } from '../types.js' */
/** @import { Visit } from '../room/visit.js' */
/** @import { LinkState, OpenLink, Remedy } from '../shared/link.js' */
/** @import { SeatStore } from './seat-store.js' */
import { confirmFirst, openDialog } from '../shared/dialog.js';
import { html } from '../shared/dom.js';
import { rememberedInTab } from '../shared/storage.js';
import { ownNode as t, room as roomWords } from '../shared/words.js';
import { canHoldSeats, createWakeLock } from './ability.js';
import { loadCore } from './core.js';
import { startNode } from './driver.js';
import { seatsOfRoom } from './seat-store.js';

/** By the token of its ticket.
 * @type {Map<string, ReturnType<typeof startNode>>}
 */
const nodes = new Map();

/** @type {(ticket?: SeatTicket) => ticket is SeatTicket & {token: string}} */
export const isOnDevice = (ticket) => Boolean(ticket?.token);

/** Fetches the module before a game needs it, or else has the site keep this member's seats.
 * @param {Visit} visit
 */
async function prepare(visit) {
  if ((await canHoldSeats()) && (await loadCore().catch(() => false))) return;
  const { keepsSeats } = visit.room;
  if (keepsSeats) visit.send({ keepSeat: true });
  openDialog(t('question'), html('p', {}, t(keepsSeats ? 'mustBeKept' : 'cannotPlay')));
}

/** @param {Visit} visit */
export function holdOwnSeats(visit) {
  const keepAwake = createWakeLock();
  /** @type {SeatStore | undefined} */
  let store;
  let isPrepared = false;
  // After a reload the module need not wait for the room's answer. `prepare` meets any failure again.
  if (rememberedInTab.get('ownNode')) Promise.all([canHoldSeats(), loadCore()]).catch(() => {});

  const tickets = () => visit.you.tickets?.filter(isOnDevice) ?? [];
  /** @param {string} token */
  const isListed = (token) => tickets().some((ticket) => ticket.token === token);
  const followNodes = () => keepAwake([...nodes.values()].some((node) => node.isPlaying()));
  // A storage that fails is told of when a seat needs it.
  const claim = () => void store?.claim().catch(() => {});

  visit.listen(({ you, room }) => {
    if (!(you || room) || !visit.isKnown || !visit.you.member) return;
    if (!store) {
      store = seatsOfRoom(visit.room.code);
      claim();
    }
    const keepsOwn = visit.room.members?.some(({ id, kept }) => id === visit.you.member && !kept);
    rememberedInTab.set('ownNode', keepsOwn);
    if (!isPrepared && keepsOwn) {
      isPrepared = true;
      prepare(visit);
    }
    for (const ticket of tickets().filter(({ token }) => !nodes.has(token))) {
      for (const [token, node] of nodes) if (!node.isPlaying() && !isListed(token)) nodes.delete(token);
      const { token } = ticket;
      nodes.set(token, startNode(ticket, store, { isListed: () => isListed(token), onEnd: followNodes }));
      followNodes();
    }
  });
  // Between games, the next one goes to the tab that was looked at last.
  document.addEventListener('visibilitychange', () => !document.hidden && !tickets().length && claim());
}

/** None is automatic: the fleet may be in play on another device, and the site could peek at one that it keeps.
 * @type {(code: string, game: string, visit: Visit) => Remedy[]}
 */
function remediesFor(code, game, { room, send }) {
  if (code === 'otherTab' || code === 'superseded')
    return [{ label: t('playHere'), act: () => location.reload() }];
  const loseSeat = () => send({ lostSeat: game });
  const giveUp = { label: t('giveUp'), act: () => confirmFirst(t('giveUpAsk'), t('giveUp'), loseSeat) };
  if (code === 'fleetLost') return [giveUp];
  if (code !== 'noOwnNode' && code !== 'storageFull') return [];
  if (room.playing?.game !== game || room.playing.phase !== 'PHASE_LOBBY') return [giveUp];

  function moveToSite() {
    send({ keepSeat: true });
    loseSeat();
  }
  const sitOut = { label: roomWords('sitOut'), act: () => send({ ready: false }) };
  return room.keepsSeats ? [{ label: t('keepOnSite'), act: moveToSite }, sitOut] : [sitOut];
}

/** @type {(visit: Visit, token: string, view: {page: Page, signal: AbortSignal}) => OpenLink} */
export function linkToOwnNode(visit, token, view) {
  const node = nodes.get(token);
  return (listener) => {
    /** @param {LinkState} state */
    const onState = (state) =>
      listener.onState({
        ...state,
        remedies: node && state.stopped && remediesFor(state.stopped.code, node.game, visit),
      });
    node?.show({ ...view, listener: { ...listener, onState } });
    return (command) => node?.command(command);
  };
}

/** The transcript that this device's own node has checked, once the game is over.
 * @param {SeatTicket} [ticket]
 */
export const ownTranscript = (ticket) => nodes.get(ticket?.token ?? '')?.transcript();
