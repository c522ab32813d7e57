// Cards that lie over the chart for a few seconds, or until they are pressed. The logbook says the same in words.

/** @import { RoundResolved } from '../messages.js' */
/** @import { Chart } from './chart.js' */
/** @import { Game } from './game.js' */
import { html } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { icon } from '../shared/icons.js';
import { battleship as t } from '../shared/words.js';
import { lengthOf, seatOf } from './game.js';
import { pegIcon } from './marks.js';
import { shipName, shipPicture } from './ships.js';

const MOMENT_MS = { sunk: 4500, wrecks: 5000, second: 1000, wave: 3200, leader: 4500 };

/** @type {(chart: Chart, kind: keyof typeof MOMENT_MS, ...content: import('../shared/dom.js').Child[]) => void} */
function showMoment({ element }, kind, ...content) {
  element.querySelector(`.moment-${kind}`)?.remove();
  const card = html('div', { class: `moment moment-${kind}`, 'aria-hidden': true }, ...content);
  card.addEventListener('click', () => card.remove());
  element.append(card);
  setTimeout(() => card.remove(), MOMENT_MS[kind]);
}

/** The player's own fleet has gone down.
 * @type {(chart: Chart, game: Game) => void}
 */
export const showSunk = (chart, { ghost }) =>
  showMoment(
    chart,
    'sunk',
    icon(ghost ? 'ghost' : 'anchor'),
    html('b', {}, t('youSank')),
    html('p', {}, t(ghost ? 'nowGhost' : 'nowWatching')),
  );

/** @type {(chart: Chart, wave: NonNullable<ReturnType<typeof import('./game.js').waveOf>>) => void} */
export const showWave = (chart, wave) =>
  showMoment(
    chart,
    'wave',
    html(
      'div',
      {},
      html('b', {}, t('wave', wave)),
      html(
        'p',
        {},
        ...Array.from({ length: wave.shots ?? 1 }, () => pegIcon('CHOSEN')),
        html('strong', {}, `×${wave.worth}`),
      ),
      t('waveRule', wave),
    ),
  );

/** @type {(chart: Chart, leader: import('./game.js').Who) => void} */
export const showLeader = (chart, leader) =>
  showMoment(chart, 'leader', html('p', {}, icon('star'), fleetLabel(leader), ' ', t('takesLead')));

/** All that everybody has just seen sink, by fleet.
 * @type {(chart: Chart, game: Game, round: RoundResolved) => void}
 */
export function showWrecks(chart, game, round) {
  const { sunkFleets = [] } = round;
  // A storm's wrecks are shown where they lay.
  const sunkShips = round.wrecks ? [] : (round.sunkShips ?? []);
  const fleets = new Set([...sunkFleets, ...sunkShips.map(({ fleet }) => fleet)]);
  const rows = [...fleets].map((fleet) => {
    const ships = sunkShips.flatMap((each) => (each.fleet === fleet ? each.ship : []));
    const isOut = sunkFleets.includes(fleet);
    const news = isOut
      ? t(game.joined.party ? 'turnsGhost' : 'goesDown')
      : t('loses', { ships: ships.map(shipName) });
    return html(
      'div',
      { class: isOut ? 'sinker out' : 'sinker' },
      html('p', {}, fleetLabel({ fleet, seat: seatOf(game, fleet) }), html('span', {}, news)),
      ...ships.slice(0, 1).map((ship) => shipPicture(ship, lengthOf(game, ship))),
      isOut && game.joined.party && icon('ghost'),
    );
  });
  if (rows.length) showMoment(chart, 'wrecks', ...rows);
}

/** @type {(chart: Chart, seconds: number) => void} */
export const showSecond = (chart, seconds) => showMoment(chart, 'second', String(seconds));

/** @param {Chart} chart */
export const clearMoments = ({ element }) =>
  element.querySelectorAll('.moment').forEach((card) => card.remove());
