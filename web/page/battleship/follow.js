// Keeps a game up to date from this page's socket, and has it drawn.

/** @import { Page, PlayerEvent, Send } from '../events.js' */
/** @import { Link } from '../shared/socket.js' */
/** @import { Game } from './game.js' */
import { mountBanner } from '../shared/banner.js';
import { coalesced } from '../shared/dom.js';
import { mountHeader } from '../shared/header.js';
import { connect } from '../shared/socket.js';
import { fold, foldAll } from './game.js';
import { battleshipHelp } from './help.js';

/** @typedef {{game: Game, page: Page, send: Send, redraw: () => void}} Session */
/** @typedef {{draw: () => void, hear: (event: PlayerEvent) => void}} Viewer hears `joined` and live events */

/** @param {(session: Session) => Viewer} createViewer called once the game is known */
export function followGame(createViewer) {
  const header = mountHeader(battleshipHelp);
  const drawBanner = mountBanner();
  /** @type {Session | undefined} */
  let session;
  /** @type {Viewer | undefined} */
  let viewer;
  /** @type {Link} */
  let link = { up: true };

  const redraw = coalesced(() => {
    drawBanner(link, session?.game.table, session?.page);
    viewer?.draw();
    const main = document.querySelector('main');
    if (main) main.inert = Boolean(link.stopped) && !session?.game.over;
  });

  const send = connect(location.pathname, {
    onStory(page, events) {
      session = Object.assign(session ?? { send, redraw }, { page, game: foldAll(events) });
      viewer ??= createViewer(session);
      viewer.hear(events[0]);
      header.linkHome(page.home);
    },
    onEvent(event) {
      if (!session) return;
      fold(session.game, event);
      viewer?.hear(event);
      redraw();
    },
    onLink(latest) {
      link = latest;
      redraw();
    },
  });
}
