// A Battleship bot to start from: it hunts on a checkerboard, fires round its hits, and strikes in a storm.
//
// broadside arena --bots "exec:node examples/starter_bot.mjs,hard" --rules storm --games 100

import { createInterface } from 'node:readline';

/** @typedef {{ x: number, y: number }} Cell The column and the row, from 0. */

/** @param {string} text */
const parse = (text) => ({ x: text.charCodeAt(0) - 65, y: Number(text.slice(1)) - 1 });
/** @param {Cell} cell */
const name = ({ x, y }) => String.fromCharCode(65 + x) + (y + 1);

let side = 0;
let seed = 1;
/** @type {Set<string>} */
const tried = new Set();
/** @type {Map<string, Cell[]>} Our hits on ships that are still afloat, by fleet and ship. */
const wounded = new Map();

/** Unlike Math.random it has a seed, so that a tournament can be repeated. */
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * Your strategy goes here.
 * @param {{ shots?: number, worth?: number, weapons?: string[] }} turn
 */
function choose({ shots = 1, worth, weapons = [] }) {
  const hits = [...wounded.values()].flat();
  /** @param {Cell} cell */
  const promise = ({ x, y }) => {
    if (tried.has(name({ x, y }))) return 0;
    return hits.some((hit) => Math.abs(hit.x - x) + Math.abs(hit.y - y) === 1) ? 10 : 1 + ((x + y) % 2);
  };
  /** @param {Cell} corner */
  const square = ({ x, y }) => grid(3).reduce((sum, at) => sum + promise({ x: x + at.x, y: y + at.y }), 0);

  // Points count three times in the last wave.
  if (weapons.includes('WEAPON_STRIKE') && worth === 3) return `strike ${best(grid(side - 2), square)[0]}`;
  return `fire ${best(grid(side), promise).slice(0, shots).join(' ')}`;
}

/** @param {number} size */
function grid(size) {
  return Array.from({ length: size * size }, (_, at) => ({ x: at % size, y: Math.floor(at / size) }));
}

/**
 * The cells' names, the best first. Chance breaks ties.
 * @param {Cell[]} cells
 * @param {(cell: Cell) => number} value
 */
function best(cells, value) {
  const valued = cells.map((cell) => ({ cell, value: value(cell) + random() }));
  return valued.sort((a, b) => b.value - a.value).map(({ cell }) => name(cell));
}

for await (const line of createInterface({ input: process.stdin })) {
  const { joined, roundOpened, roundResolved } = JSON.parse(line);
  if (joined) {
    // Each game begins so.
    side = joined.side;
    seed = 1 + ((parseInt(joined.game, 36) + joined.seat) % 2147483646);
    tried.clear();
    wounded.clear();
  } else if (roundOpened) {
    console.log(choose(roundOpened));
  } else if (roundResolved) {
    // Empty fields are left out.
    for (const { cell, victims = [] } of roundResolved.volley ?? []) {
      tried.add(cell);
      for (const { fleet, ship } of victims) {
        wounded.set(fleet + ship, [...(wounded.get(fleet + ship) ?? []), parse(cell)]);
      }
    }
    for (const { fleet, ship } of roundResolved.sinkings ?? []) wounded.delete(fleet + ship);
  }
}
