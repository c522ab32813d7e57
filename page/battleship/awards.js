// Small honours beside the titles, from what the audit counted.

/** @import { Feats, Replay } from '../messages.js' */
import { html, panel } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { icon } from '../shared/icons.js';
import { battleship as t } from '../shared/words.js';

/** What more fleets than this have done is nothing special. */
const MOST_HOLDERS = 3;

/** Each award, its symbol, and how much of it a fleet has.
 * @type {[name: 'streak' | 'finisher' | 'marksman' | 'haunter', import('../shared/icons.js').IconName, (feats: Feats) => number][]}
 */
const AWARDS = [
  ['streak', 'heat', ({ longestStreak = 0 }) => (longestStreak > 1 ? longestStreak : 0)],
  ['finisher', 'anchor', ({ finishingBlows = 0 }) => finishingBlows],
  ['marksman', 'aim', ({ hits = 0, shots }) => (shots ? Math.round((100 * hits) / shots) : 0)],
  ['haunter', 'ghost', ({ ghostPoints = 0 }) => ghostPoints],
];

/** Like the titles, they go only to those who played fair.
 * @type {(replay: Replay) => HTMLElement[]}
 */
export function awardCards({ feats = [], gameOver: { standings = [] } }) {
  const honest = standings.filter(({ verdict }) => verdict === 'VERDICT_HONEST');
  const entrants = honest.flatMap(({ seat, fleet }) =>
    feats[seat - 1] ? { ...feats[seat - 1], seat, fleet } : [],
  );
  return AWARDS.flatMap(([name, symbol, measure]) => {
    const count = Math.max(0, ...entrants.map(measure));
    const holders = entrants.filter((each) => measure(each) === count);
    if (count === 0 || holders.length > MOST_HOLDERS) return [];
    return html(
      'li',
      { class: 'award' },
      icon(symbol),
      html(
        'div',
        {},
        html('h3', {}, t(name)),
        html('p', { class: 'row' }, ...holders.map(fleetLabel)),
        html('p', { class: 'note' }, t(`${name}Count`, { count })),
      ),
    );
  });
}

/** @type {(replay: Replay) => HTMLElement[]} none if nobody has an award */
export function awardsPanel(replay) {
  const cards = awardCards(replay);
  return cards.length ? [panel('', t('awards'), html('ul', { class: 'awards' }, ...cards))] : [];
}
