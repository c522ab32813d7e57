import { battleshipHelp } from '../battleship/help.js';
import { t } from '../curuk/words.js';
import { html } from '../shared/dom.js';

const CURUK_RULES = /** @type {const} */ (['helpGoal', 'helpAttack', 'helpWrap', 'helpRevive', 'helpMerge']);

/** @param {string | undefined} kind of game */
export const rulesOf = (kind) =>
  kind === 'curuk' ? CURUK_RULES.map((rule) => html('p', {}, t(rule))) : battleshipHelp();
