// The panel of the ships that a player has hit.

/** @import { Chart } from './chart.js' */
import { html, panel, scrollingList, setHidden, showList } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { battleship as t } from '../shared/words.js';
import { centreOf, spotOf } from './cells.js';
import { isGone, lengthOf, perRevision, seatOf } from './game.js';
import { square } from './marks.js';
import { shipName, shipPicture } from './ships.js';

/** @type {(one: string, other: string) => number} */
const inOrder = (one, other) => spotOf(one).x - spotOf(other).x || spotOf(one).y - spotOf(other).y;

/** @param {Chart} chart where pointing at a victim lights up its hits */
export function createVictims({ layers }) {
  const light = (/** @type {string[]} */ cells) =>
    showList(layers.spotlight, cells, (cell) => square(centreOf(cell)));
  const list = scrollingList('victims', t('victims'));
  const empty = html('p', { class: 'note' }, t('noVictims'));
  list.addEventListener('pointerleave', () => light([]));
  return {
    element: panel('stretches victims-panel', t('victims'), empty, list),
    draw: perRevision((game) => {
      const victims = game.victims
        .map((victim) => ({ ...victim, cells: [...victim.cells].sort(inOrder), gone: isGone(game, victim) }))
        .sort((one, other) => Number(one.gone) - Number(other.gone));
      setHidden(empty, victims.length > 0);
      setHidden(list, !empty.hidden);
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
          sunk && html('span', { class: 'tag gold' }, bonus ? `${t('sunk')} +${bonus}` : t('sunk')),
        ),
      );
    }),
  };
}
