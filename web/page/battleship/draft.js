// A fleet that is being placed. It only keeps the ships on the chart; the node judges the result.

/** @import { Placement, ShipClass } from '../events.js' */
import { rememberedInTab } from '../shared/storage.js';
import { cellName, clamp, spotOf } from './cells.js';

/** @typedef {{ship: string, vertical: boolean, grip: number}} Grip a ship, held by its cell number `grip` */
/** @typedef {ReturnType<typeof createDraft>} Draft */

/**
 * @param {number} side
 * @param {ShipClass[]} classes
 */
export function createDraft(side, classes) {
  const key = `draft ${location.pathname}`;
  /** @type {Placement[]} */
  let ships = rememberedInTab.get(key) ?? [];

  /** @param {string} ship */
  const lengthOf = (ship) => classes.find((each) => each.ship === ship)?.length ?? 0;

  /** @param {Placement[]} next */
  function replace(next) {
    ships = classes.flatMap(({ ship }) => next.find((each) => each.ship === ship) ?? []);
    rememberedInTab.set(key, ships);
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
    /** The ship that is drawn on top at a cell.
     * @type {(cell: string) => Grip | undefined}
     */
    gripAt(cell) {
      const top = ships.filter(({ cells }) => cells?.includes(cell)).pop();
      return top && { ship: top.ship, vertical: Boolean(top.vertical), grip: top.cells?.indexOf(cell) ?? 0 };
    },
  };
}
