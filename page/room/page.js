// What a room's page and its big screen share: the visit, the header, and what is shown when.

/** @import { Failure } from '../types.js' */
/** @import { createEntry } from './entry.js' */
/** @import { Visit } from './visit.js' */
import { holdOwnSeats } from '../node/own-seats.js';
import { homePath, siteUrl } from '../shared/address.js';
import { mountBanner } from '../shared/banner.js';
import { arrange, coalesced, html } from '../shared/dom.js';
import { describeFailure, ownFailure } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { room as t } from '../shared/words.js';
import { FINAL, deadEnd } from './doorway.js';
import { createEvening } from './evening.js';
import { helpFor } from './game-views.js';
import { forget, membershipOf, renew } from './membership.js';
import { createMove } from './move.js';
import { openVisit } from './visit.js';

const BLOCKED = ownFailure('socketsBlocked');
const CANNOT_SAVE = ownFailure('cannotSave');
const PLACE_TAKEN = ownFailure('placeTaken');
/** After these the token is no member's. It is kept: it takes a place back, or keeps somebody out, or muted. */
const NO_MEMBER = ['removedFromRoom', 'leftRoom', 'placeTaken'];

/**
 * @param {{code: string, path: string, token?: string, linkKey?: string}} address `path` names the membership
 * @param {(visit: Visit, redraw: () => void) => ReturnType<typeof createEntry>} [createDoor] without it, the page is a big screen, and asks for no name
 */
export function showRoom({ code, path, token, linkKey }, createDoor) {
  const visit = openVisit({ room: code, token });
  if (createDoor && !homePath) holdOwnSeats(visit);
  let wasMember = Boolean(token && membershipOf(path)?.name);
  const redraw = coalesced(draw);
  const header = mountHeader(() => evening?.help() ?? helpFor(visit.room.next));
  const drawBanner = mountBanner();
  const root = document.body.appendChild(html('div'));
  const openDoor = () => createDoor?.(visit, redraw);
  /** A member seldom needs it. */
  let entry = wasMember || homePath ? undefined : openDoor();
  /** @type {ReturnType<typeof createEvening> | undefined} */
  let evening;
  /** @type {{failure: Failure, element: HTMLElement} | undefined} */
  let end;
  /** An own link comes before all else. */
  let move = linkKey ? createMove(visit, { code, path, linkKey }, endMove) : undefined;
  header.linkHome('/');
  document.title = `${t('room', { code })} · broadside`;

  function endMove() {
    [move, wasMember] = [undefined, Boolean(membershipOf(path)?.name)];
    entry ??= openDoor();
    redraw();
  }

  /** @param {Failure} failure */
  function beTurnedAway(failure) {
    if (entry?.isAsking() && !evening && !FINAL.includes(failure.code)) return entry.refuse(failure);
    // There may still be a place for a member.
    if (createDoor && failure.code === 'tooManyWatchers') return void (entry ??= openDoor());
    // A room that is missing or damaged may be repaired.
    if (failure.code === 'roomClosed') forget(path);
    if (visit.token && NO_MEMBER.includes(failure.code)) renew({ path, token: visit.token });
    // At home there is no door, so a reload would enter again.
    if (homePath && failure.code === 'leftRoom') history.replaceState(null, '', siteUrl('/'));
    visit.end();
    evening?.end();
    end = { failure, element: deadEnd(failure, code) };
  }

  /** For the front page's list. @type {string | undefined} */
  let title;
  visit.listen((event) => {
    redraw();
    if (move?.hear(event)) return;
    const { you, turnedAway } = event;
    if (you?.returning) entry ??= openDoor();
    const isRetitled = title !== visit.room.arrangements?.title;
    title = visit.room.arrangements?.title;
    if ((you || isRetitled) && visit.you.member && visit.token)
      renew({ path, token: visit.token, name: visit.you.name, title });
    // The place was given away while this browser was not there to be told.
    if (you && !you.member && (evening ? createDoor : wasMember)) beTurnedAway(PLACE_TAKEN);
    if (turnedAway && visit.turnedAway) beTurnedAway(visit.turnedAway);
  });

  function content() {
    if (end) return end.element;
    if (visit.line === 'blocked')
      return root.querySelector('.blocked') ?? html('div', { class: 'blocked' }, deadEnd(BLOCKED, code));
    if (move) return move.hasHeard() ? move.element : undefined;
    if (visit.isKnown && (visit.you.member || !createDoor))
      evening ??= createEvening(visit, header, redraw, !createDoor);
    // A member is not shown the door while the line comes up.
    return (
      evening?.element ??
      (visit.isKnown || visit.turnedAway || entry?.isAsking() ? entry?.element : undefined)
    );
  }

  function draw() {
    const shown = content();
    const isNew = shown && !shown.isConnected;
    arrange(root, shown ? [shown] : []);
    if (shown && shown === evening?.element) evening.draw();
    if (shown && shown === move?.element) move.draw();
    if (shown && shown === entry?.element) entry.draw();
    if (isNew && shown === entry?.element) entry.focus();
    const game = evening?.game();
    const link = !end && visit.line === 'down' ? { up: false } : (game?.link ?? { up: true });
    const trouble = !end && visit.cannotSave ? describeFailure(CANNOT_SAVE).textContent : undefined;
    drawBanner(link, game?.table, trouble ?? undefined);
  }
}
