// What the chart shows during a game, and after it.

/** @import { GameOver } from '../events.js' */
/** @import { Scene, SceneShip } from './draw-scene.js' */
/** @import { Game } from './game.js' */
import { hasLost, isGone, seatOf } from './game.js';

/** @type {(game: Game, picks?: string[], chosen?: string[]) => Scene} picks are final, unlike what is chosen */
export function battleScene(game, picks = [], chosen = []) {
  const pending = [
    ...picks.map((cell) => ({ cell, outcome: 'PICKED' })),
    ...chosen.map((cell) => ({ cell, outcome: 'CHOSEN' })),
  ];
  const who = (/** @type {string} */ fleet) => ({ fleet, seat: seatOf(game, fleet) });
  const pegs = [...game.outcomes]
    .filter(([cell, outcome]) => !pending.some((each) => each.cell === cell) || outcome === 'OUTCOME_HIT')
    .map(([cell, outcome]) => {
      const victims = game.victims.filter(({ cells }) => cells.includes(cell));
      return {
        cell,
        outcome,
        faded: victims.length > 0 && victims.every((victim) => isGone(game, victim)),
        victims: victims.map(({ fleet, ship, sunk }) => ({ ...who(fleet), ship, sunk })),
      };
    });
  return {
    ships: game.ships.map((ship) => ({ ...ship, sunk: hasLost(game, ship.ship) })),
    fires: game.damage.filter(({ ship }) => !hasLost(game, ship)).map(({ cell }) => cell),
    pegs: [...pegs, ...pending],
    shots: [...game.shots].map(([cell, fleets]) => ({ cell, by: fleets.map(who) })),
    salvo: (game.lastRound?.shots ?? [])
      .filter(({ fleet }) => fleet !== game.joined.fleet)
      .map(({ cell, fleet }) => ({ cell, seat: seatOf(game, fleet) })),
  };
}

/** Only what one rival has fired.
 * @type {(game: Game, fleet: string) => Scene}
 */
export function rivalScene(game, fleet) {
  const seat = seatOf(game, fleet);
  return {
    shots: [...game.shots].flatMap(([cell, fleets]) =>
      fleets.includes(fleet) ? { cell, by: [{ seat, fleet }] } : [],
    ),
    salvo: battleScene(game).salvo?.filter((shot) => shot.seat === seat),
  };
}

/** Every true fleet, or only that of one seat.
 * @type {(over: GameOver, only: number) => SceneShip[]}
 */
export const openedFleets = ({ standings = [] }, only) =>
  standings
    .filter(({ seat }) => !only || seat === only)
    .flatMap(({ seat, fleet, ships = [] }) => ships.map((ship) => ({ ...ship, owner: { seat, fleet } })));
