// The one panel that a visitor sees before they are in, or when they cannot stay.

/** @import { Failure } from '../types.js' */
/** @import { Child } from '../shared/dom.js' */
import { homePath, siteUrl } from '../shared/address.js';
import { button, html } from '../shared/dom.js';
import { describeFailure } from '../shared/failure.js';
import { designFlag } from '../shared/flags.js';
import { room as t } from '../shared/words.js';

/** After these, a second try ends the same way. */
export const FINAL = ['noSuchRoom', 'roomClosed', 'removedFromRoom'];
/** After these the token is no member's, and the visitor may enter afresh. */
const OUT = ['leftRoom', 'placeTaken'];

/** @param {Child[]} content */
export const doorway = (...content) =>
  html(
    'main',
    { class: 'doorway' },
    html('div', { class: 'flags' }, ...[4, 1, 10, 2, 5, 6, 3, 8, 9].map((design) => designFlag(design))),
    html('div', { class: 'panel' }, ...content),
  );

/** Says what has happened, and offers the next step.
 * @type {(failure: Failure, code: string) => HTMLElement}
 */
export function deadEnd(failure, code) {
  const isFinal = FINAL.includes(failure.code);
  const again = () => (homePath ? location.replace(siteUrl(`/r/${code}`)) : location.reload());
  return doorway(
    html('h2', {}, t('room', { code })),
    html('p', { role: 'alert' }, describeFailure(failure)),
    failure.code === 'placeTaken' && html('p', { class: 'note' }, t('placeTakenNote')),
    !isFinal && button('primary', again, t(OUT.includes(failure.code) ? 'enterAgain' : 'tryAgain')),
    html('a', { class: isFinal ? 'button primary' : 'button', href: siteUrl('/') }, t('anotherRoom')),
  );
}
