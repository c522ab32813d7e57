// For a member who comes back when their game is over: why they lost their seat in it.

/** @import { Visit } from './visit.js' */
import { html, panel, setText } from '../shared/dom.js';
import { ownForfeitText } from '../shared/verdict.js';
import { common as t } from '../shared/words.js';

/**
 * @param {Visit} visit
 * @param {string} [shownGame] tells of its own forfeits
 */
export function createLastForfeit(visit, shownGame) {
  const reason = html('p');
  const element = panel('last-forfeit', t('lastGame'), reason);
  return {
    element,
    draw() {
      const { room, you } = visit;
      const played = [...(room.finished ?? [])]
        .reverse()
        .find(({ standings }) => standings.some(({ fleet }) => fleet === you.name));
      const own = played?.standings.find(({ fleet }) => fleet === you.name);
      setText(reason, ownForfeitText(own));
      element.hidden = !reason.textContent || played?.game === shownGame || Boolean(you.tickets?.length);
    },
  };
}
