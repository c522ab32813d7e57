// Ships that lie along one line share its width, so that none hides another.

/** @import { Placement } from '../messages.js' */
/** @import { Spot } from './cells.js' */

/** @type {(one: Placement, other: Placement) => boolean} */
const stacked = (one, other) =>
  !one.vertical === !other.vertical && Boolean(one.cells?.some((cell) => other.cells?.includes(cell)));

/**
 * @template {Placement} Ship
 * @param {Ship[]} ships
 * @returns {(Ship & {lane: number, lanes: number})[]} in the order of drawing: the shortest on top
 */
export function inLanes(ships) {
  /** @type {Ship[][]} */
  let stacks = [];
  for (const ship of ships) {
    const touching = stacks.filter((stack) => stack.some((other) => stacked(ship, other)));
    stacks = [...stacks.filter((stack) => !touching.includes(stack)), [...touching.flat(), ship]];
  }
  return stacks
    .flatMap((stack) => stack.map((ship, lane) => ({ ...ship, lane, lanes: stack.length })))
    .sort((one, other) => (other.cells?.length ?? 0) - (one.cells?.length ?? 0));
}

/**
 * The ship that is drawn at a point of a cell, or nearest to it. Without a point, the one on top.
 * @param {Placement[]} ships
 * @param {string} cell
 * @param {Spot} [point] from 0 to 1 across and down the cell
 */
export function shipAt(ships, cell, point) {
  /** @param {Placement & {lane: number, lanes: number}} ship */
  function distance({ vertical, lane, lanes }) {
    if (!point) return 0;
    // A vertical ship is a horizontal one turned clockwise, so its first lane is on the right.
    const across = vertical ? 1 - point.x : point.y;
    return Math.max(0, lane / lanes - across, across - (lane + 1) / lanes);
  }
  return inLanes(ships)
    .filter(({ cells }) => cells?.includes(cell))
    .reverse()
    .sort((one, other) => distance(one) - distance(other))
    .at(0);
}
