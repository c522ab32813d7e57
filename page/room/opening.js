// Opens a room from the front page, and prepares it before its own page takes over.

/** @import { RoomHello, RoomRequest } from '../messages.js' */
/** @import { Failure } from '../types.js' */
/** @import { Visit } from './visit.js' */
import { failureOf, ownFailure } from '../shared/failure.js';
import { newToken, remember } from './membership.js';
import { openVisit } from './visit.js';

/** Enough to tell a proxy that blocks WebSockets from a site that is down. */
const MOST_DIALS = 5;
const BOT_LEVEL = 'medium';
const BOTS = { battleship: 2, curuk: 1 };

/** @typedef {{game: keyof typeof BOTS, againstBots: boolean}} Plan */

/** What the room still lacks.
 * @type {(visit: Visit, plan: Plan) => RoomRequest | undefined}
 */
function nextStep({ room: { options, members = [], playing } }, { game, againstBots }) {
  if (options.game !== game) return { set: { game } };
  if (!againstBots || playing) return undefined;
  // Bots do not mind waiting.
  if (options.turnSeconds) return { set: { turnSeconds: 0 } };
  return members.length <= BOTS[game] ? { addBot: BOT_LEVEL } : { start: true };
}

/** @type {(owner: RoomHello, plan: Plan) => Promise<{path?: string, error?: Failure}>} where to go next */
export function openRoom(owner, plan) {
  const token = newToken();
  const visit = openVisit({ token }, { ...owner, open: true });
  let failures = 0;
  return new Promise((resolve) => {
    /** @param {{path?: string, error?: Failure}} outcome */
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
      const step = nextStep(visit, plan);
      if (step) return visit.send(step);
      const path = `/${owner.kind === 'MEMBER_KIND_SCREEN' ? 'tv' : 'r'}/${visit.room.code}`;
      remember({ path, token, name: visit.you.name });
      finish({ path });
    });
  });
}
