// Party or Classic, side by side, each with how long it would take at this table.

/** @import { LengthEstimate } from '../messages.js' */
import { html, setText } from './dom.js';
import { start as t } from './words.js';

const RULES = /** @type {const} */ (['party', 'classic']);

/** @param {LengthEstimate} estimate */
export const estimateText = ({ minutes }) => t('aboutMinutes', { count: minutes });

/** @param {LengthEstimate} estimate */
export const tableText = ({ side, shots }) => t(shots > 1 ? 'volleyTable' : 'singleTable', { side, shots });

/** Radio buttons named `rules`. */
export function createRulesChoice() {
  const cards = RULES.map((rules) => {
    const radio = html('input', { type: 'radio', name: 'rules', value: rules, checked: rules === 'classic' });
    const [time, table] = [html('b'), html('small')];
    const card = html(
      'span',
      {},
      html('strong', {}, t(rules)),
      html('small', {}, t(`${rules}Is`)),
      time,
      table,
    );
    return { rules, radio, time, table, element: html('label', {}, radio, card) };
  });
  return {
    element: html(
      'div',
      { class: 'segments rules-choice', role: 'radiogroup', 'aria-label': t('rules') },
      ...cards.map(({ element }) => element),
    ),
    chosen: () => cards.find(({ radio }) => radio.checked)?.rules ?? 'classic',
    /** @param {string} chosen */
    choose: (chosen) => cards.forEach(({ rules, radio }) => (radio.checked = rules === chosen)),
    /** @param {{party?: LengthEstimate, classic?: LengthEstimate}} estimates */
    draw(estimates) {
      for (const { rules, time, table } of cards) {
        const estimate = estimates[rules];
        setText(time, estimate ? estimateText(estimate) : '');
        setText(table, estimate ? tableText(estimate) : '');
      }
    },
  };
}
