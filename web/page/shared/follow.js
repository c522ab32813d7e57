// Keeps the game of this page's seat up to date, and has it drawn. Two who share a screen have a seat each.

/** @import { Joined, Page, PlayerEvent, Send, Table } from '../events.js' */
/** @import { LinkState, OpenLink } from './link.js' */
import { pagePath, siteUrl } from './address.js';
import { showRefusal } from './announcer.js';
import { mountBanner } from './banner.js';
import { coalesced } from './dom.js';
import { moveSeat, rememberSeat } from './guest-seat.js';
import { mountHeader } from './header.js';
import { isPresent, onPresenceChange } from './presence.js';
import { openSocket } from './socket.js';

/**
 * @template Game
 * @typedef {object} Seat
 * @property {Send<Game>} send
 * @property {() => any[]} unconfirmed the commands that are still due
 * @property {LinkState} link
 * @property {Page} [page]
 * @property {Game} [game]
 */

/**
 * @template Game
 * @typedef {object} GamePage
 * @property {(events: PlayerEvent[]) => Game} gameFrom from `joined` on
 * @property {(game: Game, event: PlayerEvent) => unknown} fold
 * @property {() => Node[]} help builds the rules
 * @property {(event: PlayerEvent, seat: Seat<Game>) => void} hear each live event, and each story's `joined`
 * @property {() => void} draw
 */

/**
 * @template {{joined: Joined, table?: Table}} Game
 * @param {GamePage<Game>} gamePage
 * @param {OpenLink} openLink
 * @returns {{seats: Seat<Game>[], redraw: () => void}} the page's own seat, then its partner once that is known
 */
export function followSeats({ gameFrom, fold, help, hear, draw }, openLink = openSocket) {
  const header = mountHeader(help);
  const drawBanner = mountBanner();
  /** @type {Seat<Game>[]} */
  const seats = [];

  const redraw = coalesced(() => {
    const { link, game, page } = seats.find((seat) => !seat.link.up) ?? seats[0];
    drawBanner(link, game?.table, page);
    header.linkHome(seats[0].page?.home);
    draw();
    const main = document.querySelector('main');
    if (main) main.inert = Boolean(link.stopped) && game?.table?.phase !== 'PHASE_CLOSED';
  });

  /** @param {string} path */
  function follow(path) {
    /** @type {{command: object, isDue: (game: Game) => unknown}[]} */
    let pending = [];
    /** @type {Seat<Game>} */
    const seat = {
      link: { up: true },
      unconfirmed: () => pending.map(({ command }) => command),
      send(command, isDue) {
        const same = JSON.stringify(command);
        const others = pending.filter((each) => JSON.stringify(each.command) !== same);
        if (isDue) pending = [...others, { command, isDue }];
        if (seat.link.up) transmit(command);
        redraw();
      },
    };
    seats.push(seat);

    /** @type {(game: Game, event: PlayerEvent) => void} */
    function update(game, event) {
      seat.game = game;
      pending = event.refused ? [] : pending.filter(({ isDue }) => isDue(game));
      if (event.refused) showRefusal(event.refused);
      hear(event, seat);
      redraw();
    }

    function tellPresence() {
      if (seat.page && seat.page.role !== 'screen') seat.send({ present: isPresent() });
    }
    onPresenceChange(tellPresence);

    const transmit = openLink(path, {
      onStory(page, events) {
        const game = gameFrom(events);
        seat.page = page;
        if (page.role === 'guest') rememberSeat(game.joined.game, path);
        if (page.partner && seats.length === 1) follow(page.partner);
        update(game, events[0]);
      },
      onEvent(event) {
        if (event.joined) return update(gameFrom([event]), event);
        if (!seat.game) return;
        fold(seat.game, event);
        update(seat.game, event);
      },
      onState(state) {
        seat.link = state;
        if (state.stopped) moveSeat(path);
        if (state.up) {
          tellPresence();
          for (const { command } of pending) transmit(command);
        }
        redraw();
      },
      onGoTo(next) {
        pending = [];
        // The partner comes along.
        if (seat !== seats[0]) return;
        moveSeat(path, next);
        location.assign(siteUrl(next));
      },
    });
  }

  follow(pagePath);
  return { seats, redraw };
}
