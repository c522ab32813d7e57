// Before the game: the seats, the invitation and the host's controls.

/** @import { Joined, Table, TableSeat } from '../messages.js' */
/** @import { Page, Send } from '../types.js' */
import { siteUrl } from './address.js';
import { confirmFirst } from './dialog.js';
import { button, html, panel, showList } from './dom.js';
import { botAdder } from './fields.js';
import { icon, iconButton } from './icons.js';
import { invitationCard } from './invitation.js';
import { showSeats } from './seat-list.js';
import { steers } from './seat-state.js';
import { common as t } from './words.js';

/** @type {(game: {table?: Table}) => TableSeat[]} none once the game has begun */
const lobbySeats = ({ table }) => (table?.phase === 'PHASE_LOBBY' && table.seats) || [];

/** @type {(fleet: string, send: Send) => HTMLElement} */
function freeButton(fleet, send) {
  const free = () => send({ free: fleet }, (game) => lobbySeats(game).some((seat) => seat.fleet === fleet));
  return iconButton('close', t('free', { fleet }), free);
}

/** @type {(path: string, kind?: string) => HTMLElement} */
export const screenLink = (path, kind = '') =>
  html(
    'a',
    { class: `button ${kind}`, href: siteUrl(path), target: '_blank' },
    icon('screen'),
    t('bigScreen'),
  );

/** @param {Send} send */
export function createLobby(send) {
  const seats = html('ol', { class: 'seats' });
  /** @type {TableSeat[]} */
  let taken = [];
  const adder = botAdder((level) => {
    const before = taken.length;
    send({ addBot: level }, (game) => lobbySeats(game).length === before);
  });
  const guestNote = html('p', { class: 'note' }, t('guestNote'));
  const code = html('p', { class: 'note' });
  const leave = button(
    'quiet',
    () =>
      confirmFirst(t('leaveAsk'), t('leave'), () =>
        send({ resign: true }, (game) => lobbySeats(game).length),
      ),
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
    taken = table?.seats ?? [];
    const full = taken.length >= joined.settings.players;
    const rows = Array.from({ length: joined.settings.players }, (_, index) => {
      const seat = taken.find((each) => each.seat === index + 1);
      const you = seat?.seat === joined.seat;
      return seat && { ...seat, you, removable: steers(joined, table) && !page.local && !you };
    });
    showSeats(seats, rows, (fleet) => freeButton(fleet, send));
    showList(invitation, page.invitation ? [page.invitation] : [], (each) =>
      panel('invitation', t('invite'), invitationCard(each, page.screen && screenLink(page.screen))),
    );
    invitation.hidden = !page.invitation || (full && page.role !== 'host');
    adder.hidden = page.role !== 'host' || full;
    guestNote.hidden = page.role !== 'guest' || Boolean(joined.settings.curuk);
    leave.hidden = page.role === 'screen';
    code.textContent = t('gameCode', { game: joined.game });
  }

  return { element, draw };
}
