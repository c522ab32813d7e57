// The user's rooms, a site's listed rooms, and at home their unfinished and recent games.

/** @import { ListedRoom, Settings } from '../messages.js' */
/** @import { Place, RecentGame, Site } from '../types.js' */
/** @import { Child } from '../shared/dom.js' */
import { gameName } from '../room/game-views.js';
import { memberships } from '../room/membership.js';
import { siteUrl } from '../shared/address.js';
import { toast } from '../shared/announcer.js';
import { confirmFirst } from '../shared/dialog.js';
import { button, html, panel } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { iconButton } from '../shared/icons.js';
import { locale } from '../shared/language.js';
import { battleship, common, room, start as t } from '../shared/words.js';

/** The rows of each list that fit beside the form, or on a phone under it. */
const FIRST_ROWS = matchMedia('(min-width: 58rem)').matches ? 3 : 1;
/** A browser has a room for each game against bots. */
const MOST_ROOMS = 10;

/** @type {Intl.DateTimeFormatOptions} */
const DATE = { day: 'numeric', month: 'short', hour: 'numeric', minute: 'numeric' };

/** @type {(settings: Settings, round?: number) => string} */
function progressText({ curuk }, round) {
  if (!round) return t('notBegun');
  return curuk ? t('move', { move: round }) : battleship('round', { round });
}

/** @param {RecentGame} recent */
function resultText({ settings, standing, place }) {
  if (!standing) return battleship('gameOver');
  if (settings.curuk) return t(standing.winner ? 'won' : 'lost');
  const { victory, survivor, topScorer, score = 0 } = standing;
  const titles = [survivor && battleship('survivor'), topScorer && battleship('topScorer')];
  const rank = victory ? titles.filter(Boolean).join(', ') : t('place', { place, players: settings.players });
  return `${rank} · ${t('points', { score })}`;
}

/** @type {(about: {settings?: Settings, date?: number, name?: string}, ...content: Child[]) => HTMLElement} */
function row({ settings, date = Date.now(), name }, ...content) {
  const when = new Date(date).toLocaleString(locale, DATE);
  const summary =
    settings && t('summary', { kind: gameName(settings), players: settings.players, date: when });
  const note = html('p', { class: 'note' }, summary || when, name && ' · ', name && html('bdi', {}, name));
  return html('li', { class: 'saved' }, note, ...content);
}

/** @type {(path: string, label: string, kind?: string) => HTMLElement} */
const link = (path, label, kind = '') => html('a', { class: `button ${kind}`, href: siteUrl(path) }, label);

/** @type {(path: string, title?: string) => HTMLElement} */
const roomLink = (path, title) => link(path, title || room('room', { code: path.split('/')[2] }), 'grow');

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
function listPanel(title, rows) {
  if (rows.length === 0) return [];
  const list = html('ul', {}, ...rows.slice(0, FIRST_ROWS));
  const showAll = () => {
    list.append(...rows.slice(FIRST_ROWS));
    rows[FIRST_ROWS].querySelector('a')?.focus();
    more.remove();
  };
  const more = button('quiet', showAll, t('showAll', { count: rows.length }));
  return [panel('saved-games', title, rows.length > FIRST_ROWS && more, list)];
}

export function siteLists() {
  const entered = memberships().filter(({ name }) => name);
  const rows = entered
    .slice(0, MOST_ROOMS)
    .map((each) =>
      row(
        each,
        roomLink(each.path, each.title),
        Boolean(each.title) && link(`/r/${each.path.split('/')[2]}/standings`, room('listedStandings')),
      ),
    );
  return listPanel(room('yourRooms'), rows);
}

/** @param {ListedRoom[]} rooms */
export function listedRooms(rooms) {
  const rows = rooms.map(({ code, title, next, online = 0, tables = 0, locked }) =>
    html(
      'li',
      { class: 'saved' },
      html(
        'p',
        { class: 'note' },
        next && `${gameName(next)} · `,
        room('listedActivity', { online, tables }),
      ),
      html('b', {}, html('bdi', {}, title || room('room', { code }))),
      link(`/tv/${code}`, room('listedWatch')),
      !locked && link(`/r/${code}`, room('listedJoin')),
    ),
  );
  return listPanel(room('listedRooms'), rows);
}

/** @type {(site: Site, onChange: () => void) => HTMLElement[]} */
export function homeLists({ places = [], recent = [] }, onChange) {
  /** @type {(place: Place, label: string, question: string) => HTMLElement} */
  function discardButton({ code }, label, question) {
    async function discard() {
      const { error } = await request('/discard', {}, `/r/${code}`);
      if (error) toast(describeFailure(error).textContent ?? '', 'bad');
      onChange();
    }
    return iconButton('close', label, () => confirmFirst(question, label, discard));
  }

  /** @type {HTMLElement[][]} */
  const [rooms, unfinished] = [[], []];
  for (const place of places) {
    const [{ settings, round }, path] = [place, `/r/${place.code}`];
    if (settings) {
      const [progress, resume] = [html('b', {}, progressText(settings, round)), link(path, common('resume'))];
      unfinished.push(row(place, progress, resume, discardButton(place, t('discard'), t('discardAsk'))));
    } else {
      const way = place.hosted ? 'closeRoom' : 'leave';
      rooms.push(row(place, roomLink(path), discardButton(place, room(way), room(`${way}Ask`))));
    }
  }
  const finished = recent.map((each) =>
    row(
      { ...each, name: each.standing?.fleet },
      html('b', {}, resultText(each)),
      link(`/r/${each.game}/games/${each.game}`, t('replay')),
    ),
  );
  return [
    ...listPanel(room('yourRooms'), rooms),
    ...listPanel(t('unfinished'), unfinished),
    ...listPanel(t('recent'), finished),
  ];
}
