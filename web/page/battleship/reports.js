// The panels that tell a player how the battle goes: victims, own fleet and logbook.

/** @import { PlayerEvent } from '../events.js' */
/** @import { Chart } from './chart.js' */
/** @import { Game } from './game.js' */
import { html, panel, showList, svg } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { battleship as t } from '../shared/words.js';
import { CELL } from './cells.js';
import { hasLost, isGone, lengthOf, seatOf } from './game.js';
import { legend } from './help.js';
import { fire, pegIcon, square } from './marks.js';
import { narrate } from './narration.js';
import { at } from './scene.js';
import { shipName, shipPicture } from './ships.js';

const LOGBOOK_ENTRIES = 60;

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** Focusable, so that keys can scroll it.
 * @type {(kind: string, label: string) => HTMLElement}
 */
const scrollingList = (kind, label) =>
  html('ol', { class: `scrolls ${kind}`, tabindex: 0, 'aria-label': label });

/** @param {Chart} chart where pointing at a victim lights up its hits */
export function createVictims({ layers }) {
  const light = (/** @type {string[]} */ cells) =>
    showList(layers.spotlight, cells, (cell) => at(cell, square({})));
  const list = scrollingList('victims', t('victims'));
  const empty = html('p', { class: 'note' }, t('noVictims'));
  list.addEventListener('pointerleave', () => light([]));
  return {
    element: panel('stretches victims-panel', t('victims'), empty, list),
    /** @param {Game} game */
    draw(game) {
      const victims = game.victims
        .map((victim) => ({ ...victim, cells: [...victim.cells].sort(inOrder), gone: isGone(game, victim) }))
        .sort((one, other) => Number(one.gone) - Number(other.gone));
      empty.hidden = victims.length > 0;
      list.hidden = !empty.hidden;
      showList(list, victims, ({ fleet, ship, cells, sunk, gone, bonus }) =>
        html(
          'li',
          { class: gone && 'gone', onpointerenter: () => light(cells) },
          fleetLabel({ fleet, seat: seatOf(game, fleet) }),
          shipPicture(ship, lengthOf(game, ship)),
          html(
            'span',
            { class: 'note' },
            shipName(ship),
            ' ',
            html('span', { class: 'cells' }, cells.join(' ')),
          ),
          sunk && html('span', { class: 'tag gold' }, `${t('sunk')} +${bonus}`),
        ),
      );
    },
  };
}

export function createFleetStatus() {
  const list = html('ul', { class: 'own-fleet' });
  return {
    element: panel('', t('yourFleet'), list),
    /** @param {Game} game */
    draw(game) {
      const ships = game.ships.map(({ ship, cells = [] }) => {
        const damage = game.damage.filter((each) => each.ship === ship);
        return {
          ship,
          sunk: hasLost(game, ship),
          burning: cells.map((cell) => damage.some((each) => each.cell === cell)),
          by: [...new Set(damage.map(({ fleet }) => fleet))],
        };
      });
      showList(list, ships, ({ ship, sunk, burning, by }) => {
        const fires = burning.flatMap((burns, index) =>
          burns && !sunk ? svg('g', { transform: `translate(${(index + 0.5) * CELL})` }, fire()) : [],
        );
        const state = sunk ? t('sunk') : `${burning.filter((burns) => !burns).length}/${burning.length}`;
        const blame = by.length > 0 && t('hitBy', { fleets: by });
        return html(
          'li',
          { class: sunk && 'gone' },
          shipPicture(ship, burning.length, false, ...fires),
          html(
            'p',
            {},
            html('b', {}, shipName(ship)),
            ' ',
            state,
            blame && html('small', { title: blame }, blame),
          ),
        );
      });
    },
  };
}

/** @param {PlayerEvent} event */
function logEntry(event) {
  const { round, outcome } = { ...event.notice, ...event.eliminated, ...event.roundResolved };
  const lines = narrate(event).map(({ kind, text }) =>
    html('p', { class: kind }, kind === 'shot' && outcome && pegIcon(outcome), text),
  );
  return html('li', {}, html('span', { class: 'log-round' }, String(round ?? '')), html('div', {}, ...lines));
}

export function createLogbook() {
  const list = scrollingList('logbook', t('log'));
  const key = html('div', { class: 'scrolls', tabindex: 0 }, legend());
  return {
    element: panel('stretches', t('log'), key, list),
    /** @param {Game} game */
    draw({ history, joined }) {
      /** @type {PlayerEvent[]} */
      const told = [];
      for (let index = history.length - 1; index >= 0 && told.length < LOGBOOK_ENTRIES; index--) {
        if (narrate(history[index]).length > 0) told.push(history[index]);
      }
      // Until there is something to tell, a player is shown what the marks mean.
      key.hidden = told.length > 0 || !joined.fleet;
      list.hidden = told.length === 0;
      showList(list, told, logEntry);
    },
  };
}
