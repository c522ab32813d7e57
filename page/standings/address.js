// What is shown is in the address, so that each view can be linked.

import { codeOfPage, siteUrl } from '../shared/address.js';
import { html } from '../shared/dom.js';

const query = new URLSearchParams(location.search);
/** @param {string} name */
const number = (name) => Number(/^\d{1,9}$/.exec(query.get(name) ?? '')?.[0] ?? 0);

/** A function, since every page loads this module, and not every address has a code. */
export const roomPath = () => `/r/${codeOfPage()}`;
/** 0 is everybody, the present season, and the newest games. */
export const asked = {
  record: number('record'),
  season: number('season'),
  before: number('before'),
  history: number('history'),
};

/** @type {(view: Partial<typeof asked>, label: Node | string, kind?: string, isCurrent?: boolean) => HTMLElement} */
export function viewLink(view, label, kind, isCurrent) {
  const pairs = Object.entries(view).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  const href = siteUrl(`${roomPath()}/standings${pairs.length ? '?' : ''}${pairs.join('&')}`);
  return html('a', { href, class: kind, 'aria-current': isCurrent ? 'page' : undefined }, label);
}

/** @type {(record: number | undefined, name: string) => HTMLElement} */
export function memberLink(record, name) {
  const label = html('bdi', { title: name }, name);
  return record ? viewLink({ record, season: asked.season }, label) : label;
}
