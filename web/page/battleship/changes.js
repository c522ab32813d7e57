// Finds the cells on which two scenes differ.

/**
 * @template Mark
 * @param {Mark[]} marks
 * @param {(mark: Mark) => string[]} cellsOf
 */
export function byCell(marks, cellsOf) {
  /** @type {Map<string, Mark[]>} */
  const cells = new Map();
  for (const mark of marks) {
    for (const cell of cellsOf(mark)) cells.set(cell, [...(cells.get(cell) ?? []), mark]);
  }
  return cells;
}

/** @type {(one: any, other: any) => boolean} of plain data */
function isSame(one, other) {
  if (one === other) return true;
  if (!(one instanceof Object && other instanceof Object)) return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isSame(one[key], other[key]));
}

/** @type {<Mark>(before: Map<string, Mark>, after: Map<string, Mark>) => string[]} */
export const changedCells = (before, after) => [
  ...[...before.keys()].filter((cell) => !isSame(before.get(cell), after.get(cell))),
  ...[...after.keys()].filter((cell) => !before.has(cell)),
];
