// The panel of a player's own ships and their damage.

import { html, panel, showList, svg } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';
import { CELL } from './cells.js';
import { hasLost, perRevision } from './game.js';
import { fire } from './marks.js';
import { shipName, shipPicture } from './ships.js';

export function createFleetStatus() {
  const list = html('ul', { class: 'own-fleet' });
  return {
    element: panel('', t('yourFleet'), list),
    draw: perRevision((game) => {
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
    }),
  };
}
