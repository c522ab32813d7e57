// A fleet that is being placed. It only keeps the ships on the chart; the node judges the result.

/** @import { Placement, Ship, ShipClass } from '../messages.js' */
/** @import { Spot } from './cells.js' */
import { remembered } from '../shared/storage.js';
import { cellName, clamp, spotOf } from './cells.js';
import { shipAt } from './lanes.js';

/** @typedef {{ship: Ship, vertical: boolean, grip: number}} Grip a ship, held by its cell number `grip` */
/** @typedef {ReturnType<typeof createDraft>} Draft */

const DRAFTS_KEPT = 20;

/** @returns {{seat: string, ships: Placement[], confirmed?: boolean}[]} the latest first */
const savedDrafts = () => remembered.get('drafts') ?? [];

/** @param {string | undefined} path */
const draftOf = (path) => savedDrafts().find(({ seat }) => seat === path);

/**
 * @param {string} path of the seat
 * @param {Placement[]} ships none forgets it
 * @param {boolean} [confirmed] kept in case the game is made again
 */
export function saveDraft(path, ships, confirmed) {
  const drafts = [{ seat: path, ships, confirmed }, ...savedDrafts().filter(({ seat }) => seat !== path)];
  remembered.set('drafts', drafts.filter((draft) => draft.ships.length).slice(0, DRAFTS_KEPT));
}

/**
 * @param {number} side
 * @param {ShipClass[]} classes
 * @param {string} path of the seat
 */
export function createDraft(side, classes, path) {
  const saved = draftOf(path);
  // If the node lacks a fleet that was confirmed, as after a restore, that fleet may have been opened since.
  let ships = saved && !saved.confirmed ? saved.ships : [];

  /** @param {string} ship */
  const lengthOf = (ship) => classes.find((each) => each.ship === ship)?.length ?? 0;

  /** @param {Placement[]} next */
  function replace(next) {
    ships = classes.flatMap(({ ship }) => next.find((each) => each.ship === ship) ?? []);
    saveDraft(path, ships);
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

  /** Takes over another seat's fleet, slid onto this grid, and says whether it is still the confirmed one.
   * @param {string} from
   */
  function inherit(from) {
    const old = draftOf(from);
    if (!old || ships.length) return false;
    saveDraft(from, []);
    const slid = old.ships.map(({ ship, cell, vertical = false }) => {
      const { x, y } = spotOf(cell);
      return snap(
        { ship, vertical, grip: 0 },
        cellName({ x: Math.min(x, side - 1), y: Math.min(y, side - 1) }),
      );
    });
    replace(slid);
    return Boolean(old.confirmed) && slid.every(({ cell }, index) => cell === old.ships[index].cell);
  }

  return {
    inherit,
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
