// Draws a scene on the chart, and says the same in words for a screen reader.

/** @import { Placement } from '../events.js' */
/** @import { Chart } from './chart.js' */
import { showList, svg } from '../shared/dom.js';
import { flag, seatColour } from '../shared/flags.js';
import { asKey } from '../shared/language.js';
import { battleship as t } from '../shared/words.js';
import { CELL, centredOn } from './cells.js';
import { inLanes } from './lanes.js';
import { fire, otherShots, peg, square } from './marks.js';
import { shipDrawing, shipName } from './ships.js';

/** @typedef {{seat: number, fleet: string}} Who */
/** @typedef {Placement & {owner?: Who, sunk?: boolean, held?: boolean}} SceneShip ours, unless it has an owner */
/**
 * @typedef {object} Scene
 * @property {SceneShip[]} [ships]
 * @property {string[]} [fires] damaged cells
 * @property {{cell: string, outcome: string, faded?: boolean, victims?: (Who & {ship: string, sunk: boolean})[]}[]} [pegs]
 * @property {boolean} [unconfirmed] the node does not have our pick yet
 * @property {{cell: string, by: Who[]}[]} [shots] everything that others have fired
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

/** @param {Scene} scene */
function factsOf({ ships = [], fires = [], pegs = [], shots = [], heat = [], unconfirmed }) {
  /** @type {Map<string, string[]>} */
  const facts = new Map();
  /** @type {(cell: string, fact: string) => void} */
  const note = (cell, fact) => void facts.set(cell, [...(facts.get(cell) ?? []), fact]);
  for (const { cell, outcome, victims = [] } of pegs) {
    note(cell, t(asKey(outcome)));
    if (outcome === 'PICKED' && unconfirmed) note(cell, t('unconfirmed'));
    for (const { fleet, ship, sunk } of victims) note(cell, shipText(ship, fleet, sunk));
  }
  for (const { ship, owner, sunk, cells = [] } of ships) {
    for (const cell of cells) note(cell, shipText(ship, owner?.fleet, sunk));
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

  layers.pegs.classList.toggle('unconfirmed', Boolean(scene.unconfirmed));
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
