// The logbook: all that has happened, the latest first.

/** @import { Joined, PlayerEvent } from '../messages.js' */
/** @import { Game } from './game.js' */
/** @import { Line } from './narration.js' */
import { html, panel, setHidden } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';
import { legend } from './help.js';
import { pegIcon } from './marks.js';
import { lateRounds, narrate, narrateLate } from './narration.js';

/** Entries come in pages, so that a browser can leave out all those that are scrolled away. */
const PAGE_ENTRIES = 10;

/** @param {Line} line */
export const logLine = ({ kind, text, outcome }) =>
  html('p', { class: kind }, outcome && pegIcon(outcome), text);

/** @type {(when: {round?: number, worth?: number}, lines: Line[]) => HTMLElement[]} none without a line */
function entryOf({ round, worth = 1 }, lines) {
  const number = html(
    'span',
    { class: 'log-round' },
    String(round ?? ''),
    worth > 1 && html('small', {}, ` ×${worth}`),
  );
  return lines.length
    ? [html('li', { role: 'listitem' }, number, html('div', {}, ...lines.map(logLine)))]
    : [];
}

/** @type {(event: PlayerEvent, viewer: Joined) => HTMLElement[]} */
const entriesFor = (event, viewer) => [
  ...lateRounds(event).flatMap((late) => entryOf(late, narrateLate(late, viewer))),
  ...entryOf({ ...event.notice, ...event.eliminated, ...event.roundResolved }, narrate(event, viewer)),
];

/** @param {Game} game */
export function createLogbook({ joined: { waves } }) {
  const list = html('div', { class: 'scrolls logbook', role: 'list', tabindex: 0, 'aria-label': t('log') });
  const key = html('div', { class: 'scrolls', tabindex: 0 }, legend(Boolean(waves)));
  /** A history only grows, until a new link tells the game afresh. */
  let shown = { history: /** @type {PlayerEvent[]} */ ([]), length: 0 };

  /** @param {HTMLElement} entry */
  function add(entry) {
    const top = list.firstElementChild;
    const page = top && !top.classList.contains('full') ? top : html('ol', { role: 'none' });
    page.prepend(entry);
    page.classList.toggle('full', page.childElementCount === PAGE_ENTRIES);
    if (!page.parentNode) list.prepend(page);
  }

  return {
    element: panel('stretches', t('log'), key, list),
    /** @param {Game} game */
    draw({ history, joined }) {
      const afresh = history !== shown.history;
      if (!afresh && history.length === shown.length) return;
      if (afresh) list.replaceChildren();
      for (const event of history.slice(afresh ? 0 : shown.length)) entriesFor(event, joined).forEach(add);
      shown = { history, length: history.length };
      setHidden(list, list.childElementCount === 0);
      // Until there is something to tell, a player is shown what the marks mean.
      setHidden(key, !list.hidden);
    },
  };
}
