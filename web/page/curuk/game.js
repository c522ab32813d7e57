// One seat's game, folded from its events.

/** @import { GameOver, Hint, Joined, MoveMade, PlayerEvent, Position, Rolled, Story, Table, Turn } from '../events.js' */

/**
 * @typedef {object} Game
 * @property {Joined} joined
 * @property {MoveMade[]} moves
 * @property {{ms: number[], at: number}} clocks by seat from 0, as they stood at `performance.now()`
 * @property {Table} [table]
 * @property {Rolled} [rolled]
 * @property {Turn} [turn] while this seat may move
 * @property {Hint} [hint] for that turn
 * @property {GameOver} [gameOver]
 * @property {string} [rematchFrom]
 */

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
  game.gameOver = gameOver ?? game.gameOver;
  game.rematchFrom = rematchOffered?.fleet ?? game.rematchFrom;
}

/** @type {(story: Story, plies: number) => Position | undefined} */
export const positionAfter = ({ rolled, moves = [] }, plies) => (moves[plies - 1] ?? rolled)?.position;

/** Hands are numbered 0 to 3: left and right of the first seat, then of the second.
 * @type {(position: Position, hand: number) => number}
 */
export const fingers = ({ players }, hand) => players[hand >> 1][hand & 1 ? 'right' : 'left'] ?? 0;

/** The numbers of the hand that moves and of the hand that it touches.
 * @type {(position: Position, fleet: string | undefined, move: import('../events.js').Move) => [number, number]}
 */
export function handsOf({ players }, fleet, { hand, target }) {
  const [mine, theirs] = players[0].fleet === fleet ? [0, 2] : [2, 0];
  const from = mine + Number(hand === 'HAND_RIGHT');
  return [from, target === 'TARGET_MY_OTHER' ? from ^ 1 : theirs + Number(target === 'TARGET_THEIR_RIGHT')];
}
