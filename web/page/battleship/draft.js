// A fleet that is being placed. It only keeps the ships on the chart; the node judges the result.

/** @import { Placement, ShipClass } from '../events.js' */
/** @import { Spot } from './cells.js' */
import { pagePath } from '../shared/address.js';
import { remembered } from '../shared/storage.js';
import { cellName, clamp, spotOf } from './cells.js';
import { shipAt } from './lanes.js';

/** @typedef {{ship: string, vertical: boolean, grip: number}} Grip a ship, held by its cell number `grip` */
/** @typedef {ReturnType<typeof createDraft>} Draft */

const DRAFTS_KEPT = 20;

/** @returns {{seat: string, ships: Placement[]}[]} the latest first */
const savedDrafts = () => remembered.get('drafts') ?? [];

/** @param {Placement[]} ships of this page's seat; none forgets it */
export function saveDraft(ships) {
  const drafts = [{ seat: pagePath, ships }, ...savedDrafts().filter(({ seat }) => seat !== pagePath)];
  remembered.set('drafts', drafts.filter((draft) => draft.ships.length).slice(0, DRAFTS_KEPT));
}

/**
 * @param {number} side
 * @param {ShipClass[]} classes
 */
export function createDraft(side, classes) {
  let ships = savedDrafts().find(({ seat }) => seat === pagePath)?.ships ?? [];

  /** @param {string} ship */
  const lengthOf = (ship) => classes.find((each) => each.ship === ship)?.length ?? 0;

  /** @param {Placement[]} next */
  function replace(next) {
    ships = classes.flatMap(({ ship }) => next.find((each) => each.ship === ship) ?? []);
    saveDraft(ships);
  }

  /** Where a ship would lie with its grip on `cell`, slid back if it would stick out.
   * @type {(held: Grip, cell: string) => Required<Placement>}
   */
  function snap({ ship, vertical, grip }, cell) {
    const length = lengthOf(ship);
    const spot = spotOf(cell);
    const axis = vertical ? 'y' : 'x';
    const start = clamp(spot[axis] - grip, 0, side - length);
    const cells = Array.from({ length }, (_, index) => cellName({ ...spot, [axis]: start + index }));
    return { ship, vertical, cell: cells[0], cells };
  }

  return {
    ships: () => ships,
    isComplete: () => ships.length === classes.length,
    lengthOf,
    replace,
    snap,
    /** @param {string | undefined} ship */
    find: (ship) => ships.find((each) => each.ship === ship),
    /** @param {Placement} placement */
    put: (placement) => replace([placement, ...ships]),
    /** @param {string} ship */
    remove: (ship) => replace(ships.filter((each) => each.ship !== ship)),
    /** @type {(cell: string, point?: Spot) => Grip | undefined} */
    gripAt(cell, point) {
      const top = shipAt(ships, cell, point);
      return top && { ship: top.ship, vertical: Boolean(top.vertical), grip: top.cells?.indexOf(cell) ?? 0 };
    },
  };
}
