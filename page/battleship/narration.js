// Events in words, for the logbook, the status line and a screen reader.

/** @import { Joined, PlayerEvent, RoundResolved, ShotResolved } from '../messages.js' */
/** @import { Game } from './game.js' */
import { noticeText } from '../shared/verdict.js';
import { battleship as t } from '../shared/words.js';
import { scoredShots } from './game.js';
import { shipName } from './ships.js';

/**
 * @typedef {object} Line
 * @property {'shot' | 'salvo' | 'sinking' | 'wreck' | 'damage' | 'loss' | 'fate' | 'news'} kind
 * @property {string} text
 * @property {string} [outcome] of a shot
 */

/** With more fleets than this, a round's shots are summed up. */
const MOST_LISTED = 3;

/** @type {(kind: Line['kind'], text: string) => Line} */
const line = (kind, text) => ({ kind, text });

/** @param {ShotResolved & {points: number}} shot */
function shotText({ cell, outcome, victims = [], points }) {
  const ships = victims.map(({ fleet, ship }) => t('theirShip', { fleet, ship: shipName(ship) }));
  if (outcome === 'OUTCOME_HIT') return t('logHit', { cell, ships, points });
  return t(outcome === 'OUTCOME_MISS' ? 'logMiss' : 'logTooLate', { cell });
}

/** Short enough for the status line.
 * @param {RoundResolved} round
 */
function volleyText(round) {
  const shots = scoredShots(round);
  if (shots.length === 1) return shotText(shots[0]);
  const outcomes = shots.map(({ cell, outcome }) => `${cell} ${t(outcome)}`);
  return [...outcomes, ...(round.points ? [`+${round.points}`] : [])].join(' · ');
}

/** What became of the player's last turn: the shots, or why there were none.
 * @param {Game} game
 */
export function lastTurnText({ lastRound, history, joined, out }) {
  if (!lastRound) return joined.shots ? t('firstVolley', { count: joined.shots }) : t('firstShot');
  if (lastRound.outcome || out) return volleyText(lastRound);
  const own = history.filter(({ notice }) => notice?.fleet === joined.fleet).at(-1)?.notice;
  return own ? noticeText(own, joined.fleet) : '';
}

/** A round's shots, for somebody who fired none of them.
 * @type {(round: RoundResolved) => string[]}
 */
function salvoTexts({ shots = [] }) {
  const fleets = [...new Set(shots.map(({ fleet }) => fleet))];
  const cellsOf = (/** @type {string} */ fleet) =>
    shots.flatMap((shot) => (shot.fleet === fleet ? shot.cell : []));
  if (fleets.length <= MOST_LISTED)
    return fleets.map((fleet) => t('logVolley', { fleet, cells: cellsOf(fleet) }));
  const [crossfire] = shots
    .map(({ cell }) => ({ cell, count: shots.filter((shot) => shot.cell === cell).length }))
    .sort((one, other) => other.count - one.count);
  const total = t('logSalvo', { count: shots.length });
  return [crossfire.count > 1 ? `${total} ${t('logCrossfire', crossfire)}` : total];
}

/** @type {(round: RoundResolved, viewer: Partial<Joined>) => Line[]} */
function narrateRound(round, { fleet: you, party }) {
  const { sinkings = [], damage = [], sunkFleets = [], sunkShips = [] } = round;
  const lost = new Set(damage.filter(({ sunk }) => sunk).map(({ ship }) => ship));
  const wrecks = sunkShips.filter(
    ({ fleet, ship }) =>
      fleet !== you && !sinkings.some((each) => each.fleet === fleet && each.ship === ship),
  );
  return [
    ...scoredShots(round).map((shot) => ({ ...line('shot', shotText(shot)), outcome: shot.outcome })),
    ...(round.volley ? [] : salvoTexts(round).map((text) => line('salvo', text))),
    ...sinkings.map(({ fleet, ship, bonus = 0 }) =>
      line('sinking', t('logSinking', { fleet, ship: shipName(ship), bonus })),
    ),
    ...[...new Set(wrecks.map(({ fleet }) => fleet))].map((fleet) => {
      const ships = wrecks.flatMap((each) => (each.fleet === fleet ? shipName(each.ship) : []));
      return line('wreck', t('logWreck', { fleet, ships }));
    }),
    ...damage.map(({ fleet, ship, cell }) =>
      line('damage', t('logDamage', { fleet, ship: shipName(ship), cell })),
    ),
    ...[...lost].map((ship) => line('loss', t('logLoss', { ship: shipName(ship) }))),
    ...sunkFleets
      .filter((fleet) => fleet !== you)
      .map((fleet) => line('news', t(party ? 'logGhost' : 'logOut', { fleet }))),
  ];
}

/** @type {(event: PlayerEvent, viewer?: Partial<Joined>) => Line[]} */
export function narrate({ started, roundResolved, notice, eliminated }, viewer = {}) {
  if (started && !viewer.fleet) return [line('salvo', t('logStarted', { count: started.fleets.length }))];
  if (notice) return [line('news', noticeText(notice, viewer.fleet))];
  if (eliminated?.forfeit) return [line('loss', t('logEliminated'))];
  if (eliminated) return [line('fate', `${t('youSank')} ${t(viewer.party ? 'nowGhost' : 'nowWatching')}`)];
  return roundResolved ? narrateRound(roundResolved, viewer) : [];
}
