import { battleshipHelp } from '../battleship/help.js';
import { html } from '../shared/dom.js';
import { curuk as t } from '../shared/words.js';

const CURUK_RULES = /** @type {const} */ ([
  'helpGoal',
  'helpClock',
  'helpAttack',
  'helpWrap',
  'helpRevive',
  'helpMerge',
]);

/** @param {string | undefined} kind of game */
export const rulesOf = (kind) =>
  kind === 'curuk' ? CURUK_RULES.map((rule) => html('p', {}, t(rule))) : battleshipHelp();
