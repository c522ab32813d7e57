// Events in words, for the logbook, the status line and a screen reader.

/** @import { PlayerEvent, RoundResolved } from '../events.js' */
/** @import { Game } from './game.js' */
import { noticeText } from '../shared/verdict.js';
import { battleship as t } from '../shared/words.js';
import { shipName } from './ships.js';

/** @typedef {{kind: 'shot' | 'sinking' | 'damage' | 'loss' | 'news', text: string}} Line */

/** @param {RoundResolved} round */
function shotText({ cell, outcome, victims = [], sinkings = [], points = 0 }) {
  if (!outcome) return '';
  const ships = victims.map(({ fleet, ship }) => t('theirShip', { fleet, ship: shipName(ship) }));
  // Each bonus has a line of its own.
  const bonuses = sinkings.reduce((sum, { bonus = 0 }) => sum + bonus, 0);
  if (outcome === 'OUTCOME_HIT') return t('logHit', { cell, ships, points: points - bonuses });
  return t(outcome === 'OUTCOME_MISS' ? 'logMiss' : 'logTooLate', { cell });
}

/** What became of the player's last turn: the shot, or why there was none.
 * @param {Game} game
 */
export function lastTurnText({ lastRound, history, joined, out }) {
  if (!lastRound) return t('firstShot');
  if (lastRound.outcome || out) return shotText(lastRound);
  const own = history.filter(({ notice }) => notice?.fleet === joined.fleet).at(-1)?.notice;
  return own ? noticeText(own, joined.fleet) : '';
}

/** @type {(kind: Line['kind'], text: string) => Line} */
const line = (kind, text) => ({ kind, text });

/** @type {(event: PlayerEvent, you?: string) => Line[]} */
export function narrate({ roundResolved, notice, eliminated }, you) {
  if (notice) return [line('news', noticeText(notice, you))];
  if (eliminated) return [line('loss', t('logEliminated'))];
  if (!roundResolved) return [];
  const { outcome, sinkings = [], damage = [], sunkFleets = [] } = roundResolved;
  const lost = new Set(damage.filter(({ sunk }) => sunk).map(({ ship }) => ship));
  return [
    ...(outcome ? [line('shot', shotText(roundResolved))] : []),
    ...sinkings.map(({ fleet, ship, bonus = 0 }) =>
      line('sinking', t('logSinking', { fleet, ship: shipName(ship), bonus })),
    ),
    ...damage.map(({ fleet, ship, cell }) =>
      line('damage', t('logDamage', { fleet, ship: shipName(ship), cell })),
    ),
    ...[...lost].map((ship) => line('loss', t('logLoss', { ship: shipName(ship) }))),
    ...sunkFleets.map((fleet) => line('news', t('logOut', { fleet }))),
  ];
}
