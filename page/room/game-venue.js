// The room as the venue of one game: what it lends to that game's view.

/** @import { RoomRequest, Settings, Table } from '../messages.js' */
/** @import { Page } from '../types.js' */
/** @import { LinkState } from '../shared/link.js' */
/** @import { Venue } from '../shared/venue.js' */
/** @import { Visit } from './visit.js' */
import { ownTranscript } from '../node/own-seats.js';
import { downloadTranscript } from '../node/transcripts.js';
import { siteUrl } from '../shared/address.js';
import { button, html, setText } from '../shared/dom.js';
import { request } from '../shared/failure.js';
import { iconButton, iconLink } from '../shared/icons.js';
import { IN_NEW_TAB } from '../shared/replay-links.js';
import { common, room as t } from '../shared/words.js';
import { flyingFlags } from './game-flags.js';
import { createGameLobby } from './game-lobby.js';
import { createLastForfeit } from './last-forfeit.js';
import { keepingStory, keptStoryLink } from './last-story.js';
import { linkTo } from './seat-link.js';
import { gamePath, isPlayer, openVisit, tableOf, usableTicket } from './visit.js';

/** The owner steers through the room, whether or not they play. */
const STEERING = ['pause', 'skip', 'drop'];

/** Of a game that simply goes on, the room has nothing to show.
 * @param {Table | undefined} table
 */
const goesOn = (table) =>
  table?.phase === 'PHASE_PLAYING' &&
  !table.reconnecting &&
  !table.cannotSave &&
  !table.seats?.some(({ offline, away, inFog }) => offline || away || inFog);

/**
 * @param {Visit} visit
 * @param {{game: string, settings: Settings}} about
 * @param {{beside: HTMLElement[], redraw: () => void, backToRoom: () => void}} evening
 */
export function createGameVenue(visit, { game, settings }, { beside, redraw, backToRoom }) {
  const takenDown = new AbortController();
  const { signal } = takenDown;
  const ticket = usableTicket(visit, game);
  const withFlags = flyingFlags(visit, game, signal);
  const teller = { game, member: visit.you.member };
  const retold = ticket ? undefined : keptStoryLink(teller);
  const bots = visit.room.members?.filter(({ level }) => level) ?? [];
  const seated = bots.filter(({ id }) => tableOf(visit, game)?.seats?.some(({ member }) => member === id));
  const isPrivate = visit.room.private;
  const others = visit.room.members?.filter(({ id }) => id !== visit.you.member) ?? [];
  /** @type {Page} */
  const page = {
    isSeat: Boolean(ticket),
    local: isPrivate && others.length > 0,
    partner: isPrivate ? others.find(({ level }) => !level)?.name : undefined,
    botLevels: Object.fromEntries(seated.map(({ name, level = '' }) => [name, level])),
  };
  const replay = html(
    'a',
    { class: 'button grow', href: siteUrl(gamePath(visit, game)), ...IN_NEW_TAB },
    common('watchReplay'),
  );

  /** A seat that is lost, or whose game ended while this tab was closed, is shown as to a spectator. */
  function ownFleet() {
    const { tables = [], closing = [], finished = [] } = visit.room;
    const seats = [...tables, ...closing].find((each) => each.game === game)?.seats;
    const standings = finished.find((each) => each.game === game)?.standings;
    const own =
      seats?.find(({ member }) => member && member === visit.you.member) ??
      standings?.find(({ fleet }) => fleet === visit.you.name);
    return ticket?.name ?? own?.fleet;
  }
  const lastForfeit = createLastForfeit(visit, game);

  const download = iconButton('download', common('transcript'), () => {
    const transcript = ownTranscript(ticket);
    if (transcript) downloadTranscript(game, transcript);
  });

  /** The room hears of the end a little after the game's own nodes. */
  const isFinished = () => visit.room.finished?.some((each) => each.game === game);

  const playAgain = button('primary grow', () => {
    visit.send({ ready: true });
    if (!isPrivate) backToRoom();
  });
  const wayOn = isPrivate
    ? iconLink('home', common('home'), '/')
    : iconButton('people', common('backToRoom'), backToRoom);

  /** @param {string} name */
  function linkToPartner(name) {
    const theirs = openVisit({ room: visit.room.code, name });
    signal.addEventListener('abort', theirs.end);
    return linkTo(theirs, { game, page, signal });
  }

  /** @type {Venue} */
  const venue = {
    path: gamePath(visit, game),
    replaces: ticket?.replaces && gamePath(visit, ticket.replaces),
    parent: html('div', { class: 'venue' }),
    signal,
    beside: [lastForfeit.element, ...beside],
    ownFleet,
    goesOnEarly: !isPrivate,
    openLink(listener, partner) {
      if (partner && !retold) return linkToPartner(partner)(listener);
      const link = retold ?? linkTo(visit, { game, ticket, page, signal });
      const toSeat = link(withFlags(ticket ? keepingStory(teller, listener) : listener));
      return (command) =>
        STEERING.some((word) => word in command)
          ? visit.send({ .../** @type {RoomRequest} */ (command), game })
          : toSeat(command);
    },
    drawLink(link, table) {
      const isNews = link !== shown.link || !goesOn(shown.table) || !goesOn(table);
      // Before its first table, a link that is down is only on its way up.
      Object.assign(shown, { link: table || link.stopped ? link : { up: true }, table });
      if (isNews) redraw();
    },
    steers: () => Boolean(visit.you.owner),
    createLobby: () => createGameLobby(visit, page, signal),
    async fetchReplay() {
      if (!isFinished()) await new Promise((done) => visit.listen(() => isFinished() && done(true), signal));
      return (await request('/data', undefined, venue.path)).answer;
    },
    endActions: () => (isPlayer(visit) ? [wayOn, download, replay, playAgain] : []),
  };

  const shown = {
    game,
    settings,
    venue,
    hasTicket: Boolean(ticket),
    isSeat: Boolean(ticket ?? retold),
    link: /** @type {LinkState} */ ({ up: true }),
    table: /** @type {Table | undefined} */ (undefined),
    draw() {
      lastForfeit.draw();
      download.hidden = !ownTranscript(ticket);
      replay.hidden = !isFinished();
      setText(playAgain, t(ownFleet() ? 'playAgain' : 'playNext'));
    },
    takeDown() {
      takenDown.abort();
      venue.parent.remove();
    },
  };
  return shown;
}
