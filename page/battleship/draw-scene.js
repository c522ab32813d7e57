// Draws a scene on the chart, and says the same in words for a screen reader.

/** @import { Placement } from '../messages.js' */
/** @import { Chart } from './chart.js' */
/** @import { Who } from './game.js' */
import { showList, svg } from '../shared/dom.js';
import { seatColour } from '../shared/flags.js';
import { asKey } from '../shared/language.js';
import { battleship as t } from '../shared/words.js';
import { CELL, centreOf, centredOn } from './cells.js';
import { byCell, changedCells, isSame, whenChanged } from './changes.js';
import { inLanes } from './lanes.js';
import { area, dotOutlines, fire, peg, shadeOutline, square, wreck } from './marks.js';
import { createPennants } from './pennants.js';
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
/** @typedef {{cells: string[], isSonar: boolean, state: 'held' | 'sent' | 'landed', seat?: number}} Area a weapon's */
/** @typedef {{fleet: string, ship: string, cells: string[], seat?: number}} SceneWreck the latest have a seat */
/**
 * A part is never changed once it has been drawn, so one that comes again costs nothing.
 * @typedef {object} Scene
 * @property {SceneShip[]} [ships]
 * @property {string[]} [fires] damaged cells
 * @property {Peg[]} [pegs] shots that have landed
 * @property {Peg[]} [picks] ours, of the round that is being played
 * @property {Map<string, Who[]>} [shots] everything that others have fired
 * @property {{cell: string, seat: number}[]} [salvo] the latest of those
 * @property {boolean} [dots] shows who fired all the earlier ones
 * @property {string[]} [cleared] our sonar found nothing there
 * @property {SceneWreck[]} [wrecks]
 * @property {Area[]} [areas] the weapons of the latest round
 * @property {Area} [weapon] ours, of the round that is being played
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

/** What each part of a scene has on each cell. */
const MARKS_OF = {
  pegs: (/** @type {Peg[]} */ pegs = []) => byCell(pegs, ({ cell }) => [cell]),
  picks: (/** @type {Peg[]} */ picks = []) => byCell(picks, ({ cell }) => [cell]),
  ships: (/** @type {SceneShip[]} */ ships = []) => byCell(ships, ({ cells = [] }) => cells),
  fires: (/** @type {string[]} */ fires = []) => new Map(fires.map((cell) => [cell, true])),
  shots: (/** @type {Map<string, Who[]>} */ shots = new Map()) => shots,
  cleared: (/** @type {string[]} */ cleared = []) => new Map(cleared.map((cell) => [cell, true])),
  wrecks: (/** @type {SceneWreck[]} */ wrecks = []) => byCell(wrecks, ({ cells }) => cells),
  weapon: (/** @type {Area | undefined} */ weapon) =>
    new Map(weapon?.cells.map((cell) => [cell, weapon.state])),
  heat: (/** @type {NonNullable<Scene['heat']>} */ heat = []) =>
    new Map(heat.map(({ cell, share }) => [cell, share])),
};

/** @typedef {keyof typeof MARKS_OF} Part */
/** @typedef {{[Each in Part]: ReturnType<(typeof MARKS_OF)[Each]>}} Marks */

/** @type {(marks: Marks, cell: string) => string[]} */
function factsOf({ pegs, picks, ships, fires, shots, cleared, wrecks, weapon, heat }, cell) {
  const facts = [];
  for (const { outcome, unconfirmed, victims = [] } of [
    ...(pegs.get(cell) ?? []),
    ...(picks.get(cell) ?? []),
  ]) {
    facts.push(t(asKey(outcome)));
    if (unconfirmed) facts.push(t('unconfirmed'));
    for (const { fleet, ship, sunk } of victims) facts.push(shipText(ship, fleet, sunk));
  }
  for (const { ship, owner, sunk } of ships.get(cell) ?? []) facts.push(shipText(ship, owner?.fleet, sunk));
  if (weapon.has(cell)) facts.push(t(weapon.get(cell) === 'held' ? 'CHOSEN' : 'PICKED'));
  if (cleared.has(cell)) facts.push(t('noContact'));
  for (const { fleet, ship } of wrecks.get(cell) ?? [])
    facts.push(t('wreckOf', { fleet, ship: shipName(ship) }));
  if (fires.has(cell)) facts.push(t('damaged'));
  const [by, share] = [shots.get(cell), heat.get(cell)];
  if (by) facts.push(t('firedAt', { fleets: by.map(({ fleet }) => fleet) }));
  if (share !== undefined) facts.push(t('heatOf', { percent: Math.round(share * 100) }));
  return facts;
}

/** @param {Peg} shot */
const pegAtSea = ({ cell, outcome, faded }) =>
  svg('g', { class: faded && 'faded', 'data-at': cell }, peg(outcome, centreOf(cell)));

/** @type {(pegs?: Peg[]) => Peg[]} without what only a screen reader is told */
const looksOf = (pegs = []) => pegs.map(({ cell, outcome, faded }) => ({ cell, outcome, faded }));

/** @param {Element} layer */
function createPegs(layer) {
  /** @type {Map<string, {looks: Peg[], elements: Element[]}>} */
  const drawn = new Map();
  /** @type {(cell: string, pegs?: Peg[]) => void} */
  return (cell, pegs) => {
    const [before, looks] = [drawn.get(cell), looksOf(pegs)];
    if (isSame(before?.looks, looks)) return;
    for (const element of before?.elements ?? []) element.remove();
    drawn.set(cell, { looks, elements: looks.map((each) => layer.appendChild(pegAtSea(each))) });
  };
}

/** A browser pays for each element, so all the dots of one seat are one path.
 * @type {(layer: Element, shots?: Map<string, Who[]>) => void}
 */
function drawDots(layer, shots) {
  const dots = [...(shots ?? [])].flatMap(([cell, by]) =>
    dotOutlines(
      by.map(({ seat }) => seat),
      centreOf(cell),
    ),
  );
  const paths = [...new Set(dots.map(({ seat }) => seat))].map((seat) => ({
    fill: seatColour(seat),
    d: dots.map((dot) => (dot.seat === seat ? dot.d : '')).join(''),
  }));
  showList(layer, paths, (path) => svg('path', path));
}

/** A long game leaves marks on hundreds of cells, so only those that have changed are touched.
 * @param {Chart} chart
 */
function createPainter({ layers, describe }) {
  const parts = /** @type {Part[]} */ (Object.keys(MARKS_OF));
  const marks = /** @type {Marks} */ (Object.fromEntries(parts.map((part) => [part, new Map()])));
  /** @type {Scene} */
  let shown = {};
  const shade = layers.shots.appendChild(svg('path', { class: 'shade' }));
  const drawPegs = createPegs(layers.pegs);
  const drawPennants = createPennants(layers.flags);
  const drawShips = whenChanged((/** @type {SceneShip[]} */ ships) =>
    showList(layers.ships, inLanes(ships), shipAtSea),
  );
  const hasPeg = (/** @type {string} */ cell) => marks.pegs.has(cell) || marks.picks.has(cell);

  /** @type {(scene: Scene, part: Part) => string[]} takes that part in, and gives the cells that it changes */
  function adopt(scene, part) {
    if (scene[part] === shown[part]) return [];
    const before = marks[part];
    Object.assign(marks, { [part]: MARKS_OF[part](/** @type {any} */ (scene[part])) });
    return changedCells(before, marks[part]);
  }

  /** @param {Scene} scene */
  return (scene) => {
    const { ships = [], picks = [], salvo = [], heat = [], wrecks = [], areas = [], weapon, dots } = scene;
    const changed = Object.fromEntries(parts.map((part) => [part, adopt(scene, part)]));
    if (changed.shots.length || dots !== shown.dots) drawDots(layers.dots, dots ? marks.shots : undefined);
    shown = scene;

    if (changed.heat.length)
      showList(layers.heat, heat, ({ cell, share }) => square(centreOf(cell), { opacity: share ** 2 }));
    if (changed.shots.length || changed.pegs.length || changed.cleared.length) {
      const own = (scene.pegs ?? []).flatMap(({ cell, outcome }) => (outcome === 'CONTACT' ? [] : cell));
      const searched = new Set([...marks.shots.keys(), ...marks.cleared.keys(), ...own]);
      shade.setAttribute('d', [...searched].map((cell) => shadeOutline(centreOf(cell))).join(''));
    }
    if (changed.wrecks.length) showList(layers.wrecks, wrecks, wreck);
    showList(layers.areas, areas, area);
    drawShips(ships);
    showList(
      layers.fires,
      [...marks.fires.keys()].map((cell) => ({ cell, aside: hasPeg(cell) })),
      ({ cell, aside }) =>
        at(cell, svg('g', { transform: aside ? 'translate(-11 10) scale(.6)' : 'scale(.8)' }, fire())),
    );
    for (const cell of changed.pegs) drawPegs(cell, marks.pegs.get(cell));
    showList(layers.picks, [...looksOf(picks), ...(weapon ? [weapon] : [])], (each) =>
      'cells' in each ? area(each) : pegAtSea(each),
    );
    layers.picks.classList.toggle(
      'unconfirmed',
      picks.some(({ unconfirmed }) => unconfirmed),
    );
    drawPennants(salvo, (cell) => hasPeg(cell) || marks.fires.has(cell));
    for (const cell of new Set(Object.values(changed).flat()))
      describe(cell, factsOf(marks, cell), marks.ships.has(cell));
  };
}

/** @type {WeakMap<Chart, (scene: Scene) => void>} */
const painters = new WeakMap();

/** @type {(chart: Chart, scene: Scene) => void} */
export function drawScene(chart, scene) {
  const paint = painters.get(chart) ?? createPainter(chart);
  painters.set(chart, paint);
  paint(scene);
}
