// The marks of all that others have fired. A long game leaves thousands, and a browser pays for each
// element in every frame. So a row of the chart has one path for its shade, and one for each seat's dots.

/** @import { Who } from './game.js' */
import { showList, svg } from '../shared/dom.js';
import { centreOf } from './cells.js';
import { otherShots, shotOutlines, shotPath } from './marks.js';

/** @typedef {{path: Element, outlines: Map<string, string>}} Batch with its outlines by cell */

/** @param {Element} layer */
export function createShotDots(layer) {
  const [shades, dots, landing] = [{ class: 'shots' }, { class: 'shots' }, {}].map((attributes) =>
    layer.appendChild(svg('g', attributes)),
  );
  /** By row and seat. @type {Map<string, Batch>} */
  const batches = new Map();
  /** The batches that each cell has an outline in. @type {Map<string, Batch[]>} */
  const batchesOfCell = new Map();
  /** @type {string[]} */
  let landed = [];

  /** @type {(row: number, seat: number) => Batch} */
  function batchOf(row, seat) {
    const key = `${row} ${seat}`;
    const batch = batches.get(key) ?? {
      path: (seat ? dots : shades).appendChild(shotPath(seat)),
      outlines: new Map(),
    };
    batches.set(key, batch);
    return batch;
  }

  /**
   * @param {Map<string, Who[]>} shots
   * @param {string[]} changed the cells on which they differ from the last
   * @param {string[]} fresh those of them that are drawn apart until the next change, so that they can move
   */
  return (shots, changed, fresh) => {
    const seatsAt = (/** @type {string} */ cell) => shots.get(cell)?.map(({ seat }) => seat) ?? [];
    /** @type {Set<Batch>} */
    const touched = new Set();
    for (const cell of [...landed, ...changed]) {
      const centre = centreOf(cell);
      const outlines = shotOutlines(fresh.includes(cell) ? [] : seatsAt(cell), centre);
      const joined = outlines.map(({ seat, d }) => {
        const batch = batchOf(centre.y, seat);
        if (batch.outlines.get(cell) !== d) touched.add(batch);
        batch.outlines.set(cell, d);
        return batch;
      });
      for (const batch of batchesOfCell.get(cell) ?? []) {
        if (joined.includes(batch)) continue;
        batch.outlines.delete(cell);
        touched.add(batch);
      }
      batchesOfCell.set(cell, joined);
    }
    for (const { path, outlines } of touched) path.setAttribute('d', [...outlines.values()].join(''));
    landed = fresh;
    showList(
      landing,
      fresh.map((cell) => ({ cell, seats: seatsAt(cell) })),
      ({ cell, seats }) => svg('g', { class: 'landing' }, otherShots(seats, centreOf(cell))),
    );
  };
}
