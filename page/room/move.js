// An own link has been opened: asks whether this device shall take over that member's place.

/** @import { RoomEvent } from '../messages.js' */
/** @import { Failure } from '../types.js' */
/** @import { Visit } from './visit.js' */
import { button, html, setText, showList } from '../shared/dom.js';
import { complaint, failureOf, ownFailure } from '../shared/failure.js';
import { common, room as t } from '../shared/words.js';
import { doorway } from './doorway.js';
import { membershipOf, newToken, remember, rememberMove } from './membership.js';

/** After any other refusal the place may still have gone to the new token, such as once the room can save again. */
const DECIDED = ['linkUsed', 'removedFromRoom', 'roomClosed'];
/** These keep an onlooker out, and not one who has an own link. */
const CROWDED = ['tooManyWatchers', 'tooManyGuesses', 'limit'];

/**
 * @param {Visit} visit under the token that this browser had
 * @param {{code: string, path: string, linkKey: string}} address
 * @param {() => void} onEnd the visit goes on, under that token or the new one
 */
export function createMove(visit, { code, path, linkKey }, onEnd) {
  const id = parseInt(linkKey);
  const oldToken = visit.token;
  const [title, warning] = [html('h2'), html('p', { class: 'bad' })];
  const detail = html('p', {}, t('moveNote'));
  const alert = html('div', { role: 'alert' });
  const agree = button('primary launch', takePlace);
  /** @type {Failure | undefined} */
  let refusal;
  let isAsking = false;
  /** The room has no place for one more who only looks, so the name stays unknown. */
  let isCrowded = false;

  function takePlace() {
    [refusal, isAsking] = [undefined, true];
    agree.disabled = cancel.hidden = true;
    // An earlier try may have given a place to its token.
    visit.token = membershipOf(path)?.moving?.token ?? newToken();
    // First, since the link works once, and the answer may be lost.
    rememberMove(path, { linkKey, token: visit.token });
    visit.knock({ linkKey });
  }

  function stay() {
    if (visit.token !== oldToken) {
      visit.token = oldToken;
      visit.knock();
    }
    onEnd();
  }
  const cancel = button('', stay, common('cancel'));
  if (membershipOf(path)?.moving?.linkKey === linkKey) takePlace();

  return {
    element: doorway(title, detail, warning, alert, agree, cancel),
    hasHeard: () => visit.isKnown || isCrowded || Boolean(refusal),
    /** @type {(event: RoomEvent) => boolean} whether that is all there is to do about it */
    hear({ you, turnedAway }) {
      if (you?.member && !you.displaced && (isAsking || you.member === id)) {
        if (isAsking && visit.token) remember({ path, token: visit.token });
        onEnd();
        return false;
      }
      if (!turnedAway) return true;
      if (isAsking) {
        [refusal, isAsking] = [failureOf(turnedAway), false];
        if (DECIDED.includes(refusal.code)) rememberMove(path, undefined);
      } else if (CROWDED.includes(turnedAway.code ?? '')) {
        isCrowded = true;
      } else if (visit.token) {
        // Anybody may look up the name, also one who was removed.
        visit.token = undefined;
        visit.knock();
      } else {
        visit.token = oldToken;
        onEnd();
        return false;
      }
      return true;
    },
    draw() {
      const name = visit.room.members?.find((member) => member.id === id)?.name;
      const isGone = !name && visit.isKnown && !isAsking && !isCrowded;
      const failure = refusal ?? (isGone ? ownFailure('linkUsed') : undefined);
      const other = visit.you.member === id ? undefined : visit.you.name;
      const question = name ? t('moveAsk', { name }) : t('moveAskUnnamed');
      setText(title, failure ? t('room', { code }) : question);
      setText(warning, t('moveReplaces', { name: other }));
      setText(agree, t(failure ? 'tryAgain' : 'continue'));
      setText(cancel, failure ? common('backToRoom') : common('cancel'));
      showList(alert, failure ? [failure] : [], complaint);
      detail.hidden = Boolean(failure);
      agree.hidden = DECIDED.includes(failure?.code ?? '');
      warning.hidden = !other || Boolean(failure);
      agree.disabled = cancel.hidden = isAsking;
    },
  };
}
