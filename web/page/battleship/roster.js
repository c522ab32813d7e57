// Who is at the table and whom it waits for, with resigning and the creator's controls.

/** @import { Page, Send, TableSeat } from '../events.js' */
/** @import { Game } from './game.js' */
import { confirmFirst, openDialog } from '../shared/dialog.js';
import { button, html, panel, setText, showList } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { icon, iconButton } from '../shared/icons.js';
import { screenLink } from '../shared/lobby.js';
import { battleship as t, common } from '../shared/words.js';

/** @type {(fleet: string, send: Send) => void} */
function manage(fleet, send) {
  const order = (/** @type {object} */ command) => () => {
    dialog.close();
    send(command);
  };
  const dialog = openDialog(
    t('manage', { fleet }),
    html('p', {}, t('manageHint')),
    html(
      'div',
      { class: 'row end' },
      button('', order({ skip: fleet }), t('skip')),
      button('primary', order({ drop: fleet }), t('drop')),
    ),
  );
}

/** @param {TableSeat} seat */
function stateOf({ out, forfeit, offline, awaited }) {
  if (out) return html('span', { class: 'state' }, t(forfeit ? 'forfeited' : 'sunk'));
  if (offline) return html('span', { class: 'state offline' }, common('offline'));
  if (awaited) return html('span', { class: 'state aiming' }, icon('aim'), t('aiming'));
  return html('span', { class: 'state ready' }, icon('check'), t('fired'));
}

/** @param {Send} send */
export function createRoster(send) {
  let paused = false;
  const list = html('ol', { class: 'seats roster' });
  const pause = button('quiet', () => send({ pause: !paused }));
  const resign = button(
    'quiet',
    () => confirmFirst(common('resignAsk'), common('resign'), () => send({ resign: true })),
    common('resign'),
  );
  const screen = html('span');

  return {
    element: panel('', t('table'), list, html('div', { class: 'row spread' }, pause, screen, resign)),
    /** @type {(game: Game, page: Page) => void} */
    draw({ table, joined, out }, page) {
      const playing = table?.phase === 'PHASE_PLAYING';
      const seats = table?.seats ?? [];
      const rows = seats.map(({ seat, fleet, bot, out }) => {
        const you = seat === joined.seat;
        return {
          seat,
          fleet,
          bot,
          out,
          you,
          managed: joined.creator && !page.local && playing && !you && !out,
        };
      });
      showList(list, rows, (row) =>
        html(
          'li',
          { class: row.out ? 'seat gone' : 'seat' },
          fleetLabel(row),
          html('span'),
          row.managed && iconButton('more', t('manage', { fleet: row.fleet }), () => manage(row.fleet, send)),
        ),
      );
      // The state changes twice a round; drawing it apart keeps the focus on the row's button.
      seats.forEach((seat, index) => showList(list.children[index].children[1], [seat], stateOf));

      paused = Boolean(table?.paused);
      setText(pause, common(paused ? 'resume' : 'pause'));
      const timed = !page.local || joined.settings.battleship?.turnSeconds;
      pause.hidden = !joined.creator || !playing || !timed;
      resign.hidden = !joined.fleet || out || !playing;
      showList(screen, page.screen && page.role === 'host' ? [page.screen] : [], (href) =>
        screenLink(href, 'quiet'),
      );
    },
  };
}
