// The rules, for a first-time player, each with a picture.

/** @import { Settings } from '../messages.js' */
import { html } from '../shared/dom.js';
import { curuk as t } from '../shared/words.js';
import { drawHand } from './hand-drawing.js';
import { hasClock } from './settings.js';

/** @param {(number | string)[]} parts a number is a hand with that many fingers */
function picture(...parts) {
  const drawn = parts.map((part) =>
    typeof part === 'number' ? html('span', { class: 'hand', 'data-fingers': part }, drawHand()) : part,
  );
  return html('span', { class: 'picture', role: 'img', 'aria-label': parts.join(' ') }, ...drawn);
}

/** @type {(text: string, drawing: HTMLElement) => HTMLElement} */
const rule = (text, drawing) => html('li', {}, html('p', {}, text), drawing);

/** @param {Settings} [settings] */
export function help(settings) {
  const cutoff = settings?.curuk?.cutoff;
  return [
    html('p', {}, t('helpGoal'), settings && hasClock(settings) && ` ${t('helpClock')}`),
    html(
      'ul',
      { class: 'lessons' },
      rule(t('helpAttack'), picture(2, '+', 3, '=', 0)),
      rule(t(cutoff ? 'helpCutoff' : 'helpWrap'), picture(3, '+', 4, '=', cutoff ? 0 : 2)),
      rule(t('helpRevive'), picture(2, 0, '→', 1, 1)),
      rule(t('helpMerge'), picture(1, 2, '→', 0, 3)),
    ),
    html('p', { class: 'note' }, t('helpKeys')),
  ];
}
