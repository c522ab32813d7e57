// The ways from the front page to a room's own page.

/** @import { GameOptions, RoomHello, RoomRequest } from '../messages.js' */
/** @import { Failure } from '../types.js' */
import { newToken, remember } from '../room/membership.js';
import { openVisit } from '../room/visit.js';
import { failureOf, ownFailure, request } from '../shared/failure.js';

/** @typedef {{path?: string, error?: Failure}} Outcome where to go next, or why not */

/** Enough to tell a proxy that blocks WebSockets from a site that is down. */
const MOST_DIALS = 5;

/** The user's own program opens the room or enters it.
 * @type {(wish: object) => Promise<Outcome>}
 */
export async function startAtHome(wish) {
  const { answer, error } = await request('/start', wish, '');
  return { path: answer?.path, error };
}

/** On a site, by a code in any case, or a link that ends in one.
 * @type {(typed: string, page: 'r' | 'tv') => Outcome}
 */
export function findRoom(typed, page) {
  const [, code] =
    /\/(?:r|tv|join)\/([a-z\d]{6})\b/i.exec(typed) ??
    /^([a-z\d]{6})$/i.exec(typed.replace(/[\s-]/g, '')) ??
    [];
  return code ? { path: `/${page}/${code.toUpperCase()}` } : { error: ownFailure('badRoomCode') };
}

/** On a site, opens a room and prepares it. With bots, its first game starts.
 * @type {(owner: RoomHello, options: Partial<GameOptions>, bots?: string[]) => Promise<Outcome>}
 */
export function openRoom(owner, options, bots = []) {
  /** @type {RoomRequest[]} */
  const steps = [
    { set: options },
    ...bots.map((addBot) => ({ addBot })),
    ...(bots.length ? [{ start: true }] : []),
  ];
  const token = newToken();
  const visit = openVisit({ token }, { ...owner, open: true });
  let failures = 0;
  return new Promise((resolve) => {
    /** @param {Outcome} outcome */
    function finish(outcome) {
      visit.end();
      resolve(outcome);
    }
    visit.listen(({ refused, turnedAway }) => {
      const refusal = refused ?? turnedAway;
      if (refusal) return finish({ error: failureOf(refusal) });
      if (visit.line === 'blocked') return finish({ error: ownFailure('socketsBlocked') });
      if (visit.line === 'down' && ++failures >= MOST_DIALS)
        return finish({ error: ownFailure('siteUnreachable') });
      if (visit.line !== 'up' || visit.unanswered().length) return;
      const step = steps.shift();
      if (step) return visit.send(step);
      const path = `/${owner.kind === 'MEMBER_KIND_SCREEN' ? 'tv' : 'r'}/${visit.room.code}`;
      remember({ path, token, name: visit.you.name });
      finish({ path });
    });
  });
}
