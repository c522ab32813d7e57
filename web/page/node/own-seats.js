// The seats that this device holds in its room: a node for each ticket, until that game is over.

/** @import { Page } from '../events.js' */
/** @import { RoomRequest, SeatTicket } from '../rooms.js' */
/** @import { Visit } from '../room/visit.js' */
/** @import { LinkState, OpenLink } from '../shared/link.js' */
/** @import { SeatStore } from './seat-store.js' */
import { openDialog } from '../shared/dialog.js';
import { html } from '../shared/dom.js';
import { rememberedInTab } from '../shared/storage.js';
import { ownNode as t } from '../shared/words.js';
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

/** Giving up is never automatic, since the fleet may be in play on another device.
 * @type {(code: string | undefined, game: string, send: (request: RoomRequest) => void) => LinkState['remedy']}
 */
function remedyFor(code, game, send) {
  if (code === 'otherTab' || code === 'superseded')
    return { label: t('playHere'), act: () => location.reload() };
  if (code === 'fleetLost' || code === 'noOwnNode')
    return { label: t('giveUp'), act: () => send({ lostSeat: game }) };
  return undefined;
}

/** @type {(visit: Visit, token: string, view: {page: Page, signal: AbortSignal}) => OpenLink} */
export function linkToOwnNode(visit, token, view) {
  const node = nodes.get(token);
  return (_, listener) => {
    /** @param {LinkState} state */
    const onState = (state) =>
      listener.onState({ ...state, remedy: node && remedyFor(state.stopped?.code, node.game, visit.send) });
    node?.show({ ...view, listener: { ...listener, onState } });
    return (command) => node?.command(command);
  };
}

/** The transcript that this device's own node has checked, once the game is over.
 * @param {SeatTicket} [ticket]
 */
export const ownTranscript = (ticket) => nodes.get(ticket?.token ?? '')?.transcript();
