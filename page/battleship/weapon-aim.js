// The shape of a weapon that is held. It follows the finger and the arrows, and the mouse until that clicks.

/** @import { Weapon } from '../messages.js' */
/** @import { Chart, Input } from './chart.js' */
/** @import { Session } from './stage.js' */
/** @import { Aimed } from './weapons.js' */
import { cellName, spotOf } from './cells.js';
import { followDrag } from './drag.js';
import { isLeft } from './rack.js';
import { aimedAround, covered, middleOf, turns } from './weapons.js';

/**
 * @param {Session} session
 * @param {Chart} chart
 * @param {() => Aimed | undefined} held
 * @param {(aimed: Aimed | undefined) => void} hold
 */
export function createWeaponAim(session, chart, held, hold) {
  const { joined, side } = session.game;
  const cells = (aimed = held()) => (aimed ? covered(joined, aimed) : []);
  let isPinned = false;

  /** @param {string | undefined} cell */
  function moveTo(cell) {
    const aimed = held();
    const moved = aimed && cell && aimedAround(joined, aimed, cell);
    if (moved && moved.cell !== aimed.cell) hold(moved);
  }

  return {
    cells,
    /** Takes it up over a cell, or puts it away again.
     * @type {(weapon: Weapon | undefined, near?: string) => void}
     */
    take(weapon, near = cellName({ x: side >> 1, y: side >> 1 })) {
      if (!weapon || !isLeft(session.game, joined.weapons?.find((each) => each.weapon === weapon) ?? {}))
        return;
      if (held()?.weapon === weapon) return hold(undefined);
      isPinned = false;
      hold(aimedAround(joined, { weapon }, middleOf(cells()) ?? near));
      if (held()) chart.focus(spotOf(middleOf(cells())));
    },
    turn() {
      const aimed = held();
      if (!aimed || !turns(joined, aimed)) return;
      hold(aimedAround(joined, { ...aimed, vertical: !aimed.vertical }, middleOf(cells())));
    },
    /** @type {Required<Input>} */
    input: {
      point: (cell, by) => (by === 'mouse' && isPinned ? undefined : moveTo(cell)),
      choose(cell) {
        isPinned = true;
        moveTo(cell);
      },
      press(event, cell) {
        // On a chart that is zoomed in, a drag beside the shape still pans.
        if (event.pointerType === 'mouse' || (chart.isZoomed() && !cells().includes(cell))) return;
        event.preventDefault();
        followDrag(event, {
          start: () => '',
          move: ({ clientX, clientY }) => moveTo(chart.cellAt(clientX, clientY)),
          end() {},
        });
      },
    },
  };
}
