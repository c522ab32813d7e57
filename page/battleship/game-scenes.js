// What the chart shows during a game, and after it.

/** @import { GameOver, RoundResolved } from '../messages.js' */
/** @import { Area, Peg, Scene, SceneShip } from './draw-scene.js' */
/** @import { Game } from './game.js' */
/** @import { Action } from './weapons.js' */
import { hasLost, isGone, perRevision, seatOf, who } from './game.js';
import { SONAR, middleOf } from './weapons.js';

/** @type {(game: Game, cell: string) => Peg} */
function hitPeg(game, cell) {
  const victims = game.victims.filter(({ cells }) => cells.includes(cell));
  return {
    cell,
    outcome: 'OUTCOME_HIT',
    faded: victims.length > 0 && victims.every((victim) => isGone(game, victim)),
    victims: victims.map(({ fleet, ship, sunk }) => ({ ...who(game, fleet), ship, sunk })),
  };
}

/** A flag for each shot, but only one for a weapon, which has an outline instead.
 * @param {Pick<RoundResolved, 'shots' | 'weapons'>} round
 * @param {(fleet: string) => number} seatOf
 * @param {string} [own] this fleet flies no flags
 * @returns {{salvo: {cell: string, seat: number}[], areas: Area[]}}
 */
export function salvoScene({ shots = [], weapons = [] }, seatOf, own) {
  const plain = shots.filter(({ fleet }) => !weapons.some((each) => each.fleet === fleet));
  return {
    salvo: [...plain, ...weapons.map(({ fleet = '', cells }) => ({ fleet, cell: middleOf(cells) }))]
      .filter(({ fleet }) => fleet !== own)
      .map(({ cell, fleet }) => ({ cell, seat: seatOf(fleet) })),
    areas: weapons.map(({ fleet = '', weapon, cells = [] }) => {
      return { cells, isSonar: weapon === SONAR, state: 'landed', seat: seatOf(fleet) };
    }),
  };
}

/** Those that we have not fired at since, nor seen sink.
 * @type {(game: Game) => Peg[]}
 */
const contactPegs = ({ soundings, outcomes, wrecks }) =>
  [...soundings].flatMap(([cell, found]) => {
    const isSettled = outcomes.has(cell) || wrecks.some(({ cells }) => cells?.includes(cell));
    if (found === 'clear' || (found === 'stale' && isSettled)) return [];
    return { cell, outcome: 'CONTACT', faded: found === 'stale' };
  });

/** Our shots, and our sonar's water for as long as a fleet in fog may lie there.
 * @type {(game: Game) => Peg[]}
 */
function ownPegs(game) {
  const open = new Set(game.unanswered.flatMap(({ cells }) => cells));
  const shots = [...game.outcomes.values()].map(({ cell, outcome }) => {
    if (outcome === 'OUTCOME_HIT') return hitPeg(game, cell);
    return { cell, outcome: outcome === 'OUTCOME_MISS' && open.has(cell) ? 'FOG' : outcome };
  });
  const water = [...open].filter((cell) => game.soundings.get(cell) === 'clear' && !game.outcomes.has(cell));
  return [...shots, ...water.map((cell) => ({ cell, outcome: 'FOG', faded: true }))];
}

/** All that has landed. */
const landedScene = perRevision((game) => ({
  // In a storm, a ship of ours that has sunk is one more wreck.
  ships: game.ships
    .map((ship) => ({ ...ship, sunk: hasLost(game, ship.ship) }))
    .filter(({ sunk }) => !sunk || !game.joined.waves),
  fires: game.damage.filter(({ ship }) => !hasLost(game, ship)).map(({ cell }) => cell),
  pegs: [...ownPegs(game), ...contactPegs(game)],
  shots: new Map(game.shots),
  cleared: [...game.soundings].flatMap(([cell, found]) => (found === 'clear' ? cell : [])),
  wrecks: game.wrecks.flatMap(({ fleet = '', ship = '', cells }, index) => {
    const isLatest = index >= game.oldWrecks;
    return cells ? { fleet, ship, cells, seat: isLatest ? seatOf(game, fleet) : undefined } : [];
  }),
  ...salvoScene(game.lastRound ?? {}, (fleet) => seatOf(game, fleet), game.joined.fleet),
}));

/**
 * @param {Game} game
 * @param {Action} [sending] a pick that the node does not have yet
 * @param {Action} [chosen] unlike a pick, this can be taken back
 * @returns {Scene}
 */
export function battleScene(game, sending, chosen) {
  const landed = landedScene(game);
  const { cells, weapon } = chosen?.cells.length ? chosen : (sending ?? game.picks);
  const isChosen = cells === chosen?.cells;
  if (weapon)
    return { ...landed, weapon: { cells, isSonar: weapon === SONAR, state: isChosen ? 'held' : 'sent' } };
  const picks = cells.map((cell) => ({
    cell,
    outcome: isChosen ? 'CHOSEN' : 'PICKED',
    unconfirmed: Boolean(sending),
  }));
  // A pick takes the place of an earlier shot, unless that hit.
  const repeated = picks.map(({ cell }) => cell).filter((cell) => game.outcomes.has(cell));
  const pegs = repeated.length
    ? landed.pegs.filter(({ cell, outcome }) => outcome === 'OUTCOME_HIT' || !repeated.includes(cell))
    : landed.pegs;
  return { ...landed, pegs, picks };
}

/** Only what one rival has fired.
 * @type {(game: Game, fleet: string) => Scene}
 */
export function rivalScene(game, fleet) {
  const rival = who(game, fleet);
  const fired = [...game.shots].filter(([, by]) => by.some(({ seat }) => seat === rival.seat));
  return {
    dots: true,
    shots: new Map(fired.map(([cell]) => [cell, [rival]])),
    salvo: landedScene(game).salvo.filter(({ seat }) => seat === rival.seat),
  };
}

/** Every true fleet, or only that of one seat.
 * @type {(over: GameOver, only: number) => SceneShip[]}
 */
export const openedFleets = ({ standings = [] }, only) =>
  standings
    .filter(({ seat }) => !only || seat === only)
    .flatMap(({ seat, fleet, ships = [] }) => ships.map((ship) => ({ ...ship, owner: { seat, fleet } })));
