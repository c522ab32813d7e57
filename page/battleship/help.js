// The rules, for a first-time player.

/** @import { Joined } from '../messages.js' */
import { html, panel, svg } from '../shared/dom.js';
import { battleshipRules as t, common } from '../shared/words.js';
import { fire, otherShots, peg } from './marks.js';

/** @type {(mark: SVGElement, text: string) => HTMLElement} */
const explained = (mark, text) =>
  html('li', {}, svg('svg', { viewBox: '-20 -20 40 40', 'aria-hidden': true }, mark), text);

const OUTCOMES = /** @type {const} */ (['PICKED', 'OUTCOME_HIT', 'OUTCOME_TOO_LATE', 'OUTCOME_MISS']);

export const legend = () =>
  html(
    'ul',
    { class: 'legend' },
    ...OUTCOMES.map((outcome) => explained(peg(outcome), t(outcome))),
    explained(otherShots([2, 3]), t('others')),
    explained(fire(), t('damage')),
  );

/** The rules of one game.
 * @param {Joined} joined
 */
export const rulesPanel = ({ shots, party }) =>
  panel(
    'rules-panel',
    common('help'),
    html('p', {}, t('sea'), ' ', shots ? t('volleyRound', { count: shots }) : t('round')),
    party && html('p', {}, t('party')),
    legend(),
  );

/** The rules of every game. */
export const battleshipHelp = () => [
  html('p', {}, t('sea'), ' ', t('round')),
  legend(),
  html('p', {}, t('end')),
  html('h3', {}, t('volleyTitle')),
  html('ul', { class: 'legend' }, explained(peg('CHOSEN'), t('CHOSEN'))),
  html('p', {}, t('volley')),
  html('h3', {}, t('partyTitle')),
  html('p', {}, t('partyTable'), ' ', t('party')),
  html('p', { class: 'note' }, t('keys'), ' ', t('volleyKeys')),
];
