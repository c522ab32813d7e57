// While the game goes on: whose move it is, the buttons, and what the player is told.

/** @import { CurukMove as Move, PlayerEvent } from '../messages.js' */
/** @import { Lines } from './caption.js' */
/** @import { Game, Seat } from './game.js' */
import { announce } from '../shared/announcer.js';
import { confirmFirst } from '../shared/dialog.js';
import { button, html, set, setText } from '../shared/dom.js';
import { seatColour } from '../shared/flags.js';
import { common, curuk as t } from '../shared/words.js';
import { markMove } from './board.js';
import { createControls } from './controls.js';
import { clocksWaitFor, ownActivity, thinker } from './game.js';
import { hintText } from './phrases.js';
import { hasClock } from './settings.js';

/** For this many moves, the goal of the game is shown. */
const FIRST_MOVES = 4;

/** The start is level too, but that is not the player's doing.
 * @param {Game} [game]
 */
const isLevel = (game) => game?.turn?.value === 'VALUE_DRAW' && game.moves.length >= 2;

/** The seat's move that the game does not show yet. After a refresh only the node knows which it was.
 * @param {Seat} seat
 */
function unconfirmedMove({ game, unconfirmed }) {
  const sent = unconfirmed().find(({ moveIn }) => moveIn)?.moveIn.move;
  if (!game?.turn || (!sent && ownActivity(game) !== 'ACTIVITY_FIRED')) return undefined;
  return {
    after: game.turn.choices.find(({ move }) => JSON.stringify(move) === JSON.stringify(sent))?.after,
  };
}

/** @param {Game} game */
function waitText(game) {
  const fleet = thinker(game);
  if (!fleet) {
    const fleets = game.table?.seats?.flatMap((seat) => (seat.awaited && seat.offline ? seat.fleet : []));
    return fleets?.length ? common('waitingFor', { fleets }) : t('checking');
  }
  const { away, offline } = game.table?.seats?.find((seat) => seat.fleet === fleet) ?? {};
  return t(away || offline ? 'isAway' : 'thinking', { fleet });
}

/**
 * @param {Seat[]} seats the page's own, and on a shared screen its partner
 * @param {() => void} redraw
 */
export function createTurn(seats, redraw) {
  const [own] = seats;
  const controls = createControls(sendMove, redraw, own.venue.signal);
  const hint = button('hint', () => mover()?.send({ hint: true }), t('hint'));
  const pause = button('quiet', () => own.send({ pause: !own.game?.table?.paused }));
  const giveUp = button('quiet', resign, common('resign'));
  const tools = html('div', { class: 'row end tools' }, hint, pause, giveUp);
  const element = html('div', { class: 'playing' }, controls.element, tools);

  /** Two seats hear of a move one after the other, and only the position that is shown can be played. */
  const seatOnTurn = () => seats.find(({ game }) => game?.turn?.ply === (own.game?.moves.length ?? 0) + 1);

  function mover() {
    const seat = seatOnTurn();
    return seat?.game?.table?.mayAct && !unconfirmedMove(seat) ? seat : undefined;
  }

  /** @type {(move: Move, ply: number) => void} */
  function sendMove(move, ply) {
    mover()?.send({ moveIn: { ply, move } }, (game) => game.turn?.ply === ply);
  }

  function resign() {
    const seat = seatOnTurn() ?? own;
    confirmFirst(t('resignAsk', { fleet: seat.game?.joined.fleet }), common('resign'), () =>
      seat.send({ resign: true }, thinker),
    );
  }

  /** @param {Seat} seat */
  const askToMove = ({ game }) =>
    t(own.page?.partner ? 'namedMove' : 'yourMove', { fleet: game?.joined.fleet });

  /** @type {(event: PlayerEvent, seat: Seat) => void} */
  function hear(event, seat) {
    if (event.hint && seat.game) announce(hintText(event.hint, seat.game.moves.length));
    if (event.turnOpened) announce(askToMove(seat) + (isLevel(seat.game) ? ` ${t('level')}` : ''));
  }

  /** @type {(game: Game, seat?: Seat) => void} */
  function drawTools({ joined, table }, seat) {
    set(element, { '--player': seatColour((seat?.game?.joined ?? joined).seat ?? 1) });
    controls.element.hidden = giveUp.hidden = !joined.seat;
    hint.hidden = !seats.some(({ game }) => game?.hintAllowed);
    set(hint, { 'aria-disabled': !seat?.link.up });
    setText(pause, common(table?.paused ? 'resume' : 'pause'));
    pause.hidden = !own.venue.steers() || !hasClock(joined.settings);
  }

  /** What a player whose link is down must know.
   * @param {Game} game
   */
  function linkWarning({ joined, table }) {
    const isCutOff = !own.link.up || table?.reconnecting;
    return isCutOff && !clocksWaitFor(own) && hasClock(joined.settings) && !table?.stopped && t('clocksRun');
  }

  /** Draws the buttons, and says what the board should show.
   * @param {Game} game
   */
  function draw(game) {
    const [seat, onTurn] = [mover(), seatOnTurn()];
    const { turn, hint: hinted } = seat?.game ?? {};
    const { marks, preview, question, complaint } = controls.draw(turn, hinted?.move);
    const unconfirmed = onTurn && unconfirmedMove(onTurn);
    drawTools(game, seat);

    const warning = complaint || linkWarning(game);
    const notes = [
      warning,
      hinted && hintText(hinted, game.moves.length),
      question && t('takeBack'),
      game.table?.paused && t('paused'),
      isLevel(seat?.game) && t('level'),
      game.moves.length < FIRST_MOVES && t('goal'),
    ];
    /** @type {Lines} */
    const lines = {
      prompt: unconfirmed ? t('unconfirmed') : seat ? (question ?? askToMove(seat)) : waitText(game),
      advice: notes.find(Boolean) || '',
      isWarning: Boolean(warning),
    };
    const advised =
      turn && hinted && !question && markMove(turn.position, turn.position.toMove, hinted.move, 'advised');
    return {
      // Most moves are confirmed at once, and the words for one that is not would only flicker.
      lines: unconfirmed && controls.isResting() ? undefined : lines,
      preview: unconfirmed?.after ?? preview,
      marks: { ...marks, ...advised },
    };
  }

  return { element, controls, hear, draw };
}
