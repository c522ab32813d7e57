// The header of a replay, with the ways out of it.

/** @import { Replay, Settings } from '../messages.js' */
import { siteUrl } from './address.js';
import { html } from './dom.js';
import { request } from './failure.js';
import { flyFlags } from './flags.js';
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

/**
 * It also gives the fleets the flags that they have in their room.
 * @param {(settings?: Settings) => Node[]} help builds the rules of the game
 * @param {Replay} [replay]
 */
export async function mountReplayHeader(help, replay) {
  const header = mountHeader(() => help(replay?.joined.settings));
  /** A replay of a file has none. @type {{home?: string, room?: string, transcript?: string, members?: [string, number][]}} */
  const { home, room, transcript, members = [] } = (await request('/links')).answer ?? {};
  const seats = replay?.gameOver?.standings ?? [];
  flyFlags(seats, new Map(members.filter(([name]) => seats.some(({ fleet }) => fleet === name))));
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
