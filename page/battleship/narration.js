// Events in words, for the logbook, the status line and a screen reader.

/** @import { Joined, PlayerEvent, RoundResolved, ShotResolved } from '../messages.js' */
/** @import { Game } from './game.js' */
import { noticeText } from '../shared/verdict.js';
import { battleship as t } from '../shared/words.js';
import { scoredShots, waveOf } from './game.js';
import { shipName } from './ships.js';
import { SONAR, endsOf, weaponName } from './weapons.js';

/**
 * @typedef {object} Line
 * @property {'shot' | 'weapon' | 'wave' | 'salvo' | 'sinking' | 'wreck' | 'damage' | 'loss' | 'fate' | 'news'} kind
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

/** The wave that begins after a round, if one does.
 * @type {(viewer: Partial<Joined>, round: number) => ReturnType<typeof waveOf>}
 */
export function waveAfter(viewer, round) {
  const wave = waveOf(viewer, round + 1);
  return wave?.firstRound === round + 1 ? wave : undefined;
}

/** Short enough for the status line.
 * @type {(round: RoundResolved, you?: string) => string}
 */
function volleyText(round, you) {
  const weapon = ownWeaponText(round, you);
  if (weapon) return round.points ? `${weapon} +${round.points}` : weapon;
  const shots = scoredShots(round);
  if (shots.length === 1) return shotText(shots[0]);
  const outcomes = shots.map(({ cell, outcome }) => `${cell} ${t(outcome)}`);
  return [...outcomes, ...(round.points ? [`+${round.points}`] : [])].join(' · ');
}

/** What became of the player's last turn: the shots, or why there were none.
 * @param {Game} game
 */
export function lastTurnText({ lastRound, history, joined, out }) {
  if (!lastRound && joined.waves) return t('firstStorm');
  if (!lastRound) return joined.shots ? t('firstVolley', { count: joined.shots }) : t('firstShot');
  if (lastRound.outcome || out || ownWeaponText(lastRound, joined.fleet))
    return volleyText(lastRound, joined.fleet);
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
function narrateRound(round, viewer) {
  const { fleet: you, party } = viewer;
  const { sinkings = [], damage = [], sunkFleets = [], sunkShips = [], weapons = [] } = round;
  const [weapon, wave] = [ownWeaponText(round, you), waveAfter(viewer, round.round)];
  const lost = new Set(damage.filter(({ sunk }) => sunk).map(({ ship }) => ship));
  const wrecks = sunkShips.filter(
    ({ fleet, ship }) =>
      !round.wrecks && fleet !== you && !sinkings.some((each) => each.fleet === fleet && each.ship === ship),
  );
  return [
    ...(weapon ? [line('weapon', weapon)] : []),
    ...scoredShots(round)
      .filter(({ outcome }) => !weapon || outcome !== 'OUTCOME_MISS')
      .map((shot) => ({ ...line('shot', shotText(shot)), outcome: shot.outcome })),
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
    ...(wave ? [line('wave', `${t('wave', wave)}. ${t('waveRule', wave)}`)] : []),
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
