// An own link has been opened: asks whether this device shall take over that member's place.

/** @import { RoomEvent } from '../messages.js' */
/** @import { Failure } from '../types.js' */
/** @import { Visit } from './visit.js' */
import { button, html, setText, showList } from '../shared/dom.js';
import { complaint, failureOf, ownFailure } from '../shared/failure.js';
import { common, room as t } from '../shared/words.js';
import { doorway } from './doorway.js';
import { membershipOf, newToken, remember } from './membership.js';

/**
 * @param {Visit} visit under the token that this browser had
 * @param {{code: string, path: string, linkKey: string}} address
 * @param {() => void} onEnd the visit goes on, under that token or the new one
 */
export function createMove(visit, { code, path, linkKey }, onEnd) {
  const id = parseInt(linkKey);
  const before = membershipOf(path);
  const [title, warning] = [html('h2'), html('p', { class: 'bad' })];
  const detail = html('p', {}, t('moveNote'));
  const alert = html('div', { role: 'alert' });
  const agree = button('primary launch', takePlace, t('continue'));
  /** @type {Failure | undefined} */
  let refusal;
  let isAsking = false;

  function takePlace() {
    agree.disabled = cancel.hidden = isAsking = true;
    visit.token = newToken();
    // First, since the link works once, and the answer may be lost.
    remember({ path, token: visit.token });
    visit.knock({ linkKey });
  }

  function stay() {
    if (visit.token !== before?.token) {
      visit.token = before?.token;
      visit.knock();
    }
    onEnd();
  }
  const cancel = button('', stay, common('cancel'));

  return {
    element: doorway(title, detail, warning, alert, agree, cancel),
    /** @type {(event: RoomEvent) => boolean} whether that is all there is to do about it */
    hear({ you, turnedAway }) {
      const hasPlace = you?.member === id && !you.displaced;
      if (hasPlace || (turnedAway && !visit.token)) {
        onEnd();
        return false;
      }
      if (!turnedAway) return true;
      if (isAsking) {
        [refusal, isAsking] = [failureOf(turnedAway), false];
        if (before) remember(before);
      } else {
        // Anybody may look up the name, also one who was removed.
        visit.token = undefined;
        visit.knock();
      }
      return true;
    },
    draw() {
      const name = visit.room.members?.find((member) => member.id === id)?.name;
      const failure = refusal ?? (name ? undefined : ownFailure('linkUsed'));
      const other = visit.you.member === id ? undefined : visit.you.name;
      setText(title, failure ? t('room', { code }) : t('moveAsk', { name }));
      setText(warning, t('moveReplaces', { name: other }));
      setText(cancel, failure ? common('backToRoom') : common('cancel'));
      showList(alert, failure ? [failure] : [], complaint);
      detail.hidden = agree.hidden = Boolean(failure);
      warning.hidden = !other || Boolean(failure);
      cancel.hidden = isAsking;
    },
  };
}
