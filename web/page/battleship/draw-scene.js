// Draws a scene on the chart, and says the same in words for a screen reader.

/** @import { Placement } from '../events.js' */
/** @import { Chart } from './chart.js' */
/** @import { Who } from './game.js' */
import { showList, svg } from '../shared/dom.js';
import { flag, seatColour } from '../shared/flags.js';
import { asKey } from '../shared/language.js';
import { battleship as t } from '../shared/words.js';
import { CELL, centreOf, centredOn } from './cells.js';
import { byCell, changedCells } from './changes.js';
import { inLanes } from './lanes.js';
import { fire, otherShots, peg, square } from './marks.js';
import { shipDrawing, shipName } from './ships.js';

/** @typedef {Placement & {owner?: Who, sunk?: boolean, held?: boolean}} SceneShip ours, unless it has an owner */
/**
 * @typedef {object} Peg
 * @property {string} cell
 * @property {string} outcome
 * @property {boolean} [faded] all that it hit is gone
 * @property {boolean} [unconfirmed] a pick that the node does not have yet
 * @property {(Who & {ship: string, sunk: boolean})[]} [victims]
 */
/**
 * @typedef {object} Scene
 * @property {SceneShip[]} [ships]
 * @property {string[]} [fires] damaged cells
 * @property {Peg[]} [pegs] shots that have landed
 * @property {Peg[]} [picks] ours, of the round that is being played
 * @property {Map<string, Who[]>} [shots] everything that others have fired
 * @property {{cell: string, seat: number}[]} [salvo] the latest of those
 * @property {{cell: string, share: number}[]} [heat] 1 is the hottest
 */

/** @param {SceneShip & {lane?: number, lanes?: number}} ship */
export function shipAtSea({ ship, cell, vertical, owner, sunk, held, lane = 0, lanes = 1 }) {
  const offset = ((lane + 0.5) / lanes - 0.5) * CELL;
  const beam = Math.min(1, 1.3 / lanes);
  return svg(
    'g',
    {
      class: ['at-sea', owner && 'tinted', sunk && 'sunk', held && 'held'].filter(Boolean).join(' '),
      '--tint': owner ? seatColour(owner.seat) : '',
      'data-ship': `${ship} ${cell} ${vertical ? 'v' : 'h'}`,
      transform: `${centredOn(cell)} rotate(${vertical ? 90 : 0}) translate(${-CELL / 2} ${offset}) scale(1 ${beam})`,
    },
    shipDrawing(ship),
  );
}

/** @type {(cell: string, ...marks: SVGElement[]) => SVGElement} */
export const at = (cell, ...marks) => svg('g', { transform: centredOn(cell), 'data-at': cell }, ...marks);

/** @type {(ship: string, fleet?: string, sunk?: boolean) => string} ours, unless a fleet is named */
function shipText(ship, fleet, sunk) {
  const name = t(fleet === undefined ? 'yourShip' : 'theirShip', { fleet, ship: shipName(ship) });
  return sunk ? `${name} (${t('sunk')})` : name;
}

/** What a scene has on each cell.
 * @param {Scene} scene
 */
const marksOf = ({ ships = [], fires = [], pegs = [], picks = [], shots, heat = [] }) => ({
  pegs: byCell([...pegs, ...picks], ({ cell }) => [cell]),
  ships: byCell(ships, ({ cells = [] }) => cells),
  fires: new Map(fires.map((cell) => [cell, true])),
  shots: new Map(shots),
  heat: new Map(heat.map(({ cell, share }) => [cell, share])),
});

/** @typedef {ReturnType<typeof marksOf>} Marks */

/** @type {(marks: Marks, cell: string) => string[]} */
function factsOf({ pegs, ships, fires, shots, heat }, cell) {
  const facts = [];
  for (const { outcome, unconfirmed, victims = [] } of pegs.get(cell) ?? []) {
    facts.push(t(asKey(outcome)));
    if (unconfirmed) facts.push(t('unconfirmed'));
    for (const { fleet, ship, sunk } of victims) facts.push(shipText(ship, fleet, sunk));
  }
  for (const { ship, owner, sunk } of ships.get(cell) ?? []) facts.push(shipText(ship, owner?.fleet, sunk));
  if (fires.has(cell)) facts.push(t('damaged'));
  const [by, share] = [shots.get(cell), heat.get(cell)];
  if (by) facts.push(t('firedAt', { fleets: by.map(({ fleet }) => fleet) }));
  if (share !== undefined) facts.push(t('heatOf', { percent: Math.round(share * 100) }));
  return facts;
}

/** @type {(layer: Element, salvo: NonNullable<Scene['salvo']>, marks: Marks) => void} */
function drawSalvo(layer, salvo, { pegs, fires }) {
  const pennants = salvo.map((shot, index) => ({
    ...shot,
    aside: pegs.has(shot.cell) || fires.has(shot.cell),
    rank: salvo.slice(0, index).filter(({ cell }) => cell === shot.cell).length,
  }));
  showList(layer, pennants, ({ cell, seat, aside, rank }) => {
    const transform = `translate(${-4 * rank} ${4 * rank}) ${aside ? 'translate(10 -11) scale(.7)' : ''}`;
    const pennant = svg('g', { class: 'pennant' }, flag(seat, { x: -12, y: -9, width: 24, height: 18 }));
    return at(cell, svg('g', { transform }, pennant));
  });
}

/** @type {(layer: Element, pegs: Peg[]) => void} */
const drawPegs = (layer, pegs) =>
  showList(
    layer,
    pegs.map(({ cell, outcome, faded }) => ({ cell, outcome, faded })),
    ({ cell, outcome, faded }) => at(cell, svg('g', { class: faded && 'faded' }, peg(outcome))),
  );

/** @type {WeakMap<Chart, {marks: Marks, dots: Map<string, Element>}>} */
const shown = new WeakMap();

/** A long game leaves marks on hundreds of cells, so only those that have changed are touched.
 * @type {(chart: Chart, scene: Scene) => void}
 */
export function drawScene(chart, scene) {
  const { ships = [], pegs = [], picks = [], salvo = [], heat = [] } = scene;
  const { layers } = chart;
  const { marks: before, dots } = shown.get(chart) ?? { marks: marksOf({}), dots: new Map() };
  const marks = marksOf(scene);
  shown.set(chart, { marks, dots });
  const changed = {
    pegs: changedCells(before.pegs, marks.pegs),
    ships: changedCells(before.ships, marks.ships),
    fires: changedCells(before.fires, marks.fires),
    shots: changedCells(before.shots, marks.shots),
    heat: changedCells(before.heat, marks.heat),
  };

  if (changed.heat.length)
    showList(layers.heat, heat, ({ cell, share }) => at(cell, square({ opacity: share ** 2 })));
  for (const cell of changed.shots) {
    const seats = marks.shots.get(cell)?.map(({ seat }) => seat);
    dots.get(cell)?.remove();
    if (seats) dots.set(cell, layers.shots.appendChild(otherShots(seats, centreOf(cell))));
  }
  showList(layers.ships, inLanes(ships), shipAtSea);
  showList(
    layers.fires,
    [...marks.fires.keys()].map((cell) => ({ cell, aside: marks.pegs.has(cell) })),
    ({ cell, aside }) => at(cell, svg('g', { transform: aside && 'translate(-11 10) scale(.65)' }, fire())),
  );
  if (changed.pegs.length) drawPegs(layers.pegs, pegs);
  drawPegs(layers.picks, picks);
  layers.picks.classList.toggle(
    'unconfirmed',
    picks.some(({ unconfirmed }) => unconfirmed),
  );
  drawSalvo(layers.flags, salvo, marks);
  for (const cell of new Set(Object.values(changed).flat())) chart.describe(cell, factsOf(marks, cell));
}
