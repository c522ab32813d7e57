// The logbook: all that has happened, the latest first.

/** @import { Joined, PlayerEvent } from '../events.js' */
/** @import { Game } from './game.js' */
/** @import { Line } from './narration.js' */
import { html, panel, scrollingList } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';
import { legend } from './help.js';
import { pegIcon } from './marks.js';
import { narrate } from './narration.js';

/** @param {Line} line */
export const logLine = ({ kind, text, outcome }) =>
  html('p', { class: kind }, outcome && pegIcon(outcome), text);

/** @type {(event: PlayerEvent, viewer: Joined) => HTMLElement[]} none if there is nothing to tell */
function entriesFor(event, viewer) {
  const { round } = { ...event.notice, ...event.eliminated, ...event.roundResolved };
  const lines = narrate(event, viewer).map(logLine);
  const number = html('span', { class: 'log-round' }, String(round ?? ''));
  return lines.length ? [html('li', {}, number, html('div', {}, ...lines))] : [];
}

export function createLogbook() {
  const list = scrollingList('logbook', t('log'));
  const key = html('div', { class: 'scrolls', tabindex: 0 }, legend());
  /** A history only grows, until a new link tells the game afresh. */
  let shown = { history: /** @type {PlayerEvent[]} */ ([]), length: 0 };
  return {
    element: panel('stretches', t('log'), key, list),
    /** @param {Game} game */
    draw({ history, joined }) {
      const afresh = history !== shown.history;
      if (afresh) list.replaceChildren();
      for (const event of history.slice(afresh ? 0 : shown.length))
        list.prepend(...entriesFor(event, joined));
      shown = { history, length: history.length };
      list.hidden = list.childElementCount === 0;
      // Until there is something to tell, a player is shown what the marks mean.
      key.hidden = !list.hidden;
    },
  };
}
