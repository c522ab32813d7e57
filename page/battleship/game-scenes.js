// What the chart shows during a game, and after it.

/** @import { GameOver } from '../messages.js' */
/** @import { Peg, Scene, SceneShip } from './draw-scene.js' */
/** @import { Game } from './game.js' */
import { hasLost, isGone, perRevision, seatOf, who } from './game.js';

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

/** All that has landed. */
const landedScene = perRevision((game) => ({
  ships: game.ships.map((ship) => ({ ...ship, sunk: hasLost(game, ship.ship) })),
  fires: game.damage.filter(({ ship }) => !hasLost(game, ship)).map(({ cell }) => cell),
  pegs: [...game.outcomes.values()].map((shot) =>
    shot.outcome === 'OUTCOME_HIT' ? hitPeg(game, shot.cell) : shot,
  ),
  shots: new Map(game.shots),
  salvo: (game.lastRound?.shots ?? [])
    .filter(({ fleet }) => fleet !== game.joined.fleet)
    .map(({ cell, fleet }) => ({ cell, seat: seatOf(game, fleet) })),
}));

/**
 * @param {Game} game
 * @param {string[]} [sending] picks that the node does not have yet
 * @param {string[]} [chosen] unlike picks, these can be taken back
 * @returns {Scene}
 */
export function battleScene(game, sending, chosen = []) {
  const landed = landedScene(game);
  const picks = [
    ...(sending ?? game.picks).map((cell) => ({ cell, outcome: 'PICKED', unconfirmed: Boolean(sending) })),
    ...chosen.map((cell) => ({ cell, outcome: 'CHOSEN' })),
  ];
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
