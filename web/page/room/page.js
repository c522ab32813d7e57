// What a room's page and its big screen share: the visit, the header, and what is shown when.

/** @import { Failure } from '../events.js' */
/** @import { createEntry } from './entry.js' */
import { holdOwnSeats } from '../node/own-seats.js';
import { mountBanner } from '../shared/banner.js';
import { arrange, coalesced, html } from '../shared/dom.js';
import { ownFailure } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { room as t } from '../shared/words.js';
import { FINAL, OUT, deadEnd } from './doorway.js';
import { createEvening } from './evening.js';
import { helpFor, prefetchLastView } from './game-views.js';
import { forget, membershipOf, remember } from './membership.js';
import { openVisit } from './visit.js';

const BLOCKED = ownFailure('socketsBlocked');
const PLACE_TAKEN = ownFailure('placeTaken');
/** After these the token is kept: it is what keeps somebody out, or muted. */
const KNOWN_AGAIN = ['removedFromRoom', 'leftRoom', 'placeTaken'];

/**
 * @param {{code: string, path: string, token?: string}} address `path` names the membership
 * @param {typeof createEntry} [createDoor] without it, the page is a big screen, and asks for no name
 */
export function showRoom({ code, path, token }, createDoor) {
  const visit = openVisit({ room: code, token });
  if (createDoor) holdOwnSeats(visit);
  prefetchLastView();
  const wasMember = Boolean(membershipOf(path)?.name);
  const redraw = coalesced(draw);
  const header = mountHeader(() => evening?.help() ?? helpFor(visit.room.next));
  const drawBanner = mountBanner();
  const root = document.body.appendChild(html('div'));
  const openDoor = () => createDoor?.(visit, code, redraw);
  /** A member seldom needs it. */
  let entry = wasMember ? undefined : openDoor();
  /** @type {ReturnType<typeof createEvening> | undefined} */
  let evening;
  /** @type {{failure: Failure, element: HTMLElement} | undefined} */
  let end;
  header.linkHome('/');
  document.title = `${t('room', { code })} · broadside`;

  /** @param {Failure} failure */
  function beTurnedAway(failure) {
    if (entry?.isAsking() && !evening && !FINAL.includes(failure.code)) return entry.refuse(failure);
    // There may still be a place for a member.
    if (createDoor && failure.code === 'tooManyWatchers') return void (entry ??= openDoor());
    if ([...OUT, ...FINAL].includes(failure.code)) forget(path);
    if (createDoor && token && KNOWN_AGAIN.includes(failure.code)) remember({ path, token });
    visit.end();
    evening?.end();
    end = { failure, element: deadEnd(failure, code) };
  }

  visit.listen(({ you, turnedAway }) => {
    if (you?.member && token) remember({ path, token, name: you.name });
    // The place was given away while this browser was not there to be told.
    if (you && !you.member && (evening ? createDoor : wasMember)) beTurnedAway(PLACE_TAKEN);
    if (turnedAway && visit.turnedAway) beTurnedAway(visit.turnedAway);
    redraw();
  });

  function content() {
    if (end) return end.element;
    if (visit.line === 'blocked')
      return root.querySelector('.blocked') ?? html('div', { class: 'blocked' }, deadEnd(BLOCKED, code));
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
    if (shown && shown === entry?.element) entry.draw();
    if (isNew && shown === entry?.element) entry.focus();
    const game = evening?.game();
    drawBanner(!end && visit.line === 'down' ? { up: false } : (game?.link ?? { up: true }), game?.table);
  }
}
