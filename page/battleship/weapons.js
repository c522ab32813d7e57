// A storm's weapons: what one covers, and the text that fires it.

/** @import { Joined, Weapon } from '../messages.js' */
import { asKey } from '../shared/language.js';
import { battleship as t } from '../shared/words.js';
import { cellName, clamp, spotOf } from './cells.js';

/** @typedef {{weapon: Weapon, cell: string, vertical?: boolean}} Aimed at its top-left cell */

export const SONAR = 'WEAPON_SONAR';

/** It is both the command's word and the icon's name. */
export const wordOf = (weapon = '') =>
  /** @type {'strike' | 'broadside' | 'sonar'} */ (weapon.replace('WEAPON_', '').toLowerCase());

export const weaponName = (weapon = '') => t(asKey(weapon));

/** @type {(joined: Joined, aimed: Omit<Aimed, 'cell'>) => {width: number, height: number}} */
function sizeOf({ weapons = [] }, { weapon, vertical }) {
  const { width = 1, height = 1 } = weapons.find((each) => each.weapon === weapon) ?? {};
  return vertical ? { width: height, height: width } : { width, height };
}

/** @type {(joined: Joined, aimed: Aimed) => boolean} */
export const turns = (joined, aimed) => sizeOf(joined, aimed).width !== sizeOf(joined, aimed).height;

/** With its middle as near to a cell as the grid allows.
 * @type {(joined: Joined, held: Omit<Aimed, 'cell'>, middle: string) => Aimed}
 */
export function aimedAround(joined, held, middle) {
  const [{ width, height }, { x, y }, { side = 0 }] = [sizeOf(joined, held), spotOf(middle), joined];
  const start = (/** @type {number} */ at, /** @type {number} */ length) =>
    clamp(at - Math.floor(length / 2), 0, side - length);
  return { ...held, cell: cellName({ x: start(x, width), y: start(y, height) }) };
}

/** @type {(joined: Joined, aimed: Aimed) => string[]} row by row */
export function covered(joined, aimed) {
  const [{ width, height }, { x, y }] = [sizeOf(joined, aimed), spotOf(aimed.cell)];
  return Array.from({ length: width * height }, (_, index) =>
    cellName({ x: x + (index % width), y: y + Math.floor(index / width) }),
  );
}

export const middleOf = (/** @type {string[]} */ cells = []) => cells[Math.floor(cells.length / 2)];

/** For a sentence that says where a weapon or a ship lies. */
export const endsOf = (/** @type {string[]} */ cells = []) => ({ from: cells[0], to: cells.at(-1) });

/** @type {(joined: Joined, aimed: Aimed) => string} such as "broadside B7 h" */
export const orderOf = (joined, aimed) =>
  `${wordOf(aimed.weapon)} ${aimed.cell}${turns(joined, aimed) ? (aimed.vertical ? ' v' : ' h') : ''}`;

/** @typedef {{cells: string[], weapon?: Weapon}} Action a volley, or a weapon with all that it covers */

/** @type {(joined: Joined, order: string) => Action} */
export function actionOf(joined, order) {
  const words = order.split(' ');
  const weapon = joined.weapons?.find((each) => wordOf(each.weapon) === words[0])?.weapon;
  if (!weapon) return { cells: words };
  return { weapon, cells: covered(joined, { weapon, cell: words[1], vertical: words[2] === 'v' }) };
}
