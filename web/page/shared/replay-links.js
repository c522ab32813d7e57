// The header of a replay, with the ways out of it.

import { siteUrl } from './address.js';
import { html } from './dom.js';
import { request } from './failure.js';
import { mountHeader } from './header.js';
import { icon } from './icons.js';
import { common as t } from './words.js';

/** @param {() => Node[]} help builds the rules of the game */
export async function mountReplayHeader(help) {
  const header = mountHeader(help);
  /** A replay of a file has none, and a guest has no start page. @type {Record<string, string | undefined>} */
  const { home, seat, room, transcript } = (await request('/links')).answer ?? {};
  header.linkHome(home);
  for (const [path, symbol, label] of /** @type {const} */ ([
    [seat, 'back', t('backToGame')],
    [room, 'back', t('backToRoom')],
    [transcript, 'download', t('transcript')],
    [home, 'home', t('home')],
  ])) {
    if (!path) continue;
    const link = { class: 'button way-out', href: siteUrl(path), 'aria-label': label, title: label };
    header.addLink(html('a', link, icon(symbol), html('span', {}, label)));
  }
}
