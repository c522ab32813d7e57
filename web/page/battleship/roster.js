// Who is at the table and whom it waits for, with resigning and the creator's controls.

/** @import { Session } from './stage.js' */
import { confirmFirst, openDialog } from '../shared/dialog.js';
import { button, html, panel, setText, showList } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { iconButton } from '../shared/icons.js';
import { screenLink } from '../shared/lobby.js';
import { seatState } from '../shared/seat-state.js';
import { battleship as t, common } from '../shared/words.js';
import { tableSeat } from './game.js';

/** @type {(fleet: string, session: Session) => void} */
function manage(fleet, session) {
  const skip = () => {
    const { round } = session.game;
    dialog.close();
    session.send(
      { skip: fleet },
      (game) => game.round === round && tableSeat(game, fleet)?.activity === 'ACTIVITY_AIMING',
    );
  };
  const drop = () => {
    dialog.close();
    session.send({ drop: fleet }, (game) => !game.over && !tableSeat(game, fleet)?.out);
  };
  const dialog = openDialog(
    t('manage', { fleet }),
    html('p', {}, t('manageHint')),
    html('div', { class: 'row end' }, button('', skip, t('skip')), button('primary', drop, t('drop'))),
  );
}

/** @param {Session} session */
export function createRoster(session) {
  const { send } = session;
  const list = html('ol', { class: 'seats roster' });
  const pause = button('quiet', () => {
    const wanted = !session.game.table?.paused;
    send({ pause: wanted }, ({ table, over }) => !over && Boolean(table?.paused) !== wanted);
  });
  const resign = button(
    'quiet',
    () =>
      confirmFirst(common('resignAsk'), common('resign'), () =>
        send({ resign: true }, ({ out, over }) => !out && !over),
      ),
    common('resign'),
  );
  const screen = html('span');

  return {
    element: panel('', t('table'), list, html('div', { class: 'row spread' }, pause, screen, resign)),
    draw() {
      const {
        page,
        game: { table, joined, out },
      } = session;
      const steering = session.venue.steers(joined, table);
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
          managed: steering && !page.local && playing && !you && !out,
        };
      });
      showList(list, rows, (row) =>
        html(
          'li',
          { class: row.out ? 'seat gone' : 'seat' },
          fleetLabel(row),
          html('span'),
          row.managed &&
            iconButton('more', t('manage', { fleet: row.fleet }), () => manage(row.fleet, session)),
        ),
      );
      // The state changes twice a round; drawing it apart keeps the focus on the row's button.
      seats.forEach((seat, index) => showList(list.children[index].children[1], [seat], seatState));

      setText(pause, common(table?.paused ? 'resume' : 'pause'));
      const timed = !page.local || joined.settings.battleship?.turnSeconds;
      pause.hidden = !steering || !playing || !timed;
      resign.hidden = !joined.fleet || out || !playing;
      showList(screen, page.screen && page.role === 'host' ? [page.screen] : [], (href) =>
        screenLink(href, 'quiet'),
      );
    },
  };
}
