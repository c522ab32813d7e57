// One line beside the first "too late", the first wreck and the first weapon that a browser sees.

/** @import { RoundResolved } from '../messages.js' */
/** @import { Chart } from './chart.js' */
import { announce } from '../shared/announcer.js';
import { html } from '../shared/dom.js';
import { remembered } from '../shared/storage.js';
import { battleship as t } from '../shared/words.js';
import { spotOf } from './cells.js';
import { middleOf } from './weapons.js';

const TIP_MS = 8000;

const stored = remembered.get('tips');
const told = new Set(Array.isArray(stored) ? stored : []);

/** @param {Chart} chart */
export const clearTip = ({ element }) => element.querySelector('.tip')?.remove();

/** @type {(chart: Chart, name: 'tipTooLate' | 'tipWreck' | 'tipWeapon', cells?: string[]) => boolean} whether it is new */
export function showTip(chart, name, cells) {
  if (!cells || told.has(name)) return false;
  remembered.set('tips', [...told.add(name)]);
  clearTip(chart);
  const { x, y } = spotOf(middleOf(cells));
  const isAbove = y >= chart.side / 2;
  const edge = isAbove ? spotOf(cells[0]).y : spotOf(cells[cells.length - 1]).y + 1;
  const looks = { class: isAbove ? 'tip above' : 'tip', '--x': x + 0.5, '--y': edge, 'aria-hidden': true };
  const tip = chart.notes.appendChild(html('p', looks, html('span', {}, t(name))));
  announce(t(name));
  setTimeout(() => tip.remove(), TIP_MS);
  return true;
}

/** At most one a round. The others wait for their next time.
 * @type {(chart: Chart, round: RoundResolved) => unknown}
 */
export function showRoundTip(chart, { volley, wrecks, weapons }) {
  const late = volley?.find(({ outcome }) => outcome === 'OUTCOME_TOO_LATE');
  clearTip(chart);
  return (
    showTip(chart, 'tipTooLate', late && [late.cell]) ||
    showTip(chart, 'tipWreck', wrecks?.[0].cells) ||
    showTip(chart, 'tipWeapon', weapons?.[0].cells)
  );
}
