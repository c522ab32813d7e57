// The venue of a game that has a page to itself.

/** @import { Page, Send } from '../types.js' */
/** @import { OpenLink } from './link.js' */
/** @import { Venue } from './venue.js' */
import { pagePath, siteUrl } from './address.js';
import { mountBanner } from './banner.js';
import { button, html } from './dom.js';
import { request } from './failure.js';
import { moveSeat, rememberSeat } from './guest-seat.js';
import { mountHeader } from './header.js';
import { iconLink } from './icons.js';
import { createLobby } from './lobby.js';
import { steers } from './seat-state.js';
import { openSocket } from './socket.js';
import { common as t } from './words.js';

/** Keeps a guest's way back, and follows the seat to its next game.
 * @type {OpenLink}
 */
const openLink = (path, listener) =>
  openSocket(path, {
    ...listener,
    onStory(page, events) {
      if (page.role === 'guest') rememberSeat(events[0].joined?.game ?? '', path);
      listener.onStory(page, events);
    },
    onState(state) {
      if (state.stopped) moveSeat(path);
      listener.onState(state);
    },
    onGoTo(next) {
      listener.onGoTo(next);
      // A partner on the same screen comes along.
      if (path !== pagePath) return;
      moveSeat(path, next);
      location.assign(siteUrl(next));
    },
  });

/** @type {(page: Page, send: Send) => HTMLElement[]} */
const endActions = ({ home, replay, role }, send) =>
  role === 'screen'
    ? []
    : [
        ...(home ? [iconLink('home', t('home'), home)] : []),
        ...(replay ? [html('a', { class: 'button grow', href: siteUrl(replay) }, t('watchReplay'))] : []),
        button('primary grow', () => send({ rematch: true }, () => true), t('rematch')),
      ];

/** @returns {Venue} */
export function ownPage() {
  /** @type {() => Node[]} */
  let help;
  const header = mountHeader(() => help());
  const drawBanner = mountBanner();
  return {
    path: pagePath,
    parent: document.body,
    beside: [],
    openLink,
    steers,
    createLobby,
    endActions,
    fetchReplay: async () => (await request('/data')).answer,
    offerHelp: (offered) => (help = offered),
    drawLink(link, table, page) {
      drawBanner(link, table, page);
      header.linkHome(page?.home);
    },
  };
}
