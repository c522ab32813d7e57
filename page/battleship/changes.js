// Finds what has changed, so that nothing else is drawn again.

/** @type {(one: any, other: any) => boolean} of plain data */
export function isSame(one, other) {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  for (const key in one) if (!isSame(one[key], other[key])) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

/**
 * Calls `draw` only with other data than the last time.
 * @template Data plain, and never changed once it has been given
 * @param {(data: Data) => void} draw
 * @returns {(data: Data) => void}
 */
export function whenChanged(draw) {
  /** @type {Data | undefined} */
  let last;
  return (data) => {
    if (!isSame(last, data)) draw(data);
    last = data;
  };
}

/**
 * @template Mark
 * @param {Mark[]} marks
 * @param {(mark: Mark) => string[]} cellsOf
 */
export function byCell(marks, cellsOf) {
  /** @type {Map<string, Mark[]>} */
  const cells = new Map();
  for (const mark of marks) {
    for (const cell of cellsOf(mark)) cells.get(cell)?.push(mark) ?? cells.set(cell, [mark]);
  }
  return cells;
}

/** @type {(before: Map<string, unknown>, after: Map<string, unknown>) => string[]} */
export function changedCells(before, after) {
  /** @type {string[]} */
  const cells = [];
  if (before === after) return cells;
  after.forEach((mark, cell) => isSame(before.get(cell), mark) || cells.push(cell));
  before.forEach((_, cell) => after.has(cell) || cells.push(cell));
  return cells;
}
