// What the chart shows during a game, and after it.

/** @import { GameOver } from '../events.js' */
/** @import { Scene, SceneShip } from './draw-scene.js' */
/** @import { Game } from './game.js' */
import { hasLost, isGone, seatOf, who } from './game.js';

/**
 * @param {Game} game
 * @param {string[]} [sending] picks that the node does not have yet
 * @param {string[]} [chosen] unlike picks, these can be taken back
 * @returns {Scene}
 */
export function battleScene(game, sending, chosen = []) {
  const pending = [
    ...(sending ?? game.picks).map((cell) => ({ cell, outcome: 'PICKED', unconfirmed: Boolean(sending) })),
    ...chosen.map((cell) => ({ cell, outcome: 'CHOSEN' })),
  ];
  const pegs = [...game.outcomes]
    .filter(([cell, outcome]) => !pending.some((each) => each.cell === cell) || outcome === 'OUTCOME_HIT')
    .map(([cell, outcome]) => {
      if (outcome !== 'OUTCOME_HIT') return { cell, outcome };
      const victims = game.victims.filter(({ cells }) => cells.includes(cell));
      return {
        cell,
        outcome,
        faded: victims.length > 0 && victims.every((victim) => isGone(game, victim)),
        victims: victims.map(({ fleet, ship, sunk }) => ({ ...who(game, fleet), ship, sunk })),
      };
    });
  return {
    ships: game.ships.map((ship) => ({ ...ship, sunk: hasLost(game, ship.ship) })),
    fires: game.damage.filter(({ ship }) => !hasLost(game, ship)).map(({ cell }) => cell),
    pegs,
    picks: pending,
    shots: game.shots,
    salvo: (game.lastRound?.shots ?? [])
      .filter(({ fleet }) => fleet !== game.joined.fleet)
      .map(({ cell, fleet }) => ({ cell, seat: seatOf(game, fleet) })),
  };
}

/** Only what one rival has fired.
 * @type {(game: Game, fleet: string) => Scene}
 */
export function rivalScene(game, fleet) {
  const rival = who(game, fleet);
  const fired = [...game.shots].filter(([, by]) => by.some(({ seat }) => seat === rival.seat));
  return {
    shots: new Map(fired.map(([cell]) => [cell, [rival]])),
    salvo: battleScene(game).salvo?.filter(({ seat }) => seat === rival.seat),
  };
}

/** Every true fleet, or only that of one seat.
 * @type {(over: GameOver, only: number) => SceneShip[]}
 */
export const openedFleets = ({ standings = [] }, only) =>
  standings
    .filter(({ seat }) => !only || seat === only)
    .flatMap(({ seat, fleet, ships = [] }) => ships.map((ship) => ({ ...ship, owner: { seat, fleet } })));
