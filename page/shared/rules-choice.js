// Storm, Party or Classic, side by side, each with how long it would take at this table.

/** @import { LengthEstimate, Settings } from '../messages.js' */
import { html, setText } from './dom.js';
import { start as t } from './words.js';

export const RULES = /** @type {const} */ (['storm', 'party', 'classic']);

/** @typedef {(typeof RULES)[number]} Rules */
/** @typedef {Partial<Record<`${Rules}Estimate`, LengthEstimate>>} Estimates */

/** @type {(settings: Partial<Settings>) => Rules} */
export const rulesOf = ({ storm, volleys }) => (storm ? 'storm' : volleys?.party ? 'party' : 'classic');

/** @param {LengthEstimate} estimate */
export const estimateText = ({ minutes }) => t('aboutMinutes', { count: minutes });

/** A storm has no one number of shots.
 * @param {LengthEstimate} estimate
 */
export const tableText = ({ side, shots }) =>
  t(shots > 1 ? 'volleyTable' : shots ? 'singleTable' : 'stormTable', { side, shots });

/** Radio buttons named `rules`, and a line about those that are chosen.
 * @param {(rules: Rules) => void} choose
 */
export function createRulesChoice(choose) {
  const cards = RULES.map((rules) => {
    const radio = html('input', {
      type: 'radio',
      name: 'rules',
      value: rules,
      title: t(`${rules}Is`),
      onchange: () => choose(rules),
    });
    const [time, table] = [html('b'), html('small')];
    const card = html('span', {}, html('strong', {}, t(rules)), time, table);
    return { rules, radio, time, table, element: html('label', {}, radio, card) };
  });
  const about = html('p', { class: 'note' });
  return {
    element: html(
      'div',
      { class: 'segments rules-choice', role: 'radiogroup', 'aria-label': t('rules') },
      ...cards.map(({ element }) => element),
      about,
    ),
    /** @param {Estimates & {options: {rules: string}}} chosen */
    draw(chosen) {
      for (const { rules, radio, time, table } of cards) {
        const estimate = chosen[`${rules}Estimate`];
        radio.checked = rules === chosen.options.rules;
        if (radio.checked) setText(about, t(`${rules}Is`));
        setText(time, estimate ? estimateText(estimate) : '');
        setText(table, estimate ? tableText(estimate) : '');
      }
    },
  };
}
