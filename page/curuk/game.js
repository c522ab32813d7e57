// One seat's game, folded from its events.

/** @import { CurukPosition as Position, GameOver, Hint, Joined, Mistake, MoveMade, PlayerEvent, Rolled, Table, TurnOpened as Turn } from '../messages.js' */
/** @import { Story } from '../types.js' */

/**
 * @typedef {object} Game
 * @property {Joined} joined
 * @property {MoveMade[]} moves
 * @property {{ms: number[], at: number}} clocks by seat from 0, as they stood at `performance.now()`
 * @property {Table} [table]
 * @property {Rolled} [rolled]
 * @property {Turn} [turn] until this seat's move is made
 * @property {Hint} [hint] for that turn
 * @property {boolean} [hintAllowed] known from the first turn on
 * @property {GameOver} [gameOver]
 * @property {string} [rematchFrom]
 */

/** @typedef {import('../shared/follow.js').Seat<Game>} Seat */

/** @type {(players: {clockMs?: number}[]) => Game['clocks']} */
const readClocks = (players) => ({ ms: players.map(({ clockMs = 0 }) => clockMs), at: performance.now() });

/** @param {PlayerEvent[]} events from `joined` on */
export function gameFrom(events) {
  /** @type {Game} */
  const game = { joined: /** @type {Joined} */ (events[0].joined), moves: [], clocks: readClocks([]) };
  for (const event of events) fold(game, event);
  return game;
}

/** @type {(game: Game, event: PlayerEvent) => void} */
export function fold(game, { table, rolled, turnOpened, moveMade, hint, notice, gameOver, rematchOffered }) {
  const position = (rolled ?? moveMade)?.position;
  if (position ?? table) game.clocks = readClocks(position?.players ?? table?.seats ?? []);
  if (moveMade || gameOver || notice?.forfeit) game.turn = game.hint = undefined;
  if (moveMade) game.moves.push(moveMade);
  game.table = table ?? game.table;
  game.rolled = rolled ?? game.rolled;
  game.turn = turnOpened ?? game.turn;
  game.hint = game.turn && (hint ?? game.hint);
  game.hintAllowed ||= turnOpened?.hintAllowed;
  game.gameOver = gameOver ?? game.gameOver;
  game.rematchFrom = rematchOffered?.fleet ?? game.rematchFrom;
}

/** @type {(story: Story, plies: number) => Position | undefined} */
export const positionAfter = ({ rolled, moves = [] }, plies) => (moves[plies - 1] ?? rolled)?.position;

/** @type {(story: Story, ply: number) => Mistake | undefined} */
export const mistakeAt = ({ gameOver }, ply) =>
  gameOver?.curuk?.mistakes?.find((mistake) => mistake.ply === ply);

/** @param {Game} game */
export const ownActivity = ({ joined, table }) =>
  table?.seats?.find(({ seat }) => seat === joined.seat)?.activity;

/** Whether the clocks wait for this page when its link is down. Only another person keeps them running.
 * @param {Seat} seat
 */
export function clocksWaitFor({ page, game }) {
  const own = game?.joined.seat;
  return Boolean(page?.local || (own && game.table?.seats?.some(({ seat, bot }) => bot && seat !== own)));
}

/** The player whose clock it is.
 * @param {Game} game
 */
export function thinker(game) {
  const over = game.gameOver || game.table?.phase === 'PHASE_OPENING';
  return over ? undefined : positionAfter(game, game.moves.length)?.toMove;
}

/** In milliseconds, by seat from 0.
 * @param {Game} game
 */
export function clocksNow(game) {
  const { clocks, table, rolled } = game;
  const running = !table?.stopped && thinker(game);
  const elapsed = performance.now() - clocks.at;
  return clocks.ms.map((ms, index) =>
    rolled?.position.players[index].fleet === running ? ms - elapsed : ms,
  );
}

/** @type {(story: Story, plies: number) => number[]} */
export const clocksAt = (story, plies) => readClocks(positionAfter(story, plies)?.players ?? []).ms;

/** Hands are numbered 0 to 3: left and right of the first seat, then of the second.
 * @type {(position: Position, hand: number) => number}
 */
export const fingers = ({ players }, hand) => players[hand >> 1][hand & 1 ? 'right' : 'left'] ?? 0;

/** The numbers of the hand that moves and of the hand that it touches.
 * @type {(position: Position, fleet: string | undefined, move: import('../messages.js').CurukMove) => [number, number]}
 */
export function handsOf({ players }, fleet, { hand, target }) {
  const [mine, theirs] = players[0].fleet === fleet ? [0, 2] : [2, 0];
  const from = mine + Number(hand === 'HAND_RIGHT');
  return [from, target === 'TARGET_MY_OTHER' ? from ^ 1 : theirs + Number(target === 'TARGET_THEIR_RIGHT')];
}
