// The end: both titles, the standings and the audit.

/** @import { GameOver, Joined, Standing } from '../messages.js' */
import { html, panel, set } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { icon } from '../shared/icons.js';
import { auditReport, verdictTag } from '../shared/verdict.js';
import { battleship as t } from '../shared/words.js';
import { secretPoints } from './game.js';

const TITLES = /** @type {const} */ ([
  ['survivor', 'anchor'],
  ['topScorer', 'star'],
]);

/** @type {(over: GameOver, title: 'survivor' | 'topScorer') => Standing[]} */
const holders = ({ standings = [] }, title) => standings.filter((standing) => standing[title]);

/** Most fleets survive a storm, so there only the best of the victors is cheered.
 * @type {(over: GameOver, joined: Joined) => boolean}
 */
export function hasWon({ standings = [] }, { seat, waves }) {
  const victors = standings.filter(({ victory }) => victory);
  const best = Math.max(...victors.map(({ score = 0 }) => score));
  return victors.some((each) => each.seat === seat && (!waves || (each.score ?? 0) === best));
}

/** Many fleets survive a storm, so the titles alone do not say how one did.
 * @type {(over: GameOver, seat?: number) => string}
 */
export function placeText({ standings = [] }, seat) {
  const score = standings.find((each) => each.seat === seat)?.score ?? 0;
  const rank = 1 + standings.filter((each) => (each.score ?? 0) > score).length;
  return t('yourPlace', { rank, count: standings.length, score });
}

/** @param {GameOver} over */
export function titlesText(over) {
  const sentences = TITLES.map(([title]) => {
    const names = holders(over, title).map(({ fleet }) => fleet);
    return `${t(title)}: ${names.join(', ') || t('nobody')}.`;
  });
  return [`${t('gameOver')}.`, ...sentences].join(' ');
}

/** @param {GameOver} over */
export const titleCards = (over) =>
  html(
    'div',
    { class: 'titles' },
    ...TITLES.map(([title, symbol]) => {
      const labels = holders(over, title).map(({ seat, fleet }) => fleetLabel({ seat, fleet }));
      return html(
        'section',
        { class: 'title', 'aria-label': t(title) },
        html('span', { class: 'medal' }, icon(symbol)),
        html('div', {}, html('h2', {}, t(title)), ...(labels.length ? labels : [t('nobody')])),
      );
    }),
  );

/**
 * Pressing a row shows that fleet alone; pressing it again shows all.
 * @param {GameOver} over
 * @param {number | undefined} ownSeat
 * @param {() => void} redraw
 * @param {import('../messages.js').PublicScore[]} publicScores a storm's last
 */
export function createStandings(over, ownSeat, redraw, publicScores = []) {
  const standings = over.standings ?? [];
  const best = Math.max(1, ...standings.map(({ score = 0 }) => score));
  let chosen = 0;

  /** @param {number} seat */
  function choose(seat) {
    chosen = seat === chosen ? 0 : seat;
    rows.forEach((row, index) => set(row, { 'aria-pressed': standings[index].seat === chosen }));
    redraw();
  }

  const rows = standings.map((standing) =>
    html(
      'button',
      {
        type: 'button',
        class: 'standing',
        'aria-pressed': false,
        '--share': (standing.score ?? 0) / best,
        onclick: () => choose(standing.seat),
      },
      fleetLabel({ ...standing, you: standing.seat === ownSeat }),
      standing.verdict !== 'VERDICT_HONEST' && verdictTag(standing),
      ...TITLES.map(
        ([title, symbol]) =>
          standing[title] && html('span', { role: 'img', 'aria-label': t(title) }, icon(symbol)),
      ),
      secretPoints(standing, publicScores) > 0 &&
        html('small', { class: 'note' }, t('secretPart', { count: secretPoints(standing, publicScores) })),
      html('b', {}, String(standing.score ?? 0)),
    ),
  );

  const list = html('ol', { class: 'standings' }, ...rows.map((row) => html('li', {}, row)));
  return { element: panel('', t('standings'), list, auditReport(over)), chosen: () => chosen };
}
