// The page of a Curuk seat.

/** @import { GameOver, PlayerEvent } from '../events.js' */
/** @import { Game } from './game.js' */
import { announce } from '../shared/announcer.js';
import { confirmFirst } from '../shared/dialog.js';
import { button, html, panel, set, setText, showList } from '../shared/dom.js';
import { seatColour } from '../shared/flags.js';
import { followSeats } from '../shared/follow.js';
import { createLobby } from '../shared/lobby.js';
import { common, curuk as t } from '../shared/words.js';
import { createBoard } from './board.js';
import { createControls } from './controls.js';
import { fold, gameFrom, positionAfter } from './game.js';
import { help } from './help.js';
import { createMoveList } from './moves.js';
import { winnerText } from './phrases.js';
import { hintText, react } from './reactions.js';
import { lookBack, markMove, resultPanel } from './review.js';

/** @typedef {import('../shared/follow.js').Seat<Game>} Seat */

const TICK_MS = 100;

/** The position that the player is looking back at. @type {number | undefined} */
let reviewed;

const { seats, redraw } = followSeats({ gameFrom, fold, help: () => rules(), hear: onEvent, draw });
const [own] = seats;
/** On a shared screen nobody is "you". */
const you = () => (own.page?.partner ? undefined : own.game?.joined.fleet);
/** @type {() => Node[]} */
const rules = () => help(own.game?.joined.settings.curuk?.cutoff);

const lobby = createLobby(own.send);
const lobbyRules = html('div');
const waiting = html('div', { class: 'waiting', hidden: true }, lobby.element, lobbyRules);

const controls = createControls((move) => mover()?.send({ move }), redraw);
const prompt = html('p', { class: 'prompt' });
const advice = html('p', { class: 'advice' });
const board = createBoard(
  html('div', { class: 'between' }, html('div', {}, prompt, advice), controls.gives),
  controls,
);
const hint = button('', () => mover()?.send({ hint: true }), t('hint'));
const pause = button('quiet', () => own.send({ pause: !own.game?.table?.paused }));
const tools = html('div', { class: 'row tools' }, hint, pause, button('quiet', resign, common('resign')));
const playing = html('div', { class: 'playing' }, controls.element, tools);

const offer = html('p', { class: 'good', role: 'status' });
const result = html('div');
const moveList = createMoveList(review);
const aside = html('div', { class: 'stack' }, result, moveList.element);
const arena = html(
  'div',
  { class: 'arena', hidden: true },
  html('div', { class: 'play' }, board.element, playing),
  aside,
);
document.querySelector('main')?.append(waiting, arena);
setInterval(drawClocks, TICK_MS);

/** @type {(event: PlayerEvent, seat: Seat) => void} */
function onEvent(event, seat) {
  if (event.refused) controls.reopen();
  if (event.hint && seat.game) announce(hintText(event.hint, seat.game));
  if (event.turnOpened) announce(invitationToMove(seat) + (isHolding(seat.game) ? ` ${t('holding')}` : ''));
  if (seat === own) react(event, you(), board.strike);
}

/** The seat that may move in the position that the page shows. */
function mover() {
  const { moves = [], table, gameOver } = own.game ?? {};
  if (gameOver || table?.phase === 'PHASE_OPENING') return undefined;
  return seats.find(({ game, link }) => link.up && game?.turn?.ply === moves.length + 1);
}

/** @param {number} plies */
function review(plies) {
  reviewed = plies;
  board.element.scrollIntoView({ block: 'nearest' });
  redraw();
}

function resign() {
  const seat = mover() ?? own;
  confirmFirst(t('resignAsk', { fleet: seat.game?.joined.fleet }), common('resign'), () =>
    seat.send({ resign: true }),
  );
}

/** @param {Seat} seat */
const invitationToMove = ({ game }) => t(you() ? 'yourMove' : 'namedMove', { fleet: game?.joined.fleet });

/** The start is a draw too, but that is not the player's doing.
 * @param {Game} [game]
 */
const isHolding = (game) => game?.turn?.value === 'VALUE_DRAW' && game.moves.length >= 2;

/** Whose clock is running.
 * @param {Game} game
 */
function thinker(game) {
  const over = game.gameOver || game.table?.phase === 'PHASE_OPENING';
  return over ? undefined : positionAfter(game, game.moves.length)?.toMove;
}

/** @param {Game} game */
function waitText(game) {
  const fleet = thinker(game);
  if (!fleet) return t('checking');
  const away = game.table?.seats?.some((seat) => seat.fleet === fleet && seat.offline);
  return away ? common('waitingFor', { fleets: fleet }) : t('thinking', { fleet });
}

function drawClocks() {
  const { game, link } = own;
  if (!game?.rolled) return;
  const { clocks, table } = game;
  const running = link.up && !table?.stopped && !table?.reconnecting && thinker(game);
  const past = reviewed === undefined ? undefined : positionAfter(game, reviewed);
  board.drawClocks(
    game.rolled.position.players.map(({ fleet }, index) =>
      past
        ? (past.players[index].clockMs ?? 0)
        : clocks.ms[index] - (fleet === running ? performance.now() - clocks.at : 0),
    ),
  );
}

/** The two lines between the players, and what the hands show, while the game goes on.
 * @param {Game} game
 */
function drawPlay(game) {
  const seat = mover();
  const { turn, hint: hinted, joined } = seat?.game ?? {};
  const shown = controls.draw(turn, hinted?.move);
  setText(prompt, seat ? (shown.prompt ?? invitationToMove(seat)) : waitText(game));
  const notes = [
    shown.complaint,
    hinted && hintText(hinted, game),
    shown.prompt && t('takeBack'),
    game.table?.paused && t('paused'),
    isHolding(seat?.game) && t('holding'),
    game.moves.length < 4 && t('goal'),
  ];
  setText(advice, notes.find(Boolean) || '');
  set(advice, { 'data-complaint': Boolean(shown.complaint) });
  set(playing, { '--player': seatColour((joined ?? game.joined).seat ?? 1) });
  set(hint, { 'aria-disabled': !seat });
  setText(pause, common(game.table?.paused ? 'resume' : 'pause'));
  pause.hidden = !game.joined.creator;
  const advised =
    turn && hinted && !shown.prompt && markMove(turn.position, turn.position.toMove, hinted.move, 'advised');
  return { preview: shown.preview, marks: { ...shown.marks, ...advised } };
}

/** @type {(game: Game, gameOver: GameOver) => object} */
function drawEnd(game, gameOver) {
  controls.draw();
  const { replay, home } = own.page ?? {};
  showList(result, [gameOver], () => {
    const actions = html(
      'div',
      { class: 'row' },
      button('primary grow', () => own.send({ rematch: true }), common('rematch')),
      replay && html('a', { class: 'button', href: replay }, common('watchReplay')),
      offer,
    );
    const card = resultPanel(gameOver, you(), review, actions);
    if (home) card.append(html('a', { class: 'button quiet', href: home }, common('home')));
    return card;
  });
  const offered = game.rematchFrom && game.rematchFrom !== game.joined.fleet;
  setText(offer, offered ? common('rematchOffered', { fleet: game.rematchFrom }) : '');
  const past = reviewed === undefined ? undefined : lookBack(game, reviewed);
  setText(prompt, past?.caption ?? winnerText(gameOver, you()));
  setText(advice, '');
  return { marks: past?.marks };
}

function draw() {
  const { page, game } = own;
  if (!page || !game) return;
  const { joined, table, rolled, moves, gameOver } = game;
  waiting.hidden = Boolean(rolled ?? gameOver);
  arena.hidden = !waiting.hidden;
  if (!waiting.hidden) {
    lobby.draw(page, joined, table);
    showList(lobbyRules, [joined.settings], () => panel('', common('help'), ...rules()));
    return;
  }
  const plies = reviewed ?? moves.length;
  const position = positionAfter(game, plies);
  const shown = gameOver ? drawEnd(game, gameOver) : drawPlay(game);
  playing.hidden = Boolean(gameOver);
  result.hidden = !gameOver;
  // A game can end before its roll.
  board.element.hidden = moveList.element.hidden = !rolled;
  if (!rolled || !position) return;
  board.draw({
    position,
    rolled,
    plies,
    near: joined.seat ?? 1,
    seats: table?.seats ?? [],
    you: you(),
    ...shown,
  });
  moveList.draw(game, plies);
  drawClocks();
}
