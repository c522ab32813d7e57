// Before the game: the seats, the invitation and the host's controls.

/** @import { Joined, Page, Send, Table, TableSeat } from '../events.js' */
import { confirmFirst } from './dialog.js';
import { button, html, panel, showList } from './dom.js';
import { fleetLabel } from './flags.js';
import { icon, iconButton } from './icons.js';
import { invitationCard } from './invitation.js';
import { common as t } from './words.js';

const LEVELS = /** @type {const} */ (['easy', 'medium', 'hard']);

/** @param {Send} send */
function botAdder(send) {
  const options = LEVELS.map((value) => html('option', { value, selected: value === 'medium' }, t(value)));
  const level = html('select', { 'aria-label': t('botLevel') }, ...options);
  return html(
    'div',
    { class: 'row' },
    level,
    button('grow', () => send({ addBot: level.value }), t('addBot')),
  );
}

/** @type {(seat: TableSeat & {you: boolean, freeable: boolean}, send: Send) => HTMLElement} */
function takenSeat(seat, send) {
  const state = seat.offline ? 'offline' : seat.ready ? 'ready' : 'notReady';
  return html(
    'li',
    { class: 'seat' },
    fleetLabel(seat),
    html('span', { class: `state ${state}` }, state === 'ready' && icon('check'), t(state)),
    seat.freeable && iconButton('close', t('free', { fleet: seat.fleet }), () => send({ free: seat.fleet })),
  );
}

/** @type {(href: string, kind?: string) => HTMLElement} */
export const screenLink = (href, kind = '') =>
  html('a', { class: `button ${kind}`, href, target: '_blank' }, icon('screen'), t('bigScreen'));

/** @param {Send} send */
export function createLobby(send) {
  const seats = html('ol', { class: 'seats' });
  const adder = botAdder(send);
  const guestNote = html('p', { class: 'note' }, t('guestNote'));
  const code = html('p', { class: 'note' });
  const leave = button(
    'quiet',
    () => confirmFirst(t('leaveAsk'), t('leave'), () => send({ resign: true })),
    t('leave'),
  );
  const invitation = html('div');
  const element = html(
    'div',
    { class: 'lobby stack' },
    invitation,
    panel('', t('seats'), adder, seats, guestNote, html('div', { class: 'row spread' }, code, leave)),
  );

  /** @type {(page: Page, joined: Joined, table?: Table) => void} */
  function draw(page, joined, table) {
    const taken = table?.seats ?? [];
    const full = taken.length >= joined.settings.players;
    const rows = Array.from({ length: joined.settings.players }, (_, index) => {
      const seat = taken.find((each) => each.seat === index + 1);
      const you = seat?.seat === joined.seat;
      return seat ? { ...seat, you, freeable: Boolean(joined.creator) && !page.local && !you } : index;
    });
    showList(seats, rows, (row) =>
      typeof row === 'number' ? html('li', { class: 'seat empty' }, t('emptySeat')) : takenSeat(row, send),
    );
    showList(invitation, page.invitation ? [page.invitation] : [], (each) =>
      panel('invitation', t('invite'), invitationCard(each, page.screen && screenLink(page.screen))),
    );
    invitation.hidden = !page.invitation || (full && page.role !== 'host');
    adder.hidden = page.role !== 'host' || full;
    guestNote.hidden = page.role !== 'guest';
    leave.hidden = page.role === 'screen';
    code.textContent = t('gameCode', { game: joined.game });
  }

  return { element, draw };
}
