// A room's standings, for anybody with its code. An onlooker's visit keeps them up to date.

/** @import { Child } from '../shared/dom.js' */
import { helpFor } from '../room/game-views.js';
import { openVisit } from '../room/visit.js';
import { codeOfPage, siteUrl } from '../shared/address.js';
import { html, setText } from '../shared/dom.js';
import { describeFailure, ownFailure, request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { useStyles } from '../shared/styles.js';
import { room as roomWords, standings as t } from '../shared/words.js';
import { asked, roomPath, viewLink } from './address.js';
import { historyPanel } from './history.js';
import { memberPanels } from './member.js';
import { everybody, seasonLinks, seasonPanel, tonightPanel } from './rankings.js';
import styles from './standings.css';

/** A ladder ends games faster than anybody reads them. */
const REST_MS = 2000;

/** @param {string} text */
const plainly = (text) => html('p', { class: 'panel' }, text);
/** @param {Child[]} panels */
const sideBySide = (...panels) => html('div', { class: 'sides' }, ...panels);

export function showStandings() {
  useStyles([styles]);
  const visit = openVisit({ room: codeOfPage() });
  mountHeader(() => helpFor(visit.room.next)).linkHome('/');
  const title = html('h2', { dir: 'auto' }, t('standings'));
  const trouble = html('p', { class: 'bad', role: 'status' });
  const content = html('div', { class: 'stack' });
  const ways = html(
    'nav',
    { class: 'row', 'aria-label': t('standings'), hidden: true },
    viewLink({}, t('standings'), 'button', !asked.record && !asked.history),
    viewLink({ history: 1 }, t('history'), 'button', asked.history > 0),
    html('a', { class: 'button', href: siteUrl(roomPath()) }, t('enter')),
  );
  document.body.append(
    html(
      'main',
      { class: 'standings stack' },
      html('div', { class: 'row spread' }, title, ways),
      trouble,
      content,
    ),
  );

  /** @type {Map<string, {games?: number, answer: any}>} */
  const answers = new Map();
  let [isResting, isStale] = [false, false];
  /** @type {import('../types.js').Failure | undefined} */
  let failure;

  /** Asks once for each count of games. If that fails, the last answer stands, and it asks again.
   * @param {string} name
   */
  async function read(name) {
    const [{ games }, known] = [visit.room, answers.get(name)];
    if (known && known.games === games) return known.answer;
    const { answer, error } = await request(name, undefined, roomPath());
    if (error) [failure, isStale] = [error, true];
    else answers.set(name, { games, answer });
    return answer ?? known?.answer;
  }

  /** @returns {Promise<Child[]>} */
  async function view() {
    const { room } = visit;
    const present = room.season ?? 1;
    const season = asked.season || present;
    const games = async () => {
      const history = await read(`/history?before=${asked.before}&record=${asked.record}`);
      return history && historyPanel(room, history);
    };
    if (season > present) return [plainly(t('noSeason'))];
    if (asked.record) {
      const member = everybody(room).find(({ record }) => record === asked.record);
      const [record, history] = await Promise.all([
        read(`/record?record=${asked.record}&season=${season}`),
        games(),
      ]);
      if (record && !member && !record.ratings) return [plainly(t('noMember'))];
      const name = member?.name ?? t('somebody');
      return [
        html('h2', {}, html('bdi', {}, name)),
        seasonLinks(room),
        sideBySide(record && memberPanels(room, name, season, record), history),
      ];
    }
    if (!room.games) return [plainly(t('noGame'))];
    if (asked.history) return [await games()];
    if (season === present)
      return [seasonLinks(room), sideBySide(tonightPanel(room), seasonPanel(room, season, everybody(room)))];
    const past = await read(`/season?season=${season}`);
    return [seasonLinks(room), past && seasonPanel(room, season, past.members ?? [])];
  }

  /** Leaves an unchanged view alone, and otherwise gives the focus back to its link.
   * @param {Child[]} parts
   */
  function show(parts) {
    const next = html('div', { class: 'stack' }, ...parts);
    if (next.isEqualNode(content)) return;
    const focused = content.querySelector('a:focus');
    // A member has a link in each table, and in each of their games.
    const twins = () =>
      [...content.querySelectorAll('a')].filter(
        (link) => link.getAttribute('href') === focused?.getAttribute('href'),
      );
    const index = twins().findIndex((link) => link === focused);
    content.replaceChildren(...next.children);
    (twins()[index] ?? twins().at(-1))?.focus({ preventScroll: true });
  }

  function tellTrouble() {
    const cause = visit.turnedAway ?? (visit.line === 'blocked' ? ownFailure('socketsBlocked') : failure);
    const isAway = !visit.turnedAway && (visit.line === 'down' || cause?.code === 'unreachable');
    setText(trouble, isAway ? t('away') : ((cause && describeFailure(cause).textContent) ?? ''));
  }

  async function draw() {
    tellTrouble();
    isStale = true;
    if (isResting || !visit.isKnown || visit.turnedAway) return;
    [isResting, isStale, failure, ways.hidden] = [true, false, undefined, false];
    setText(title, visit.room.arrangements?.title || roomWords('room', { code: visit.room.code }));
    document.title = `${title.textContent} · ${t('standings')} · broadside`;
    show(await view());
    tellTrouble();
    setTimeout(() => {
      isResting = false;
      if (isStale) draw();
    }, REST_MS);
  }

  visit.listen(draw);
}
