// While people gather: the chosen rules as a loop of pictures, each with one line.

/** @import { Settings } from '../messages.js' */
import { html, panel, set, showList } from '../shared/dom.js';
import { rulesOf } from '../shared/rules-choice.js';
import { lesson as t, start } from '../shared/words.js';
import { picture } from './pictures.js';

const STEPS = /** @type {const} */ ({
  storm: ['shot', 'sink', 'waves', 'weapons', 'wrecks'],
  party: ['shot', 'sink', 'ghost'],
  classic: ['shot', 'sink', 'out'],
});

/** A screen reader gets every step at once, as a list.
 * @param {keyof STEPS} rules
 */
function lessonOf(rules) {
  const steps = STEPS[rules].map((step) => html('li', {}, picture(step), html('p', {}, t(step))));
  const dots = steps.map((_, index) =>
    html('button', {
      type: 'button',
      'aria-label': t('step', { step: index + 1, steps: steps.length }),
      onclick: () => choose(index),
      // The dot's animation is the clock, so nothing runs off the screen or under reduced motion.
      onanimationend: () => show((index + 1) % steps.length),
    }),
  );
  const element = panel(
    'lesson looping',
    t('title', { rules: start(rules) }),
    html('ol', {}, ...steps),
    html('div', { class: 'steps' }, ...dots),
  );

  /** @param {number} shown */
  function show(shown) {
    steps.forEach((step, index) => step.classList.toggle('shown', index === shown));
    dots.forEach((dot, index) => set(dot, { 'aria-current': index === shown }));
  }

  /** Whoever chooses a step reads at their own pace. A second press on it loops again.
   * @param {number} index
   */
  function choose(index) {
    element.classList.toggle('looping', steps[index].matches('.shown') && !element.matches('.looping'));
    show(index);
  }

  show(0);
  return element;
}

export function createLesson() {
  const element = html('div', { class: 'lesson-place' });
  return {
    element,
    /** @param {Settings} settings */
    draw(settings) {
      element.hidden = Boolean(settings.curuk);
      showList(element, settings.curuk ? [] : [rulesOf(settings)], lessonOf);
    },
  };
}
