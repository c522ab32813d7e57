// The invitation: a QR code, a link and a line to paste.

import { announce, toast } from './announcer.js';
import { html, svg } from './dom.js';
import { icon, iconButton } from './icons.js';
import { common as t } from './words.js';

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** @param {string[]} rows of 0 and 1 */
export function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    'svg',
    { class: 'qr', viewBox, role: 'img', 'aria-label': t('qr') },
    svg('path', { d: runs.join('') }),
  );
}

/** @param {HTMLInputElement} input */
export function copyFrom(input) {
  input.select();
  // navigator.clipboard does not exist over plain HTTP on a local network.
  if (!document.execCommand('copy')) return;
  toast(t('copied'));
  announce(t('copied'));
}

/** @type {(label: string, value: string) => HTMLElement} */
export function copyable(label, value) {
  const input = html('input', { readonly: true, value, onfocus: () => input.select() });
  return html(
    'div',
    { class: 'copyable' },
    html('label', { class: 'field' }, label, input),
    iconButton('copy', t('copy', { what: label }), () => copyFrom(input)),
  );
}

export const loopbackWarning = () => html('p', { class: 'warning bad' }, icon('warning'), t('loopbackOnly'));

/** @param {string[]} links */
export const otherAddresses = (links) =>
  html(
    'details',
    { class: 'note' },
    html('summary', {}, t('otherAddresses')),
    html('div', { class: 'stack' }, ...links.map((link) => copyable(new URL(link).hostname, link))),
  );
