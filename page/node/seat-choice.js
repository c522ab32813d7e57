// Who is to keep a new member's fleet: this device, or the site. The answer shows, and the choice is folded away.

/** @import { RoomHello } from '../messages.js' */
import { html, setText } from '../shared/dom.js';
import { request } from '../shared/failure.js';
import { ownNode as t } from '../shared/words.js';
import { canHoldSeats, canStayAwake } from './ability.js';
import { loadCore } from './core.js';

/** @type {(input: HTMLElement, title: string, note: string | Node) => HTMLElement} */
const answer = (input, title, note) =>
  html(
    'label',
    {},
    input,
    html('span', {}, html('b', {}, title), ' ', html('span', { class: 'note' }, note)),
  );

/** @returns {{element: HTMLElement, wish: () => RoomHello, suggest: (isStorm: boolean) => void, prefetch: () => void}} for a form, and for its hello */
export function createSeatChoice() {
  const [device, site] = [0, 1].map(() =>
    html('input', { type: 'radio', name: 'keeper', onclick: () => (isSettled = true) }),
  );
  /** By the visitor, or by what the browser and the site can do. */
  let isSettled = false;
  const [chosen, deviceNote] = [html('b'), html('span')];
  const draw = () => setText(chosen, t(site.checked ? 'site' : 'device'));
  const choice = html(
    'details',
    { class: 'keeper', onchange: draw },
    html('summary', { class: 'note' }, t('question'), ' ', chosen),
    html(
      'div',
      { role: 'radiogroup', 'aria-label': t('question') },
      answer(device, t('device'), deviceNote),
      answer(site, t('site'), t('siteNote')),
    ),
  );

  /** @param {boolean} isStorm in which a phone that sleeps holds up nobody */
  function suggest(isStorm) {
    if (!isSettled) (isStorm || canStayAwake() ? device : site).checked = true;
    setText(deviceNote, t(isStorm ? 'deviceInStorm' : 'deviceNote'));
    draw();
  }
  suggest(true);
  // The node comes while a name is typed. Whoever needs it meets any failure again.
  const prefetch = () => void (device.checked && loadCore().catch(() => {}));
  const element = html('div', { 'aria-live': 'polite' }, choice);

  Promise.all([canHoldSeats(), request('/site', undefined, '')]).then(([isAble, { answer: described }]) => {
    const keepsSeats = described?.keepsSeats !== false;
    if (isAble && keepsSeats) return;
    isSettled = true;
    (keepsSeats ? site : device).checked = true;
    const reason = isAble ? 'mustBeOwn' : keepsSeats ? 'mustBeKept' : 'cannotPlay';
    choice.replaceWith(html('p', { class: reason === 'cannotPlay' ? 'bad' : 'note' }, t(reason)));
  });

  return { element, suggest, prefetch, wish: () => ({ kept: site.checked }) };
}
