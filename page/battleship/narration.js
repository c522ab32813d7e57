// Events in words, for the logbook, the status line and a screen reader.

/** @import { Joined, PlayerEvent, RoundResolved, ShotResolved } from '../messages.js' */
/** @import { Game } from './game.js' */
import { noticeText } from '../shared/verdict.js';
import { battleship as t } from '../shared/words.js';
import { othersInFog, scoredShots } from './game.js';
import { shipName } from './ships.js';
import { SONAR, endsOf, weaponName } from './weapons.js';

/**
 * @typedef {object} Line
 * @property {'shot' | 'weapon' | 'salvo' | 'fog' | 'sinking' | 'wreck' | 'damage' | 'loss' | 'fate' | 'news'} kind
 * @property {string} text
 * @property {string} [outcome] of a shot
 */

/** @typedef {Omit<ShotResolved, 'outcome'> & {outcome: ShotResolved['outcome'] | 'FOG', points: number}} Shot */

/** With more fleets than this, a round's shots are summed up. */
const MOST_LISTED = 3;

/** @type {(kind: Line['kind'], text: string) => Line} */
const line = (kind, text) => ({ kind, text });

/** A miss is none yet while a fleet in fog has to answer it.
 * @type {(round: RoundResolved, you?: string) => Shot[]}
 */
const shotsSoFar = (round, you) =>
  scoredShots(round).map((shot) =>
    shot.outcome === 'OUTCOME_MISS' && othersInFog(round, you).length ? { ...shot, outcome: 'FOG' } : shot,
  );

/** @param {Shot} shot */
function shotText({ cell, outcome, victims = [], points }) {
  const ships = victims.map(({ fleet, ship }) => t('theirShip', { fleet, ship: shipName(ship) }));
  if (outcome === 'OUTCOME_HIT') return t('logHit', { cell, ships, points });
  if (outcome === 'FOG') return t('logSoFar', { cell });
  return t(outcome === 'OUTCOME_MISS' ? 'logMiss' : 'logTooLate', { cell });
}

/** What a player's own weapon did, if they used one.
 * @type {(round: RoundResolved, you?: string) => string | undefined}
 */
function ownWeaponText({ weapons = [], contacts = [], volley = [] }, you) {
  const own = weapons.find(({ fleet }) => fleet === you);
  if (!own) return undefined;
  const used = t('logOwnWeapon', { weapon: weaponName(own.weapon), ...endsOf(own.cells) });
  if (own.weapon === SONAR)
    return `${used} ${t(contacts.length ? 'logContacts' : 'logNoContact', { cells: contacts })}`;
  return `${used} ${t('logHits', { count: volley.filter(({ outcome }) => outcome === 'OUTCOME_HIT').length })}`;
}

/** Short enough for the status line.
 * @type {(round: RoundResolved, you?: string) => string}
 */
function volleyText(round, you) {
  const weapon = ownWeaponText(round, you);
  if (weapon) return round.points ? `${weapon} +${round.points}` : weapon;
  const shots = shotsSoFar(round, you);
  if (shots.length === 1) return shotText(shots[0]);
  const outcomes = shots.map(({ cell, outcome }) => `${cell} ${t(outcome)}`);
  return [...outcomes, ...(round.points ? [`+${round.points}`] : [])].join(' · ');
}

/** @type {(round: RoundResolved, viewer: Joined) => boolean} */
export const wasMissed = ({ inFog = [] }, { fleet = '' }) => inFog.includes(fleet);

/** What became of the player's last turn: the shots, or why there were none.
 * @param {Game} game
 */
export function lastTurnText({ lastRound, history, joined, out, unanswered }) {
  if (!lastRound && joined.waves) return t('firstStorm');
  if (!lastRound) return joined.shots ? t('firstVolley', { count: joined.shots }) : t('firstShot');
  const own = history.filter(({ notice }) => notice?.fleet === joined.fleet).at(-1)?.notice;
  if (wasMissed(lastRound, joined)) {
    const missed = history.flatMap(({ roundResolved: each }) =>
      each && each.round >= (own?.round ?? 0) ? each : [],
    );
    const hits = missed.flatMap(({ damage = [] }) => damage).length;
    return t('meanwhile', { count: missed.length, hits });
  }
  // Once a fleet has answered late, the round's own words are out of date.
  const [late] = othersInFog(lastRound, joined.fleet).filter(
    (fleet) => !unanswered.some((each) => each.fleet === fleet),
  );
  if (late) return t('fogAnswered', { fleet: late });
  if (lastRound.outcome || out || ownWeaponText(lastRound, joined.fleet))
    return volleyText(lastRound, joined.fleet);
  return own && own.round === lastRound.round ? noticeText(own, joined.fleet) : '';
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
function narrateRound(round, viewer) {
  const { fleet: you, party } = viewer;
  const { sinkings = [], damage = [], sunkFleets = [], sunkShips = [], weapons = [] } = round;
  const weapon = ownWeaponText(round, you);
  const fleets = othersInFog(round, you);
  const lost = new Set(damage.filter(({ sunk }) => sunk).map(({ ship }) => ship));
  const wrecks = sunkShips.filter(
    ({ fleet, ship }) =>
      !round.wrecks && fleet !== you && !sinkings.some((each) => each.fleet === fleet && each.ship === ship),
  );
  return [
    ...(weapon ? [line('weapon', weapon)] : []),
    ...shotsSoFar(round, you)
      .filter(({ outcome }) => !weapon || (outcome !== 'OUTCOME_MISS' && outcome !== 'FOG'))
      .map((shot) => ({ ...line('shot', shotText(shot)), outcome: shot.outcome })),
    ...(fleets.length && (round.volley || weapon) ? [line('fog', t('logUnanswered', { fleets }))] : []),
    ...(round.volley || weapon ? [] : salvoTexts(round).map((text) => line('salvo', text))),
    ...sinkings.map(({ fleet, ship, bonus = 0 }) =>
      line('sinking', t('logSinking', { fleet, ship: shipName(ship), bonus })),
    ),
    ...[...new Set(wrecks.map(({ fleet }) => fleet))].map((fleet) => {
      const ships = wrecks.flatMap((each) => (each.fleet === fleet ? shipName(each.ship) : []));
      return line('wreck', t('logWreck', { fleet, ships }));
    }),
    ...weapons
      .filter(({ fleet }) => fleet !== you)
      .map(({ fleet, weapon, cells }) =>
        line('salvo', t('logWeapon', { fleet, weapon: weaponName(weapon), ...endsOf(cells) })),
      ),
    ...(round.wrecks ?? []).map(({ fleet, ship = '', cells, sunkBy }) =>
      line('wreck', t('logWreckAt', { fleet, ship: shipName(ship), by: sunkBy, ...endsOf(cells) })),
    ),
    ...damage.map(({ fleet, ship, cell }) =>
      line('damage', t('logDamage', { fleet, ship: shipName(ship), cell })),
    ),
    ...[...lost].map((ship) => line('loss', t('logLoss', { ship: shipName(ship) }))),
    ...sunkFleets
      .filter((fleet) => fleet !== you)
      .map((fleet) => line('news', t(party ? 'logGhost' : 'logOut', { fleet }))),
  ];
}

/** The rounds that come out of a fog. Only their hits are news.
 * @type {(event: PlayerEvent) => RoundResolved[]}
 */
export const lateRounds = ({ fogLifted }) =>
  (fogLifted?.rounds ?? []).map((round) => ({
    ...round,
    volley: round.volley?.filter(({ victims }) => victims),
  }));

/** @type {(round: RoundResolved, viewer: Joined) => Line[]} */
export const narrateLate = (round, viewer) => [
  ...(round.contacts ? [line('weapon', t('logContacts', { cells: round.contacts }))] : []),
  ...narrateRound(round, viewer),
];

/** @type {(event: PlayerEvent, viewer?: Partial<Joined>) => Line[]} */
export function narrate({ started, roundResolved, fogLifted, notice, eliminated }, viewer = {}) {
  const { fleet } = fogLifted ?? {};
  if (fleet) return [line('news', t(fleet === viewer.fleet ? 'youLifted' : 'lifted', { fleet }))];
  if (started && !viewer.fleet) return [line('salvo', t('logStarted', { count: started.fleets.length }))];
  if (notice) return [line('news', noticeText(notice, viewer.fleet))];
  if (eliminated?.forfeit) return [line('loss', t('logEliminated'))];
  if (eliminated) return [line('fate', `${t('youSank')} ${t(viewer.party ? 'nowGhost' : 'nowWatching')}`)];
  return roundResolved ? narrateRound(roundResolved, viewer) : [];
}
