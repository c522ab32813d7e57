// A page of results: the room's, or one member's.

/** @import { FinishedGame, History, Room } from '../messages.js' */
import { gameName } from '../room/game-views.js';
import { siteUrl } from '../shared/address.js';
import { html, panel } from '../shared/dom.js';
import { locale } from '../shared/language.js';
import { standings as t } from '../shared/words.js';
import { asked, memberLink, roomPath, viewLink } from './address.js';
import { note } from './rankings.js';

/** @type {Intl.DateTimeFormatOptions} */
const DATE = { dateStyle: 'medium', timeStyle: 'short' };

/** @type {(room: Room, finished: FinishedGame) => HTMLElement} */
function result(
  { games = 0, replaysKept = 0 },
  { game, number, settings, standings, places = [], ended, final },
) {
  const players = standings
    .map(({ fleet }, index) => ({ fleet, place: 0, ...places[index] }))
    .sort((one, other) => one.place - other.place);
  return html(
    'li',
    {},
    html(
      'div',
      { class: 'row' },
      html('b', {}, `${number}. ${gameName(settings)}`),
      final && html('span', { class: 'tag' }, t('final')),
      html('span', { class: 'note' }, ended ? new Date(1000 * ended).toLocaleString(locale, DATE) : ''),
      number > games - replaysKept &&
        html('a', { href: siteUrl(`${roomPath()}/games/${game}`) }, t('replay', { number })),
    ),
    html(
      'p',
      { class: 'row' },
      ...players.map(({ fleet, place, record }) =>
        html(
          record === asked.record ? 'b' : 'span',
          { 'data-place': place },
          html('span', { class: 'place' }, String(place)),
          ' ',
          memberLink(record, fleet),
        ),
      ),
    ),
  );
}

/** @type {(room: Room, history: History) => HTMLElement} */
export const historyPanel = (room, { games = [], more }) =>
  panel(
    '',
    t('history'),
    note(t('replaysKept', { count: room.replaysKept ?? 0 })),
    games.length
      ? html('ol', { class: 'results' }, ...games.map((game) => result(room, game)))
      : html('p', {}, t('noGames')),
    html(
      'div',
      { class: 'row' },
      asked.before > 0 && viewLink({ ...asked, before: 0 }, t('newest'), 'button'),
      more && viewLink({ ...asked, before: games.at(-1)?.number }, t('older'), 'button'),
    ),
  );
