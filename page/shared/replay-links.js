// The header of a replay, with the ways out of it.

import { siteUrl } from './address.js';
import { html } from './dom.js';
import { request } from './failure.js';
import { mountHeader } from './header.js';
import { icon } from './icons.js';
import { common as t } from './words.js';

/** For a room's links to its replays: the room's own tab holds the member's visit and node, and must stay. */
export const IN_NEW_TAB = { target: '_blank', rel: 'opener' };

/** The way back to a tab that is still there is to close this one.
 * @param {MouseEvent & {currentTarget: HTMLAnchorElement}} click
 */
function returnToOpener(click) {
  try {
    if (opener?.location.pathname !== click.currentTarget.pathname) return;
  } catch {
    // That tab shows another site.
    return;
  }
  close();
  if (closed) click.preventDefault();
}

/** @param {() => Node[]} help builds the rules of the game */
export async function mountReplayHeader(help) {
  const header = mountHeader(help);
  /** A replay of a file has none. @type {Record<string, string | undefined>} */
  const { home, room, transcript } = (await request('/links')).answer ?? {};
  header.linkHome(home);
  for (const [path, symbol, label] of /** @type {const} */ ([
    [room, 'back', t('backToRoom')],
    [transcript, 'download', t('transcript')],
    [home, 'home', t('home')],
  ])) {
    if (!path) continue;
    const link = { class: 'button way-out', href: siteUrl(path), 'aria-label': label, title: label };
    header.addLink(html('a', { ...link, onclick: returnToOpener }, icon(symbol), html('span', {}, label)));
  }
}
