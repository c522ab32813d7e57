// Beside the board before a room's game starts: who plays, and who is ready.

/** @import { Table } from '../messages.js' */
/** @import { Lobby } from '../shared/venue.js' */
/** @import { Page } from '../types.js' */
/** @import { Visit } from './visit.js' */
import { confirmFirst } from '../shared/dialog.js';
import { button, coalesced, html, panel } from '../shared/dom.js';
import { botAdder } from '../shared/fields.js';
import { iconButton } from '../shared/icons.js';
import { showSeats } from '../shared/seat-list.js';
import { common, room as t } from '../shared/words.js';
import { createInvitation } from './invitation.js';
import { createOptions } from './options.js';
import { abandonButton, askToDrop, createStartButton } from './steering.js';

/** @type {(visit: Visit, page: Page, signal: AbortSignal) => Lobby} */
export function createGameLobby(visit, page, signal) {
  const seats = html('ol', { class: 'seats' });
  const invitation = createInvitation(visit);
  const options = createOptions(visit);
  const start = createStartButton(visit);
  const adder = botAdder((level) => visit.send({ addBot: level }));
  const abandon = abandonButton(visit);
  const leaving = visit.room.private ? common('leave') : t('sitOut');
  const sitOut = button(
    'quiet',
    () => confirmFirst(common('leaveAsk'), leaving, () => visit.send({ ready: false })),
    leaving,
  );
  // A bare seat has no invitation, and others find its game by this.
  const code =
    visit.room.private &&
    !page.local &&
    html('p', { class: 'note' }, common('gameCode', { game: visit.room.playing?.game }));
  const element = html(
    'div',
    { class: 'lobby stack' },
    invitation.element,
    panel(
      '',
      common('seats'),
      seats,
      adder,
      start.element,
      html('div', { class: 'row spread' }, code, sitOut, abandon),
    ),
    options.element,
  );
  /** @type {Table | undefined} */
  let table;

  /** @param {string} name */
  const dropButton = (name) =>
    iconButton('close', t('startWithout', { name }), () => askToDrop(visit, name, t('drop')));

  function draw() {
    const { you, room } = visit;
    const { playing } = room;
    const seated = table?.seats ?? [];
    const coming = (playing?.seats ?? []).filter(({ fleet }) => !seated.some((seat) => seat.fleet === fleet));
    const taken = [
      ...seated,
      ...coming.map(({ fleet }, index) => ({ fleet, seat: seated.length + index + 1 })),
    ];
    const rows = Array.from({ length: playing?.settings.players ?? 0 }, (_, index) => {
      const isYou = taken[index]?.fleet === you.name;
      return (
        taken[index] && {
          ...taken[index],
          you: isYou,
          removable: Boolean(you.owner) && !isYou && !page.local,
        }
      );
    });
    showSeats(seats, rows, dropButton);
    // A game with open seats still needs its players.
    if (playing?.open) for (const part of [invitation, options]) part.draw();
    start.draw();
    start.element.hidden ||= !playing?.open;
    invitation.element.hidden = !playing?.open;
    adder.hidden = options.element.hidden = !playing?.open || !you.owner;
    abandon.hidden = !you.owner || Boolean(room.private);
  }
  visit.listen(coalesced(draw), signal);

  return {
    element,
    draw(latest) {
      table = latest;
      draw();
    },
  };
}
