// The room itself, as it is seen between games.

/** @import { Visit } from './visit.js' */
import { createLesson } from '../lesson/lesson.js';
import { button, html, setText } from '../shared/dom.js';
import { common, room as t } from '../shared/words.js';
import { createArrangements } from './arrangements.js';
import { createInvitation } from './invitation.js';
import { createLastForfeit } from './last-forfeit.js';
import { createMembers } from './members.js';
import { createOptions } from './options.js';
import { createFinishedGames, createTonight } from './results.js';
import {
  abandonButton,
  createReadyButton,
  createStartButton,
  nextPlayers,
  watchingText,
} from './steering.js';
import { awaitedIn, isPlayer, ownMember, seatOf, usableTicket } from './visit.js';

const MOST_NAMED = 10;

/** @typedef {{element: HTMLElement, draw: () => void}} Part */

/** @type {(visit: Visit) => [headline: string, detail: string]} */
function situation(visit) {
  const { room, you } = visit;
  const { playing, owner, tables = [] } = room;
  const names = nextPlayers(visit).map(({ name }) => name);
  if (playing?.open) {
    const count = playing.settings.players - (playing.seats?.length ?? 0);
    if (count > 0) return [t('waitingForPlayers'), t('freeSeats', { count })];
  }
  const ready =
    names.length > MOST_NAMED ? t('manyReady', { count: names.length }) : t('areReady', { names });
  const isSeated = Boolean(seatOf(room, you.member));
  // Those who are free need not wait for the other tables.
  const waits = isSeated || names.length < 2;
  if (waits && playing?.phase === 'PHASE_LOBBY') {
    const lobbies = isSeated ? [playing] : tables.filter(({ phase }) => phase === 'PHASE_LOBBY');
    const fleets = lobbies.flatMap(awaitedIn);
    if (fleets.length > MOST_NAMED) return [t('starting'), t('manyAwaited', { count: fleets.length })];
    return [t('starting'), fleets.length ? common('waitingFor', { fleets }) : ''];
  }
  if (waits && playing)
    return [t('gameOn'), isPlayer(visit) && !usableTicket(visit, playing.game) ? watchingText(visit) : ''];
  if (isPlayer(visit) && !ownMember(visit)?.ready) return [t('playAsk'), names.length ? ready : ''];
  if (room.arrangements?.auto) return [t('startsByItself'), names.length ? ready : ''];
  if (names.length < 2) return [t('waitingForPlayers'), t(you.owner ? 'inviteOrBot' : 'needsTwo')];
  const waiting = owner ? t('ownerStarts', { owner }) : t('nobodyStarts');
  return [you.owner ? t('readyToStart') : waiting, ready];
}

/** @param {Visit['room']} room */
function planText({ nextTables: sizes = [], arrangements }) {
  if (sizes.length < 2) return '';
  // Nobody plays alone. At a start a bot fills that table, but an automatic deal first waits for somebody.
  const range = [...new Set(sizes.map((size) => Math.max(size, 2)))].reverse().join('–');
  const plan = t('nextTables', { count: sizes.length, range });
  return sizes.includes(1) && !arrangements?.auto ? `${plan} ${t('botFills')}` : plan;
}

/**
 * @param {Visit} visit
 * @param {{onTv?: boolean, chat: Part, tables: Part, toGame: () => void}} evening
 */
export function createHall(visit, { onTv, chat, tables, toGame }) {
  const [headline, detail] = [html('h2', { tabindex: -1 }), html('p')];
  const [title, plan] = [html('p', { class: 'room-title', dir: 'auto' }), html('p')];
  const closing = html('p', { class: 'note' });
  const [start, ready] = [createStartButton(visit), createReadyButton(visit)];
  const back = button('primary', toGame);
  const abandon = abandonButton(visit);
  const lastForfeit = createLastForfeit(visit);
  const invitation = createInvitation(visit, onTv);
  const [members, options] = [createMembers(visit), createOptions(visit)];
  const [tally, finished] = [createTonight(visit, onTv), createFinishedGames(visit)];
  const arrangements = createArrangements(visit);
  options.element.append(arrangements.element);
  const lesson = createLesson();
  /** @param {{element: HTMLElement}[]} parts */
  const column = (...parts) => html('div', { class: 'hall-column' }, ...parts.map((part) => part.element));
  const element = html(
    'main',
    { class: 'hall' },
    html(
      'div',
      { class: 'hall-head' },
      html('div', { 'aria-live': 'polite' }, title, headline, detail, plan, closing),
      html('div', { class: 'row' }, abandon, ready.element, back, start.element),
    ),
    ...(onTv
      ? [column(invitation, tally), column(tables, members), column(lesson, options, chat)]
      : [
          column(lastForfeit, invitation, options),
          column(tables, members, finished),
          column(tally, lesson, chat),
        ]),
  );

  return {
    element,
    focus: () => headline.focus({ preventScroll: true }),
    /** @param {{isSeat: boolean} | undefined} game that can be gone back to */
    draw(game) {
      const { room, you } = visit;
      const [said, more] = situation(visit);
      const fleets = room.closing?.flatMap(awaitedIn) ?? [];
      setText(headline, said);
      setText(detail, more);
      setText(title, room.arrangements?.title ?? '');
      setText(plan, planText(room));
      setText(closing, fleets.length ? t('stillClosing', { fleets: [...new Set(fleets)] }) : '');
      setText(back, game?.isSeat ? common('backToGame') : t('watch'));
      back.hidden = !game;
      abandon.hidden = !you.owner || room.tables?.length !== 1;
      for (const part of [
        start,
        ready,
        invitation,
        members,
        options,
        arrangements,
        tables,
        tally,
        finished,
        chat,
      ])
        part.draw();
      lastForfeit.draw();
      lesson.draw(room.playing?.settings ?? room.next);
      // A TV that owns the room needs that column for its choices.
      const below = (you.owner ? members : options).element;
      if (onTv && lesson.element.nextSibling !== below) below.before(lesson.element);
      element.classList.toggle('owned', Boolean(you.owner));
      element.classList.toggle('has-played', Boolean(room.games));
    },
  };
}
