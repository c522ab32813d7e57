// Tonight's standings, and a season's.

/** @import { Room, RoomMember } from '../messages.js' */
/** @import { Child } from '../shared/dom.js' */
import { siteUrl } from '../shared/address.js';
import { html, panel } from '../shared/dom.js';
import { locale } from '../shared/language.js';
import { standings as t } from '../shared/words.js';
import { asked, memberLink, roomPath, viewLink } from './address.js';

/** A longer table is cut into as many as three, which stand side by side where there is room. */
const ROWS = 20;

/** @param {Room} room */
export const everybody = ({ members = [], former = [] }) => [...members, ...former];

/** @param {string} text */
export const note = (text) => html('p', { class: 'note' }, text);

/** @type {(headings: string[], rows: {name: Child[], counts: number[], place?: number}[]) => HTMLElement} */
export function tables(headings, rows) {
  const parts = Math.min(3, Math.ceil(rows.length / ROWS));
  const length = Math.ceil(rows.length / parts);
  /** @param {(typeof rows)[number]} row */
  const line = ({ name, counts, place }) =>
    html(
      'tr',
      { 'data-place': place },
      html(
        'th',
        { scope: 'row' },
        html('div', {}, Boolean(place) && html('span', { class: 'place' }, String(place)), ...name),
      ),
      ...counts.map((count) => html('td', {}, count.toLocaleString(locale, { useGrouping: false }))),
    );
  const table = (/** @type {unknown} */ _, /** @type {number} */ part) =>
    html(
      'table',
      {},
      html(
        'thead',
        {},
        html('tr', {}, ...[t('player'), ...headings].map((text) => html('th', { scope: 'col' }, text))),
      ),
      html('tbody', {}, ...rows.slice(part * length, (part + 1) * length).map(line)),
    );
  return html('div', { class: 'tables', 'data-parts': parts }, ...Array.from({ length: parts }, table));
}

/** Equals share a place.
 * @type {(room: Room, members: RoomMember[], games: 'gamesTonight' | 'seasonGames', by: 'placePoints' | 'rating') => HTMLElement | undefined}
 */
function ranking({ members: present = [] }, members, games, by) {
  /** @param {RoomMember} member */
  const merit = (member) => member[by] ?? 0;
  const ranked = members.filter((member) => member[games]).sort((one, other) => merit(other) - merit(one));
  const rows = ranked.map((member) => ({
    place: 1 + ranked.findIndex((other) => merit(other) === merit(member)),
    name: [
      memberLink(member.record, member.name),
      !present.some(({ record }) => record === member.record) && html('span', { class: 'tag' }, t('left')),
    ],
    counts: [member[games] ?? 0, merit(member)],
  }));
  return rows.length ? tables([t('games'), t(by === 'rating' ? 'rating' : 'points')], rows) : undefined;
}

/** @param {Room} room */
export function seasonLinks({ season: present = 1 }) {
  const link = (/** @type {unknown} */ _, /** @type {number} */ age) => {
    const number = present - age;
    return viewLink(
      { record: asked.record, season: age && number },
      t('season', { number }),
      'button',
      number === (asked.season || present),
    );
  };
  return (
    present > 1 &&
    html('nav', { class: 'row', 'aria-label': t('seasons') }, ...Array.from({ length: present }, link))
  );
}

/** @param {Room} room */
export const tonightPanel = (room) =>
  panel(
    '',
    t('tonight'),
    note(t('tonightOrder')),
    ranking(room, everybody(room), 'gamesTonight', 'placePoints') ?? html('p', {}, t('noGameTonight')),
  );

/** @type {(room: Room, number: number, members: RoomMember[]) => HTMLElement} */
export function seasonPanel(room, number, members) {
  const ranked = ranking(room, members, 'seasonGames', 'rating');
  const href = siteUrl(`${roomPath()}/standings.csv?season=${number}`);
  return panel(
    '',
    t('season', { number }),
    note(t('seasonOrder')),
    ranked ?? html('p', {}, t('noGameInSeason')),
    ranked && html('a', { class: 'note download', href, download: true }, t('download')),
  );
}
