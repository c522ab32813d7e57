// Rolls, moves and endings, put into words.

/** @import { CurukMove as Move, CurukPosition as Position, GameOver, Hint, Mistake, MoveMade, Rolled } from '../messages.js' */
import { asKey, language } from '../shared/language.js';
import { common, curuk as t } from '../shared/words.js';
import { fingers, handsOf } from './game.js';

/** @param {number} hand */
export const sideName = (hand) => t(hand & 1 ? 'right' : 'left');

/** @param {number | undefined} count */
export const countName = (count) => (count ? String(count) : t('fist'));

/** The buttons to press.
 * @param {Move} move
 */
function pressesText({ hand, target, give }) {
  const text = t('presses', { hand: t(hand), target: t(target).toLocaleLowerCase(language) });
  return give ? `${text}, ${give}` : text;
}

/** @type {(hint: Hint, played: number) => string} */
export const hintText = ({ move, value, plies = 0 }, played) =>
  t(value, { move: pressesText(move), ply: played + plies });

/** @type {(mistake: Mistake, gameOver?: GameOver) => string} */
export function faultText({ ply, before, after }, gameOver) {
  if (before === 'VALUE_WIN') return t(after === 'VALUE_LOSS' ? 'winIntoLoss' : 'missedWin');
  return t(ply === gameOver?.curuk?.losingPly ? 'lost' : 'blunder');
}

/** Told from neither side, because either player may have missed it.
 * @param {Move} move
 */
export function betterText({ hand, target, give }) {
  const own = target === 'TARGET_MY_OTHER';
  const from = Number(hand === 'HAND_RIGHT');
  const to = own ? from ^ 1 : Number(target === 'TARGET_THEIR_RIGHT');
  const action = t(own ? 'shifts' : 'MOVE_KIND_ATTACK', { from: sideName(from), to: sideName(to) });
  return t('better', { move: give ? `${action} (${give})` : action });
}

/** @param {Rolled} rolled */
export function rollText({ roll, position }) {
  const [one, two] = position.players.map(({ fleet }) => fleet);
  const throws = roll.throws.map(({ seatOne: first = 0, seatTwo: second = 0 }) =>
    t(first === second ? 'tied' : 'rolled', { one, two, first, second }),
  );
  return [...throws, t('starts', { fleet: position.toMove })].join(' ');
}

/** @param {MoveMade} made */
export function actionText({ position, fleet, move, kind }) {
  const [from, to] = handsOf(position, fleet, move).map(sideName);
  return t(kind, { from, to });
}

/** A whole sentence, for a screen reader.
 * @param {MoveMade} made
 */
export function moveText(made) {
  const owner = made.position.players[handsOf(made.position, made.fleet, made.move)[1] >> 1];
  const hands = { left: countName(owner.left), right: countName(owner.right) };
  return t('made', { fleet: made.fleet, action: actionText(made), owner: owner.fleet, ...hands });
}

/** @type {(before: Position, after: Position, hand: number) => string} */
export const changeText = (before, after, hand) =>
  `${countName(fingers(before, hand))} → ${countName(fingers(after, hand))}`;

/** @type {(gameOver: GameOver, you?: string) => string} */
export function winnerText({ standings = [] }, you) {
  const fleet = standings.find(({ winner }) => winner)?.fleet;
  return t(fleet === undefined ? 'noWinner' : fleet === you ? 'youWin' : 'wins', { fleet });
}

/** @param {GameOver} gameOver */
export function endingText({ standings = [], curuk }) {
  const losers = standings.filter(({ winner }) => !winner);
  if (curuk?.ending === 'ENDING_FORFEIT') {
    return losers
      .flatMap(({ fleet, forfeit }) => (forfeit ? common(asKey(forfeit), { fleet }) : []))
      .join(' ');
  }
  return curuk?.ending && losers.length === 1 ? t(asKey(curuk.ending), { fleet: losers[0].fleet }) : '';
}
