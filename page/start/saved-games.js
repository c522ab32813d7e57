// The lists of unfinished and of recent games.

/** @import { RecentGame, SavedGame } from '../types.js' */
/** @import { Child } from '../shared/dom.js' */
import { siteUrl } from '../shared/address.js';
import { confirmFirst } from '../shared/dialog.js';
import { button, html, panel } from '../shared/dom.js';
import { iconButton } from '../shared/icons.js';
import { locale } from '../shared/language.js';
import { battleship, common, room, start as t } from '../shared/words.js';

/** The rows of each list that fit beside the form, or on a phone under it. */
const FIRST_ROWS = matchMedia('(min-width: 58rem)').matches ? 3 : 1;

const dates = new Intl.DateTimeFormat(locale, {
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: 'numeric',
});

/** @param {SavedGame} saved */
function progressText({ kind, round }) {
  if (!round) return t('notBegun');
  return kind === 'curuk' ? t('move', { move: round }) : battleship('round', { round });
}

/** @param {RecentGame} recent */
function resultText({ kind, players, result }) {
  if (kind === 'curuk') return t(result.winner ? 'won' : 'lost');
  const { victory, survivor, topScorer, score = 0, place } = result;
  const titles = [survivor && battleship('survivor'), topScorer && battleship('topScorer')];
  const rank = victory ? titles.filter(Boolean).join(', ') : t('place', { place, players });
  return `${rank} · ${t('points', { score })}`;
}

/** @type {(saved: SavedGame, state: Child, ...actions: Child[]) => HTMLElement} */
const row = ({ name, kind, players, date }, state, ...actions) =>
  html(
    'li',
    { class: 'saved' },
    html(
      'p',
      { class: 'note' },
      t('summary', { kind: t(kind), players, date: dates.format(date) }),
      ' · ',
      html('bdi', {}, name),
    ),
    html('b', {}, state),
    ...actions,
  );

/** @type {(hosted: SavedGame, ...actions: Child[]) => HTMLElement} */
const roomRow = ({ game, name, date }, ...actions) =>
  html(
    'li',
    { class: 'saved' },
    html('p', { class: 'note' }, dates.format(date), ' · ', html('bdi', {}, name)),
    html('b', {}, room('room', { code: game })),
    ...actions,
  );

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
function listPanel(title, rows) {
  if (rows.length === 0) return [];
  const list = html('ul', {}, ...rows.slice(0, FIRST_ROWS));
  const showAll = () => {
    list.append(...rows.slice(FIRST_ROWS));
    rows[FIRST_ROWS].querySelector('button')?.focus();
    more.remove();
  };
  const more = button('quiet', showAll, t('showAll', { count: rows.length }));
  return [panel('saved-games', title, rows.length > FIRST_ROWS && more, list)];
}

/**
 * @param {{unfinished?: SavedGame[], recent?: RecentGame[]}} games
 * @param {(request: object) => void} start
 * @param {(request: object) => void} discard
 */
export function savedGames({ unfinished = [], recent = [] }, start, discard) {
  const roomRows = unfinished
    .filter((saved) => saved.room)
    .map((hosted) => {
      const { game, name } = hosted;
      const ask = () => confirmFirst(room('closeRoomAsk'), room('closeRoom'), () => discard({ game, name }));
      return roomRow(
        hosted,
        button('', () => start({ mode: 'resume', game, name }), common('backToRoom')),
        iconButton('close', room('closeRoom'), ask),
      );
    });
  const unfinishedRows = unfinished
    .filter((saved) => !saved.room)
    .map((saved) => {
      const { game, name } = saved;
      const ask = () => confirmFirst(t('discardAsk'), t('discard'), () => discard({ game, name }));
      return row(
        saved,
        progressText(saved),
        button('', () => start({ mode: 'resume', game, name }), common('resume')),
        iconButton('close', t('discard'), ask),
      );
    });
  const recentRows = recent.map((saved) => {
    const { game, name, seat, replay } = saved;
    return row(
      saved,
      html('a', { href: siteUrl(seat) }, resultText(saved)),
      html('a', { class: 'button', href: siteUrl(replay) }, t('replay')),
      button('', () => start({ mode: 'rematch', game, name }), common('rematch')),
    );
  });
  return [
    ...listPanel(room('yourRooms'), roomRows),
    ...listPanel(t('unfinished'), unfinishedRows),
    ...listPanel(t('recent'), recentRows),
  ];
}
