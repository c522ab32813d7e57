// The view of a Curuk seat. Without a seat, it is a spectator's.

/** @import { GameOver, PlayerEvent } from '../messages.js' */
/** @import { Venue } from '../shared/venue.js' */
/** @import { Game, Seat } from './game.js' */
import { every, html, setText, showList } from '../shared/dom.js';
import { followSeats } from '../shared/follow.js';
import { common } from '../shared/words.js';
import { announceEvent } from './announcements.js';
import { createBoard } from './board.js';
import { createCaption } from './caption.js';
import { clocksAt, clocksNow, clocksWaitFor, fold, gameFrom, positionAfter } from './game.js';
import { createCurukLobby, readyTheChooser } from './lobby.js';
import { createMoveList } from './move-list.js';
import { winnerText } from './phrases.js';
import { createReview, resultPanel } from './review.js';
import { createTurn } from './turn.js';

const TICK_MS = 100;

/** @param {Venue} venue */
export function showSeat(venue) {
  /** The move that the player is looking back at. @type {number | undefined} */
  let reviewedPly;

  const { seats, redraw } = followSeats({ gameFrom, fold, hear, draw }, venue);
  const [own] = seats;
  /** On a shared screen nobody is "you". */
  const you = () => (own.page?.partner ? undefined : own.game?.joined.fleet);

  const lobby = createCurukLobby(own);
  const turn = createTurn(seats, redraw);
  const review = createReview(goToMove, redraw);
  const caption = createCaption(turn.controls.gives, review.compare);
  const board = createBoard(caption.element, turn.controls);
  const offer = html('p', { class: 'good', role: 'status' });
  const result = html('div');
  const actions = html('div', { class: 'row' });
  const moveList = createMoveList(goToMove);
  const arena = html(
    'div',
    { class: 'arena', hidden: true },
    html('div', { class: 'play' }, board.element, turn.element),
    html('div', { class: 'stack' }, result, ...venue.beside, moveList.element),
  );
  venue.parent.append(html('main', {}, lobby.element, arena));
  every(TICK_MS, runClocks, venue.signal);

  /** @type {(event: PlayerEvent, seat: Seat) => void} */
  function hear(event, seat) {
    readyTheChooser(seat);
    turn.hear(event, seat);
    if (seat === own) announceEvent(event, you(), board.strike);
  }

  /** @param {number} ply */
  function goToMove(ply) {
    reviewedPly = ply;
    redraw();
  }

  function runClocks() {
    const { game, link } = own;
    const standWithLink = link.stopped || (clocksWaitFor(own) && (!link.up || game?.table?.reconnecting));
    if (game?.rolled && !game.gameOver && !standWithLink) board.drawClocks(clocksNow(game));
  }

  /** Draws the result, and says what the board should show.
   * @type {(game: Game, gameOver: GameOver) => Partial<ReturnType<typeof review.lookAt>>}
   */
  function drawEnd(game, gameOver) {
    turn.controls.draw();
    showList(result, [gameOver], () => resultPanel(gameOver, you(), review.showBetter, actions));
    const offered = game.rematchFrom && game.rematchFrom !== game.joined.fleet;
    setText(offer, offered ? common('rematchOffered', { fleet: game.rematchFrom }) : '');
    const past = reviewedPly === undefined ? undefined : review.lookAt(game, reviewedPly);
    board.drawClocks(past ? clocksAt(game, past.plies) : game.clocks.ms);
    return past ?? { lines: { prompt: winnerText(gameOver, you()) } };
  }

  function draw() {
    const { page, game } = own;
    if (!page || !game) return;
    const { joined, table, rolled, moves, gameOver } = game;
    lobby.element.hidden = Boolean(rolled ?? gameOver);
    arena.hidden = !lobby.element.hidden;
    if (arena.hidden) return lobby.draw(game);

    const shown = { plies: moves.length, ...(gameOver ? drawEnd(game, gameOver) : turn.draw(game)) };
    const position = positionAfter(game, shown.plies);
    arena.classList.toggle('over', Boolean(gameOver));
    arena.classList.toggle('resting', turn.controls.isResting());
    turn.element.hidden = Boolean(gameOver);
    if (!actions.hasChildNodes()) actions.append(...venue.endActions(), offer);
    const mayGoOn = !gameOver && venue.goesOnEarly && table?.phase === 'PHASE_OPENING';
    if (mayGoOn) showList(result, ['opening'], () => actions);
    result.hidden = !gameOver && !mayGoOn;
    // A game can end before its roll.
    board.element.hidden = moveList.element.hidden = !rolled;
    if (!rolled || !position) return;
    if (shown.lines) caption.draw(shown.lines);
    board.draw({
      ...shown,
      position,
      rolled,
      joined,
      seats: gameOver?.standings ?? table?.seats,
      botLevels: page.botLevels,
      you: you(),
    });
    moveList.draw(game, reviewedPly ?? moves.length);
    runClocks();
  }
}
