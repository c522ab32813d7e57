// The rules, for a first-time player.

/** @import { Joined, Settings } from '../messages.js' */
import { createLesson } from '../lesson/lesson.js';
import { html, panel, svg } from '../shared/dom.js';
import { RULES, rulesOf } from '../shared/rules-choice.js';
import { battleshipRules as t, common, lesson as lessonWords, start } from '../shared/words.js';
import { fire, otherShots, peg, wreck } from './marks.js';

/** @type {(mark: SVGElement, text: string) => HTMLElement} */
const explained = (mark, text) =>
  html('li', {}, svg('svg', { viewBox: '-20 -20 40 40', 'aria-hidden': true }, mark), text);

const hull = () =>
  svg(
    'g',
    { class: 'wrecks', transform: 'scale(.5) translate(-41 -20)' },
    wreck({ cells: ['A1', 'B1'], seat: 1 }),
  );

const WEAPONS = /** @type {const} */ (['strike', 'broadside', 'sonar']);
const OUTCOMES = /** @type {const} */ (['PICKED', 'OUTCOME_HIT', 'OUTCOME_TOO_LATE', 'OUTCOME_MISS']);

/** @param {unknown} [isStorm] */
export const legend = (isStorm) =>
  html(
    'ul',
    { class: 'legend' },
    ...OUTCOMES.map((outcome) => explained(peg(outcome), t(outcome))),
    explained(otherShots([2, 3]), t('others')),
    explained(fire(), t('damage')),
    ...(isStorm
      ? [
          explained(hull(), t('wreck')),
          explained(peg('CONTACT'), t('CONTACT')),
          explained(peg('FOG'), t('FOG')),
        ]
      : []),
  );

/** @param {number} shots */
const roundText = (shots) => (shots > 1 ? t('volleyRound', { count: shots }) : t('round'));

/** Beside a game that has not begun.
 * @param {Joined} joined
 */
export function rulesPanel({ settings, shots = 1, party }) {
  const lesson = createLesson();
  lesson.draw(settings);
  const text = panel(
    'rules-panel',
    common('help'),
    html('p', {}, t('sea'), ' ', settings.storm ? t('stormRound') : roundText(shots)),
    party && html('p', {}, t(settings.storm ? 'ghosts' : 'party')),
    legend(settings.storm),
  );
  return html('div', { class: 'stack' }, lesson.element, text);
}

/** @param {string[]} texts */
const paragraph = (...texts) => html('p', {}, texts.join(' '));

/** What each of the rules has of its own. */
const OWN = {
  storm: () => [
    paragraph(t('waves')),
    paragraph(t('weapons')),
    ...WEAPONS.map((weapon) => html('p', {}, html('b', {}, lessonWords(weapon)), ' ', t(weapon))),
    paragraph(t('wrecks')),
    paragraph(t('fog')),
    paragraph(t('ghosts'), t('stormEnd')),
  ],
  party: () => [paragraph(t('partyTable'), t('party'), t('end'))],
  classic: () => [paragraph(t('classic'), t('end'))],
};

/** This game's rules, and then the others, folded away.
 * @param {Settings} [settings]
 */
export function battleshipHelp(settings) {
  const rules = settings ? rulesOf(settings) : 'storm';
  const shots = settings?.volleys?.shots ?? 1;
  const hasVolleys = rules === 'storm' || shots > 1;
  return [
    html('h3', {}, start(rules)),
    paragraph(t('sea'), rules === 'storm' ? t('stormRound') : roundText(shots)),
    ...OWN[rules](),
    paragraph(t('titles')),
    html('h3', {}, t('chart')),
    legend(rules === 'storm'),
    ...(hasVolleys
      ? [html('ul', { class: 'legend' }, explained(peg('CHOSEN'), t('CHOSEN'))), paragraph(t('volley'))]
      : []),
    html(
      'p',
      { class: 'note' },
      t('keys'),
      ' ',
      hasVolleys && t('volleyKeys'),
      ' ',
      rules === 'storm' && t('weaponKeys'),
    ),
    html('h3', {}, t('otherRules')),
    ...RULES.filter((other) => other !== rules).map((other) =>
      html(
        'details',
        {},
        html('summary', {}, start(other)),
        html('div', { class: 'stack' }, ...OWN[other]()),
      ),
    ),
  ];
}
