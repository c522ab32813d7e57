// The room itself, as it is seen between games.

/** @import { Visit } from './visit.js' */
import { createLesson } from '../lesson/lesson.js';
import { button, html, setText } from '../shared/dom.js';
import { common, room as t } from '../shared/words.js';
import { createInvitation } from './invitation.js';
import { createLastForfeit } from './last-forfeit.js';
import { createMembers } from './members.js';
import { createOptions } from './options.js';
import { createFinishedGames, createTally } from './results.js';
import {
  abandonButton,
  createReadyButton,
  createStartButton,
  nextPlayers,
  watchingText,
} from './steering.js';
import { awaitedIn, isPlayer, ownMember, usableTicket } from './visit.js';

/** @type {(visit: Visit) => [headline: string, detail: string]} */
function situation(visit) {
  const { room, you } = visit;
  const { playing, owner } = room;
  const names = nextPlayers(visit).map(({ name }) => name);
  if (playing?.open) {
    const count = playing.settings.players - (playing.seats?.length ?? 0);
    if (count > 0) return [t('waitingForPlayers'), t('freeSeats', { count })];
  }
  if (playing?.phase === 'PHASE_LOBBY') {
    const fleets = awaitedIn(playing);
    return [t('starting'), fleets.length ? common('waitingFor', { fleets }) : ''];
  }
  if (playing)
    return [t('gameOn'), isPlayer(visit) && !usableTicket(visit, playing.game) ? watchingText(visit) : ''];
  if (isPlayer(visit) && !ownMember(visit)?.ready)
    return [t('playAsk'), names.length ? t('areReady', { names }) : ''];
  if (names.length < 2) return [t('waitingForPlayers'), t(you.owner ? 'inviteOrBot' : 'needsTwo')];
  const waiting = owner ? t('ownerStarts', { owner }) : t('nobodyStarts');
  return [you.owner ? t('readyToStart') : waiting, t('areReady', { names })];
}

/**
 * @param {Visit} visit
 * @param {{onTv?: boolean, chat: {element: HTMLElement, draw: () => void}, toGame: () => void}} evening
 */
export function createHall(visit, { onTv, chat, toGame }) {
  const [headline, detail] = [html('h2', { tabindex: -1 }), html('p')];
  const closing = html('p', { class: 'note' });
  const [start, ready] = [createStartButton(visit), createReadyButton(visit)];
  const back = button('primary', toGame);
  const abandon = abandonButton(visit);
  const lastForfeit = createLastForfeit(visit);
  const invitation = createInvitation(visit, onTv);
  const [members, options] = [createMembers(visit), createOptions(visit)];
  const [tally, finished] = [createTally(visit), createFinishedGames(visit)];
  const lesson = createLesson();
  /** @param {{element: HTMLElement}[]} parts */
  const column = (...parts) => html('div', { class: 'hall-column' }, ...parts.map((part) => part.element));
  const element = html(
    'main',
    { class: 'hall' },
    html(
      'div',
      { class: 'hall-head' },
      html('div', { 'aria-live': 'polite' }, headline, detail, closing),
      html('div', { class: 'row' }, abandon, ready.element, back, start.element),
    ),
    ...(onTv
      ? [column(invitation, tally), column(members), column(lesson, options, chat)]
      : [column(lastForfeit, invitation, options), column(members, finished), column(tally, lesson, chat)]),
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
      setText(closing, fleets.length ? t('stillClosing', { fleets: [...new Set(fleets)] }) : '');
      setText(back, game?.isSeat ? common('backToGame') : t('watch'));
      back.hidden = !game;
      abandon.hidden = !you.owner || !room.playing;
      for (const part of [start, ready, invitation, members, options, tally, finished, chat]) part.draw();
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
