// The seats of a game that has not started.

/** @import { TableSeat } from '../messages.js' */
import { html, showList } from './dom.js';
import { fleetLabel } from './flags.js';
import { seatState } from './seat-state.js';
import { common as t } from './words.js';

/** @typedef {TableSeat & {you: boolean, removable: boolean}} TakenSeat */

/** `seats` has a place for each player, which is empty while that seat is free.
 * @type {(list: Element, seats: (TakenSeat | undefined)[], removeButton: (fleet: string) => Node) => void}
 */
export function showSeats(list, seats, removeButton) {
  const rows = seats.map((taken, index) => {
    if (!taken) return index;
    const { seat, fleet, bot, you, removable } = taken;
    return { seat, fleet, bot, you, removable };
  });
  showList(list, rows, (row) =>
    typeof row === 'number'
      ? html('li', { class: 'seat empty' }, t('emptySeat'))
      : html(
          'li',
          { class: 'seat' },
          fleetLabel(row),
          html('span'),
          row.removable && removeButton(row.fleet),
        ),
  );
  // Drawing the state apart keeps the focus, and a press that has begun, on the row's button.
  seats.forEach((taken, index) => {
    if (!taken) return;
    const [shown, state] = [list.children[index].children[1], seatState(taken)];
    if (!shown.isEqualNode(state)) shown.replaceWith(state);
  });
}
