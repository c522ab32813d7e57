// The table's deadlines, counted down from the moment at which its news came.

/** @import { Table } from '../messages.js' */
import { every, html, setHidden, setText } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';

const TICK_MS = 250;
const LAST_SECONDS = 5;

/** @type {WeakMap<Table, number>} */
const seenAt = new WeakMap();

/** What is left now of one of a table's times. Infinity if it has no such time.
 * @type {(table: Table | undefined, time: 'turnMsLeft' | 'graceMsLeft') => number}
 */
export function msLeft(table, time) {
  if (!table) return Infinity;
  const since = seenAt.get(table) ?? performance.now();
  seenAt.set(table, since);
  return (table[time] ?? Infinity) - (table.stopped ? 0 : performance.now() - since);
}

/** Counts down to the table's nearest deadline.
 * @param {AbortSignal} [signal]
 */
export function createCountdown(signal) {
  const element = html('span', {
    class: 'countdown',
    role: 'timer',
    'aria-label': t('timeLeft'),
    hidden: true,
  });
  /** @type {{table?: Table, onLastSecond?: (seconds: number) => void}} */
  let followed = {};
  let shown = Infinity;

  function tick() {
    const { table, onLastSecond } = followed;
    const absent = table?.seats?.some(
      ({ offline, awaited, activity, inFog }) =>
        inFog || (awaited && (offline || activity === 'ACTIVITY_REPORTING')),
    );
    const left = Math.min(msLeft(table, 'turnMsLeft'), absent ? msLeft(table, 'graceMsLeft') : Infinity);
    const seconds = Math.max(0, Math.ceil(left / 1000));
    setHidden(element, left === Infinity && !table?.paused);
    element.classList.toggle('urgent', seconds <= LAST_SECONDS);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    if (!element.hidden) setText(element, table?.paused ? t('paused') : clock);
    if (seconds < shown && seconds > 0 && seconds <= LAST_SECONDS && !table?.stopped) onLastSecond?.(seconds);
    shown = seconds;
  }
  every(TICK_MS, tick, signal);

  return {
    element,
    /** @param {typeof followed} latest */
    follow(latest) {
      followed = latest;
      tick();
    },
  };
}
