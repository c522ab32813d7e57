// Between a cell's name and its place in a drawing.

/** The side of a cell in every drawing. */
export const CELL = 40;

/** @typedef {{x: number, y: number}} Spot a column and a row, from 0 */

const A = 'A'.charCodeAt(0);

/** @param {number} x */
export const columnName = (x) => String.fromCharCode(A + x);

/** @param {Spot} spot */
export const cellName = ({ x, y }) => `${columnName(x)}${y + 1}`;

/** @type {(cell: string) => Spot} */
export const spotOf = (cell) => ({ x: cell.charCodeAt(0) - A, y: Number(cell.slice(1)) - 1 });

/** The middle of a cell, in a drawing.
 * @param {string} cell
 */
export function centreOf(cell) {
  const { x, y } = spotOf(cell);
  return { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL };
}

/** An SVG transform that puts the origin there.
 * @param {string} cell
 */
export function centredOn(cell) {
  const { x, y } = centreOf(cell);
  return `translate(${x} ${y})`;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
