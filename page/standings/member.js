// One member's season: their rating over time, and their record against the others.

/** @import { MemberRecord, Rival, Room } from '../messages.js' */
import { html, panel, svg } from '../shared/dom.js';
import { standings as t } from '../shared/words.js';
import { memberLink } from './address.js';
import { everybody, note, tables } from './rankings.js';

/** @param {number[]} ratings */
function chart(ratings) {
  const [worst, best] = [Math.min(...ratings), Math.max(...ratings)];
  /** @param {number} rating */
  const y = (rating) => (best === worst ? 60 : 110 - (100 * (rating - worst)) / (best - worst));
  const step = 310 / Math.max(1, ratings.length - 1);
  const points = ratings.map((rating, index) => [40 + index * step, y(rating)]);
  const [cx, cy] = points[points.length - 1];
  const scale = [...new Set([worst, best])].flatMap((rating) => [
    svg('path', { d: `M40 ${y(rating)}H350` }),
    svg('text', { x: 34, y: y(rating) + 4 }, String(rating)),
  ]);
  return html(
    'div',
    {},
    svg(
      'svg',
      { class: 'ratings', viewBox: '0 0 360 120', 'aria-hidden': true },
      ...scale,
      svg('polyline', { points: points.join(' ') }),
      svg('circle', { cx, cy, r: 4 }),
    ),
    note(t('chart', { first: ratings[0], last: ratings.at(-1), best })),
  );
}

/** @param {Rival} rival */
const meetings = ({ ahead = 0, level = 0, behind = 0 }) => ahead + level + behind;

/** @type {(room: Room, name: string, number: number, record: MemberRecord) => HTMLElement} */
export function memberPanels(room, name, number, { ratings = [], rivals = [] }) {
  const names = new Map(everybody(room).map((member) => [member.record, member.name]));
  const rows = [...rivals]
    .sort((one, other) => meetings(other) - meetings(one))
    .map(({ record, ahead = 0, level = 0, behind = 0 }) => ({
      name: [memberLink(record, names.get(record) ?? t('somebody'))],
      counts: [ahead, level, behind],
    }));
  return html(
    'div',
    { class: 'stack' },
    panel('', t('season', { number }), ratings.length ? chart(ratings) : html('p', {}, t('noGameInSeason'))),
    rows.length > 0 &&
      panel(
        'rivals',
        t('rivals'),
        note(t('rivalsOrder', { name })),
        tables([t('ahead'), t('level'), t('behind')], rows),
      ),
  );
}
