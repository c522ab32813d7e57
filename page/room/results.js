// The evening so far: tonight's standings, and each of the latest games with its replay and transcript.

/** @import { FinishedGame } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { isOnDevice } from '../node/own-seats.js';
import { homePath, siteUrl } from '../shared/address.js';
import { html, panel, set, showList } from '../shared/dom.js';
import { iconLink } from '../shared/icons.js';
import { IN_NEW_TAB } from '../shared/replay-links.js';
import { battleship, common, room as t } from '../shared/words.js';
import { gameName } from './game-views.js';
import { memberLabel } from './members.js';
import { gamePath, usableTicket } from './visit.js';

/** @param {{id: number, name: string, tag: string, games: number, points: number}} row */
const standingRow = (row) =>
  html(
    'tr',
    {},
    html('th', { scope: 'row' }, memberLabel(row, row.tag)),
    html('td', {}, String(row.games)),
    html('td', {}, String(row.points)),
  );

/**
 * @param {Visit} visit
 * @param {boolean} [onTv]
 */
export function createTonight(visit, onTv) {
  const body = html('tbody');
  const head = html('tr', {}, ...[t('player'), t('played'), t('points')].map((name) => html('th', {}, name)));
  const content = html('div', {}, html('table', { class: 'tally' }, html('thead', {}, head), body));
  const order = html('p', { class: 'note' }, t('tonightOrder'));
  // In a tab of its own, since this one may keep a fleet. At home it may be another's site, so it gets no opener.
  const link = html('a', { target: '_blank' }, t('toStandings'));
  const element = panel('tally-panel', t('tonight'), content, order, link);
  return {
    element,
    draw() {
      const { members = [], former = [], code, games, link: guestLink } = visit.room;
      const rows = [...members, ...former]
        .filter(({ gamesTonight }) => gamesTonight)
        .sort((one, other) => (other.placePoints ?? 0) - (one.placePoints ?? 0))
        .map((member) => ({
          id: member.id,
          name: member.name,
          tag: former.includes(member) ? t('gone') : '',
          games: member.gamesTonight ?? 0,
          points: Math.round(member.placePoints ?? 0),
        }));
      showList(body, rows, standingRow);
      set(content, { tabindex: rows.length > 8 && 0 });
      const address = homePath ? guestLink : siteUrl(`/r/${code}`);
      set(link, { href: `${address}/standings`, hidden: Boolean(onTv) || !address });
      content.hidden = order.hidden = rows.length === 0;
      element.hidden = content.hidden && (link.hidden || !games);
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
        html('b', {}, `${number}. ${gameName(settings)}${finished.final ? ` · ${t('final')}` : ''}`),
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
