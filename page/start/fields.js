// What the forms of the start page and the guest's page share.

import { html } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { start as t } from '../shared/words.js';

/** Curuk has no fleets.
 * @param {string} kind of game
 */
export const nameLabel = (kind) => t(kind === 'curuk' ? 'ownName' : 'name');

/** Posts one request at a time, and shows in `alert` why it failed. */
export function createRequester() {
  const alert = html('p', { class: 'bad', role: 'alert' });
  let busy = false;
  // The browser's Back shows the page as it was left.
  addEventListener('pageshow', ({ persisted }) => persisted && (busy = false));
  return {
    alert,
    /** @type {(name: string, body: object) => Promise<any>} the answer, unless it failed */
    async post(name, body) {
      if (busy) return undefined;
      busy = true;
      alert.replaceChildren(html('span', { class: 'spinner' }));
      const { answer, error } = await request(name, body);
      // An address is where the page goes next, and it can be pressed until it has gone.
      busy = Boolean(answer?.url);
      alert.replaceChildren(error ? describeFailure(error) : '');
      if (error) alert.scrollIntoView({ block: 'nearest' });
      return answer;
    },
  };
}
