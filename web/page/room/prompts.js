// What the owner is asked, whatever the page shows: to let somebody back in, or to stop waiting for them.

/** @import { Table } from '../events.js' */
/** @import { Visit } from './visit.js' */
import { button, html, showList } from '../shared/dom.js';
import { iconButton } from '../shared/icons.js';
import { battleship, room as t } from '../shared/words.js';

const PATIENCE_MS = 10_000;

/**
 * @param {Visit} visit
 * @param {() => void} redraw
 */
export function createPrompts(visit, redraw) {
  const element = html('div', { class: 'prompts', role: 'status' });
  /** For each fleet that is absent: whether that has lasted, and the owner has not chosen to wait.
   * @type {Map<string, {isLong: boolean}>}
   */
  const absences = new Map();

  /** @param {Table | undefined} table */
  function overdue(table) {
    const seats = table?.seats ?? [];
    const absent = seats.filter(({ fleet, offline, away }) => (offline || away) && fleet !== visit.you.name);
    for (const fleet of absences.keys())
      if (!absent.some((seat) => seat.fleet === fleet)) absences.delete(fleet);
    for (const { fleet } of absent.filter((seat) => !absences.has(seat.fleet))) {
      const absence = { isLong: false };
      absences.set(fleet, absence);
      setTimeout(() => {
        absence.isLong = true;
        redraw();
      }, PATIENCE_MS);
    }
    const holdUp = absent.filter(({ ready, awaited }) =>
      table?.phase === 'PHASE_LOBBY' ? !ready : awaited && !table?.paused,
    );
    return holdUp
      .filter(({ fleet }) => absences.get(fleet)?.isLong)
      .map(({ fleet, activity }) => ({
        name: fleet,
        skippable: activity === 'ACTIVITY_AIMING' && !visit.room.playing?.settings.curuk,
      }));
  }

  /** @param {{name: string, skippable: boolean}} absent */
  function absencePrompt({ name, skippable }) {
    function wait() {
      absences.set(name, { isLong: false });
      redraw();
    }
    return html(
      'div',
      { class: 'prompt-card' },
      html('p', {}, t('absentAsk', { name })),
      skippable && button('', () => visit.send({ skip: name }), battleship('skip')),
      button('', () => visit.send({ drop: name }), t('drop')),
      iconButton('close', t('keepWaiting'), wait),
    );
  }

  /** @param {{id: number, name: string}} request */
  const returnPrompt = ({ id, name }) =>
    html(
      'div',
      { class: 'prompt-card' },
      html('p', {}, t('returnAsk', { name })),
      button('', () => visit.send({ decline: id }), t('decline')),
      button('primary', () => visit.send({ approve: id }), t('approve')),
    );

  return {
    element,
    /** @param {Table | undefined} table of the game under way */
    draw(table) {
      // One at a time, so that they never bury a phone's board.
      const asked = [...(visit.room.returns ?? []), ...overdue(table)].slice(0, visit.you.owner ? 1 : 0);
      showList(element, asked, (each) => ('id' in each ? returnPrompt(each) : absencePrompt(each)));
    },
  };
}
