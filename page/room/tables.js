// The games that are under way at once: who sits where, the way to watch one, and the owner's hand in each.

/** @import { RoomRequest } from '../messages.js' */
/** @import { Race } from './races.js' */
/** @import { Visit } from './visit.js' */
import { openDialog } from '../shared/dialog.js';
import { button, html, panel, set, showList } from '../shared/dom.js';
import { iconButton } from '../shared/icons.js';
import { battleship, common, room as t } from '../shared/words.js';
import { askToAbandon, askToDrop } from './steering.js';
import { tableOf, tableOfFleet, usableTicket } from './visit.js';

/** By game, so that a table keeps its number when another ends. @type {Map<string, number>} */
const numbers = new Map();

/** @type {(visit: Visit, game: string, name: string) => void} */
function steer(visit, game, name) {
  const table = tableOf(visit, game);
  if (!table) return;
  const isPlaying = table.phase === 'PHASE_PLAYING';
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const choice = (label, act) =>
    button(
      '',
      () => {
        dialog.close();
        act();
      },
      label,
    );
  /** @param {RoomRequest} request */
  const sending = (request) => () => visit.send({ ...request, game });
  // The room takes a name to mean its latest table, so whoever has gone on to another is left out.
  const staying = table.seats?.filter(({ fleet }) => tableOfFleet(visit, fleet) === table) ?? [];
  const rows = staying.map(({ fleet, member }) =>
    html(
      'div',
      { class: 'row steered', role: 'group', 'aria-label': fleet },
      html('bdi', {}, fleet),
      visit.room.members?.some(({ id, online }) => id === member && !online) &&
        html('span', { class: 'tag' }, common('offline')),
      isPlaying && !table.settings.curuk && choice(battleship('skip'), sending({ skip: fleet })),
      choice(t('drop'), () => askToDrop(visit, fleet, t('drop'))),
    ),
  );
  const pausing = [
    choice(t('pauseAll'), sending({ pause: true })),
    choice(t('resumeAll'), sending({ pause: false })),
  ];
  const abandon = choice(t('abandon'), () => askToAbandon(visit, game));
  const dialog = openDialog(
    name,
    html('div', { class: 'stack' }, ...rows, ...(isPlaying ? pausing : []), abandon),
  );
}

/**
 * @param {Visit} visit
 * @param {{watch: (game: string) => void, inFront: () => string | undefined, races?: Map<string, Race>}} evening
 */
export function createTables(visit, { watch, inFront, races }) {
  const list = html('ol');
  const element = panel('tables', t('tables'), list);

  /** @param {{game: string, name: string, isShown: boolean, mayWatch: boolean, steers: boolean}} table */
  const build = ({ game, name, isShown, mayWatch, steers }) =>
    html(
      'li',
      { 'aria-current': isShown },
      html('b', {}, name),
      html('p', { class: 'note' }),
      mayWatch && iconButton('play', t('watchNamed', { name }), () => watch(game)),
      steers && iconButton('more', t('manage', { name }), () => steer(visit, game, name)),
    );

  /** @param {{fleet: string, score?: number, isOut?: boolean}} runner */
  const runner = ({ fleet, score, isOut }) =>
    html(isOut ? 's' : 'span', {}, html('bdi', {}, fleet), score !== undefined && html('b', {}, ` ${score}`));

  return {
    element,
    draw() {
      const { tables = [], playing } = visit.room;
      const isSeated = Boolean(playing && usableTicket(visit, playing.game));
      for (const game of numbers.keys()) if (!tableOf(visit, game)) numbers.delete(game);
      for (const { game } of tables) {
        const taken = [...numbers.values()];
        for (let free = 1; !numbers.has(game); free++) if (!taken.includes(free)) numbers.set(game, free);
      }
      const rows = tables.map(({ game, phase, final }) => ({
        game,
        name: final ? t('final') : t('table', { number: numbers.get(game) }),
        isShown: game === inFront(),
        mayWatch: !races && !isSeated && phase !== 'PHASE_LOBBY' && game !== inFront(),
        steers: Boolean(visit.you.owner),
      }));
      showList(list, rows, build);
      set(list, { tabindex: rows.length > 1 && 0 });
      // Drawing the fleets apart keeps the focus on the row's buttons.
      tables.forEach(({ game, seats = [] }, index) => {
        const race = races?.get(game);
        const runners = seats.map(({ fleet }) => ({
          fleet,
          score: race?.scores.get(fleet),
          isOut: race?.out.includes(fleet),
        }));
        runners.sort((one, other) => (other.score ?? 0) - (one.score ?? 0));
        showList(list.children[index].children[1], runners, runner);
      });
      element.hidden = tables.length < 2 && !tables.some(({ game, final }) => final || game !== inFront());
    },
  };
}
