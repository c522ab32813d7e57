// The evening so far: the tally, and each finished game with its replay and transcript.

/** @import { FinishedGame, RoomMember } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { isOnDevice } from '../node/own-seats.js';
import { html, panel, showList } from '../shared/dom.js';
import { icon, iconLink } from '../shared/icons.js';
import { IN_NEW_TAB } from '../shared/replay-links.js';
import { battleship, common, room as t, start } from '../shared/words.js';
import { gameName } from './game-views.js';
import { memberLabel } from './members.js';
import { gamePath, usableTicket } from './visit.js';

/** @typedef {'games' | 'survivor' | 'topScorer' | 'wins' | 'points'} Column */

/** @type {(name: 'anchor' | 'star' | 'check', label: string) => HTMLElement} */
const symbol = (name, label) =>
  html('span', { title: label }, icon(name), html('span', { class: 'unseen' }, label));

/** @type {Record<Column, () => HTMLElement | string>} */
const HEADINGS = {
  games: () => t('played'),
  survivor: () => symbol('anchor', battleship('survivor')),
  topScorer: () => symbol('star', battleship('topScorer')),
  wins: () => start('curuk'),
  points: () => t('points'),
};

/** @param {RoomMember} member */
const titlesOf = ({ survivor = 0, topScorer = 0, wins = 0 }) => survivor + topScorer + wins;

/** @type {(one: RoomMember, other: RoomMember) => number} */
const byRank = (one, other) => (other.points ?? 0) - (one.points ?? 0) || titlesOf(other) - titlesOf(one);

/** @param {{columns: Column[], rows: {id: number, name: string, isGone: boolean, counts: number[]}[]}} tally */
const tallyTable = ({ columns, rows }) =>
  html(
    'table',
    { class: 'tally' },
    html(
      'thead',
      {},
      html(
        'tr',
        {},
        html('th', {}, t('player')),
        ...columns.map((column) => html('th', {}, HEADINGS[column]())),
      ),
    ),
    html(
      'tbody',
      {},
      ...rows.map((row) =>
        html(
          'tr',
          {},
          html('th', { scope: 'row' }, memberLabel(row, row.isGone && t('gone'))),
          ...row.counts.map((count) => html('td', {}, String(count))),
        ),
      ),
    ),
  );

/** @param {Visit} visit */
export function createTally(visit) {
  const content = html('div');
  const element = panel('tally-panel', t('tally'), content);
  return {
    element,
    draw() {
      const { members = [], former = [] } = visit.room;
      const ranked = [...members, ...former].filter(({ games }) => games).sort(byRank);
      /** @param {Column} column */
      const anybodyHas = (column) => ranked.some((member) => member[column]);
      /** @type {Column[]} */
      const ofBattleship = ['survivor', 'topScorer', 'points'];
      const columns = /** @type {Column[]} */ (Object.keys(HEADINGS)).filter((column) =>
        ofBattleship.includes(column) ? ofBattleship.some(anybodyHas) : anybodyHas(column),
      );
      const rows = ranked.map((member) => ({
        id: member.id,
        name: member.name,
        isGone: former.includes(member),
        counts: columns.map((column) => member[column] ?? 0),
      }));
      showList(content, [{ columns, rows }], tallyTable);
      element.hidden = rows.length === 0;
    },
  };
}

/** @param {FinishedGame} game */
function outcome({ settings, standings }) {
  /** @param {'survivor' | 'topScorer' | 'winner'} title */
  const holders = (title) => standings.flatMap((standing) => (standing[title] ? standing.fleet : []));
  /** @type {(title: 'survivor' | 'topScorer' | 'winner', label: string) => string} */
  const line = (title, label) =>
    t('heldBy', { title: label, names: holders(title).length ? holders(title) : battleship('nobody') });
  return settings.curuk
    ? [line('winner', t('winner'))]
    : [line('survivor', battleship('survivor')), line('topScorer', battleship('topScorer'))];
}

/** @param {Visit} visit */
export function createFinishedGames(visit) {
  const list = html('ol', { class: 'finished' });
  const later = html('p', { class: 'note' }, t('replaysLater'));
  const element = panel('history', t('finished'), later, list);

  /** @param {FinishedGame & {holdsSeat: boolean}} finished */
  function build(finished) {
    const { game, number, settings, holdsSeat } = finished;
    const transcript = iconLink(
      'download',
      `${common('transcript')} ${number}`,
      `${gamePath(visit, game)}/transcript`,
    );
    transcript.download = '';
    const replay = iconLink('play', `${battleship('replay')} ${number}`, gamePath(visit, game));
    Object.assign(replay, IN_NEW_TAB);
    return html(
      'li',
      {},
      html(
        'div',
        {},
        html('b', {}, `${number}. ${gameName(settings)}`),
        ...outcome(finished).map((line) => html('p', { class: 'note' }, line)),
      ),
      !holdsSeat && replay,
      transcript,
    );
  }

  return {
    element,
    draw() {
      const { finished = [], playing } = visit.room;
      // A phone may freeze this tab behind the replay's, and its node would forfeit.
      const holdsSeat = isOnDevice(usableTicket(visit, playing?.game ?? ''));
      showList(list, finished.map((each) => ({ ...each, holdsSeat })).reverse(), build);
      later.hidden = !holdsSeat;
      element.hidden = list.childElementCount === 0;
    },
  };
}
