// Who is at the table and whom it waits for, with resigning and the creator's controls.

/** @import { TableSeat } from '../messages.js' */
/** @import { Game } from './game.js' */
/** @import { Session } from './stage.js' */
import { confirmFirst, openDialog } from '../shared/dialog.js';
import { button, html, panel, set, setHidden, setText, showList } from '../shared/dom.js';
import { fleetLabel, seatColour } from '../shared/flags.js';
import { icon, iconButton } from '../shared/icons.js';
import { createSeatState, holdsUpEnd, skipFor } from '../shared/seat-state.js';
import { battleship as t, common } from '../shared/words.js';
import { whenChanged } from './changes.js';
import { isWreck, ranking, stillFires, tableSeat } from './game.js';
import { shipName, shipPicture } from './ships.js';
import { weaponName, wordOf } from './weapons.js';

/** The fleet may come back while the question is open.
 * @type {(fleet: string, session: Session) => void}
 */
function endWithout(fleet, session) {
  const isDue = (/** @type {Game} */ game) => holdsUpEnd(tableSeat(game, fleet));
  const drop = () => isDue(session.game) && session.send({ drop: fleet }, isDue);
  confirmFirst(t('endWithoutAsk', { fleet }), t('endWithout', { fleet }), drop);
}

/** @type {(fleet: string, session: Session) => void} */
function manage(fleet, session) {
  const seat = tableSeat(session.game, fleet);
  if (holdsUpEnd(seat)) return endWithout(fleet, session);
  const skipName = skipFor(seat, session.game.joined.waves);
  const skip = () => {
    const { round } = session.game;
    dialog.close();
    session.send(
      { skip: fleet },
      (game) => game.round === round && /AIMING|REPORTING/.test(tableSeat(game, fleet)?.activity ?? ''),
    );
  };
  const drop = () => {
    dialog.close();
    session.send({ drop: fleet }, (game) => !game.over && stillFires(tableSeat(game, fleet)));
  };
  const dialog = openDialog(
    t('manage', { fleet }),
    html('p', {}, t('manageHint')),
    html(
      'div',
      { class: 'row end' },
      skipName && button('', skip, t(skipName)),
      button('primary', drop, t('drop')),
    ),
  );
}

/** Under party rules everybody knows which ships a fleet has left. A spectator has room for their pictures.
 * @type {(game: Game, seat: number, fleet: string) => HTMLElement}
 */
function fleetShips(game, seat, fleet) {
  const ships = (game.joined.ships ?? []).map((each) => ({ ...each, sunk: isWreck(game, fleet, each.ship) }));
  const afloat = ships.flatMap(({ ship, sunk }) => (sunk ? [] : shipName(ship)));
  const label = t('shipsAfloat', { ships: afloat });
  return html(
    'span',
    {
      class: 'fleet-ships tinted',
      role: 'img',
      'aria-label': label,
      title: label,
      '--tint': seatColour(seat),
    },
    ...ships.map(({ ship, length, sunk }) =>
      html(
        'span',
        { class: sunk && 'gone' },
        game.joined.seat ? html('i', { '--length': length }) : shipPicture(ship, length),
      ),
    ),
  );
}

/** @typedef {Pick<TableSeat, 'seat' | 'fleet' | 'bot' | 'out' | 'ghost'> & {you: boolean, managed?: boolean}} Row */

/** What changes every round is drawn apart, which keeps the focus on the row's button.
 * @param {Row} row
 * @param {Session} session
 */
function createRow(row, session) {
  const { seat, fleet, out, ghost, managed } = row;
  const remains = html(
    'span',
    { class: 'remains' },
    ghost && html('span', { class: 'tag ghostly' }, icon('ghost'), t('ghost')),
  );
  const state = createSeatState();
  const ships = html('span', { class: 'remains-of' });
  const drawShips = whenChanged(() => ships.replaceChildren(fleetShips(session.game, seat, fleet)));
  const [arms, points, bar] = [
    html('span', { class: 'arms' }),
    html('b', { class: 'public' }),
    html('i', { class: 'bar' }),
  ];
  const isStorm = Boolean(session.game.joined.waves);
  remains.append(ships, arms);
  const element = html(
    'li',
    { class: out && !ghost ? 'seat gone' : 'seat' },
    fleetLabel(row),
    isStorm && points,
    remains,
    html('span', { class: 'doing' }, state.element),
    managed && iconButton('more', t('manage', { fleet }), () => manage(fleet, session)),
    isStorm && bar,
  );
  return {
    element,
    /** @param {TableSeat} latest */
    draw(latest) {
      const { joined, wrecks } = session.game;
      if (joined.party && !out && !ghost) drawShips(wrecks.filter((each) => each.fleet === fleet));
      showList(arms, latest.weapons ?? [], (weapon) =>
        html(
          'span',
          { role: 'img', 'aria-label': weaponName(weapon), title: weaponName(weapon) },
          icon(wordOf(weapon)),
        ),
      );
      state.draw(latest);
      element.classList.toggle('fogged', Boolean(latest.inFog));
    },
    /** In a storm the rows race: each slides from its seat's place to that of its public score. */
    race: whenChanged(
      (/** @type {{score: number, place: number, share: number}} */ { score, place, share }) => {
        setText(points, String(score));
        element.style.transform = `translateY(${100 * (place + 1 - seat)}%)`;
        element.classList.toggle('leading', share === 1);
        set(bar, { '--share': share, '--tint': seatColour(seat) });
      },
    ),
  };
}

/** @param {Session} session */
export function createRoster(session) {
  const { send } = session;
  const list = html('ol', { class: session.game.joined.waves ? 'seats roster racing' : 'seats roster' });
  const pause = button('quiet', () => {
    const wanted = !session.game.table?.paused;
    send({ pause: wanted }, ({ table, over }) => !over && Boolean(table?.paused) !== wanted);
  });
  const resign = button(
    'quiet',
    () =>
      confirmFirst(common('resignAsk'), common('resign'), () =>
        send({ resign: true }, (game) => stillFires(game) && !game.over),
      ),
    common('resign'),
  );
  /** @type {Map<number, ReturnType<typeof createRow>>} */
  const drawn = new Map();

  return {
    element: panel(
      '',
      t(session.game.joined.waves ? 'publicScores' : 'table'),
      list,
      html('div', { class: 'row spread' }, pause, resign),
    ),
    draw() {
      const { page, game } = session;
      const { table, joined } = game;
      const steering = session.venue.steers();
      const playing = table?.phase === 'PHASE_PLAYING';
      const seats = table?.seats ?? [];
      const rows = seats.map(({ seat, fleet, bot, out, ghost }) => {
        const you = seat === joined.seat;
        return {
          seat,
          fleet,
          bot,
          out,
          ghost,
          you,
          managed: steering && !page.local && playing && !you && stillFires({ out, ghost }),
        };
      });
      list.classList.toggle(
        'steered',
        rows.some(({ managed }) => managed),
      );
      showList(list, rows, (row) => {
        const made = createRow(row, session);
        drawn.set(row.seat, made);
        return made.element;
      });
      for (const each of seats) drawn.get(each.seat)?.draw(each);
      (joined.waves ? ranking(game) : []).forEach(({ seat, points }, place, [best]) =>
        drawn.get(seat)?.race({ score: points, place, share: points / (best.points || 1) }),
      );

      setText(pause, common(table?.paused ? 'resume' : 'pause'));
      const timed = !page.local || joined.turnSeconds || game.ghost;
      setHidden(pause, !steering || !playing || !timed);
      setHidden(resign, !joined.fleet || !stillFires(game) || !playing);
    },
  };
}
