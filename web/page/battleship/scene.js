// Draws a scene on the chart, and says the same in words for a screen reader.

/** @import { Placement } from '../events.js' */
/** @import { Chart } from './chart.js' */
import { showList, svg } from '../shared/dom.js';
import { flag, seatColour } from '../shared/flags.js';
import { asKey } from '../shared/language.js';
import { battleship as t } from '../shared/words.js';
import { CELL, centredOn } from './cells.js';
import { fire, otherShots, peg, square } from './marks.js';
import { shipDrawing, shipName } from './ships.js';

/** @typedef {{seat: number, fleet: string}} Who */
/** @typedef {Placement & {owner?: Who, sunk?: boolean, held?: boolean}} SceneShip ours, unless it has an owner */
/**
 * @typedef {object} Scene
 * @property {SceneShip[]} [ships]
 * @property {string[]} [fires] damaged cells
 * @property {{cell: string, outcome: string, faded?: boolean, victims?: (Who & {ship: string})[]}[]} [pegs]
 * @property {{cell: string, by: Who[]}[]} [shots] everything that others have fired
 * @property {{cell: string, seat: number}[]} [salvo] the latest of those
 * @property {{cell: string, share: number}[]} [heat] 1 is the hottest
 */

/** Ships that lie along one line share its width, so that none hides another.
 * @param {SceneShip[]} ships
 */
function inLanes(ships) {
  /** @type {(one: Placement, other: Placement) => boolean} */
  const stacked = (one, other) =>
    !one.vertical === !other.vertical && Boolean(one.cells?.some((cell) => other.cells?.includes(cell)));
  /** @type {SceneShip[][]} */
  let stacks = [];
  for (const ship of ships) {
    const touching = stacks.filter((stack) => stack.some((other) => stacked(ship, other)));
    stacks = [...stacks.filter((stack) => !touching.includes(stack)), [...touching.flat(), ship]];
  }
  return stacks
    .flatMap((stack) => stack.map((ship, lane) => ({ ...ship, lane, lanes: stack.length })))
    .sort((one, other) => (other.cells?.length ?? 0) - (one.cells?.length ?? 0));
}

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

/** @param {Scene} scene */
function factsOf({ ships = [], fires = [], pegs = [], shots = [], heat = [] }) {
  /** @type {Map<string, string[]>} */
  const facts = new Map();
  /** @type {(cell: string, fact: string) => void} */
  const note = (cell, fact) => void facts.set(cell, [...(facts.get(cell) ?? []), fact]);
  for (const { cell, outcome, victims = [] } of pegs) {
    note(cell, outcome === 'PICKED' ? t('picked') : t(asKey(outcome)));
    for (const { fleet, ship } of victims) note(cell, t('theirShip', { fleet, ship: shipName(ship) }));
  }
  for (const { ship, owner, cells = [] } of ships) {
    const name = t(owner ? 'theirShip' : 'yourShip', { fleet: owner?.fleet, ship: shipName(ship) });
    for (const cell of cells) note(cell, name);
  }
  for (const cell of new Set(fires)) note(cell, t('damaged'));
  for (const { cell, by } of shots) note(cell, t('firedAt', { fleets: by.map(({ fleet }) => fleet) }));
  for (const { cell, share } of heat) note(cell, t('heatOf', { percent: Math.round(share * 100) }));
  return facts;
}

/** @type {(chart: Chart, scene: Scene) => void} */
export function drawScene(chart, scene) {
  const { ships = [], fires = [], pegs = [], shots = [], salvo = [], heat = [] } = scene;
  const { layers } = chart;
  const pegged = new Set(pegs.map(({ cell }) => cell));
  const burning = new Set(fires);

  showList(layers.heat, heat, ({ cell, share }) => at(cell, square({ opacity: share ** 2 })));
  showList(layers.shots, shots, ({ cell, by }) => at(cell, otherShots(by.map(({ seat }) => seat))));
  showList(layers.ships, inLanes(ships), shipAtSea);
  showList(
    layers.fires,
    [...burning].map((cell) => ({ cell, aside: pegged.has(cell) })),
    ({ cell, aside }) => at(cell, svg('g', { transform: aside && 'translate(-11 10) scale(.65)' }, fire())),
  );
  showList(
    layers.pegs,
    pegs.map(({ cell, outcome, faded }) => ({ cell, outcome, faded })),
    ({ cell, outcome, faded }) => at(cell, svg('g', { class: faded && 'faded' }, peg(outcome))),
  );
  showList(
    layers.flags,
    salvo.map((shot, index) => ({
      ...shot,
      aside: pegged.has(shot.cell) || burning.has(shot.cell),
      rank: salvo.slice(0, index).filter(({ cell }) => cell === shot.cell).length,
    })),
    ({ cell, seat, aside, rank }) => {
      const transform = `translate(${-4 * rank} ${4 * rank}) ${aside ? 'translate(10 -11) scale(.7)' : ''}`;
      const pennant = svg('g', { class: 'pennant' }, flag(seat, { x: -12, y: -9, width: 24, height: 18 }));
      return at(cell, svg('g', { transform }, pennant));
    },
  );
  chart.describe(factsOf(scene));
}
