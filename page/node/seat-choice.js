// Who is to keep a new member's fleet: this device, or the site. The answer shows, and the choice is folded away.

/** @import { RoomHello } from '../messages.js' */
import { html, setText } from '../shared/dom.js';
import { request } from '../shared/failure.js';
import { ownNode as t } from '../shared/words.js';
import { canHoldSeats, canStayAwake } from './ability.js';

/** @type {(input: HTMLElement, title: string, note: string) => HTMLElement} */
const answer = (input, title, note) =>
  html(
    'label',
    {},
    input,
    html('span', {}, html('b', {}, title), ' ', html('span', { class: 'note' }, note)),
  );

/** @returns {{element: HTMLElement, wish: () => RoomHello}} for a form, and for its hello */
export function createSeatChoice() {
  const [device, site] = [canStayAwake(), !canStayAwake()].map((checked) =>
    html('input', { type: 'radio', name: 'keeper', checked }),
  );
  const chosen = html('b');
  const draw = () => setText(chosen, t(site.checked ? 'site' : 'device'));
  const choice = html(
    'details',
    { class: 'keeper', onchange: draw },
    html('summary', { class: 'note' }, t('question'), ' ', chosen),
    html(
      'div',
      { role: 'radiogroup', 'aria-label': t('question') },
      answer(device, t('device'), t('deviceNote')),
      answer(site, t('site'), t('siteNote')),
    ),
  );
  draw();
  const element = html('div', { 'aria-live': 'polite' }, choice);

  Promise.all([canHoldSeats(), request('/site', undefined, '')]).then(([isAble, { answer: described }]) => {
    const keepsSeats = described?.keepsSeats !== false;
    if (isAble && keepsSeats) return;
    (keepsSeats ? site : device).checked = true;
    const reason = isAble ? 'mustBeOwn' : keepsSeats ? 'mustBeKept' : 'cannotPlay';
    choice.replaceWith(html('p', { class: reason === 'cannotPlay' ? 'bad' : 'note' }, t(reason)));
  });

  return { element, wish: () => ({ kept: site.checked }) };
}
