// A button for each weapon, which says whether it is left, and whether its ship is burning.

/** @import { Weapon, WeaponClass } from '../messages.js' */
/** @import { Game } from './game.js' */
import { button, html, set, setText } from '../shared/dom.js';
import { icon } from '../shared/icons.js';
import { battleship as t } from '../shared/words.js';
import { whenChanged } from './changes.js';
import { hasLost, lengthOf } from './game.js';
import { shipName } from './ships.js';
import { weaponName, wordOf } from './weapons.js';

/** @type {(game: Game, weapon: WeaponClass) => {state: string, note: string}} */
function stateOf(game, { weapon, ship = 'SHIP_CARRIER' }) {
  if (game.used.includes(weapon) || game.picks.weapon === weapon) return { state: 'spent', note: t('used') };
  if (hasLost(game, ship)) return { state: 'spent', note: t('lost') };
  const length = lengthOf(game, ship);
  const burning = new Set(game.damage.flatMap((each) => (each.ship === ship ? each.cell : []))).size;
  if (burning) return { state: 'burning', note: t('burning', { left: length - burning }) };
  return { state: 'ready', note: shipName(ship) };
}

/** @type {(game: Game, weapon: WeaponClass) => boolean} */
export const isLeft = (game, weapon) => stateOf(game, weapon).state !== 'spent';

/**
 * @param {WeaponClass[]} weapons
 * @param {(weapon: Weapon) => void} take
 */
export function createRack(weapons, take) {
  const slots = weapons.map((each, index) => {
    const note = html('small');
    const label = html('span', {}, html('b', {}, weaponName(each.weapon)), ' ', note);
    const element = button(
      'weapon',
      () => each.weapon && take(each.weapon),
      icon(wordOf(each.weapon)),
      label,
    );
    set(element, { 'aria-keyshortcuts': index + 1 });
    const draw = whenChanged((/** @type {{state: string, note: string, held: boolean}} */ looks) => {
      set(element, {
        'data-state': looks.state,
        'aria-pressed': looks.held,
        disabled: looks.state === 'spent',
      });
      setText(note, looks.note);
    });
    return { ...each, element, draw };
  });
  const element = html('div', { class: 'rack', role: 'group' }, ...slots.map((slot) => slot.element));
  set(element, { 'aria-label': t('weapons') });
  return {
    element,
    /** @type {(game: Game, held?: Weapon) => void} */
    draw(game, held) {
      for (const slot of slots) slot.draw({ ...stateOf(game, slot), held: slot.weapon === held });
    },
  };
}
