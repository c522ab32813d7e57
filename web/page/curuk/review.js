// A finished game: its result, the move that lost it, and any of its positions.

/** @import { Mark } from './board.js' */
/** @import { GameOver, Move, Position, Story } from '../events.js' */
import { button, html, panel } from '../shared/dom.js';
import { auditReport } from '../shared/verdict.js';
import { curuk as t } from '../shared/words.js';
import { handsOf, positionAfter } from './game.js';
import { betterText, endingText, winnerText } from './phrases.js';

/** @type {(gameOver: GameOver, show: (plies: number) => void) => HTMLElement | false} */
function blame({ curuk, standings = [] }, show) {
  const mistake = curuk?.mistakes?.find(({ ply }) => ply === curuk.losingPly);
  if (!mistake) {
    const loser = standings.find(({ winner }) => !winner);
    return (
      curuk?.ending === 'ENDING_FISTS' &&
      html('p', { class: 'note' }, t('lostFromStart', { fleet: loser?.fleet }))
    );
  }
  const { ply, fleet, better } = mistake;
  return html(
    'div',
    { class: 'blame' },
    html('p', {}, html('b', {}, t('losingMove', { ply, fleet })), ' ', betterText(better)),
    button('', () => show(ply - 1), t('show')),
  );
}

/**
 * @param {GameOver} gameOver
 * @param {string | undefined} you
 * @param {(plies: number) => void} show
 * @param {HTMLElement} [actions]
 */
export function resultPanel(gameOver, you, show, actions) {
  const headline = html('p', {}, html('strong', {}, winnerText(gameOver, you)), ' ', endingText(gameOver));
  return panel('result', t('result'), headline, actions, blame(gameOver, show), auditReport(gameOver));
}

/** @type {(position: Position, fleet: string | undefined, move: Move, state: Mark['state']) => Record<number, Mark>} */
export const markMove = (position, fleet, move, state) =>
  Object.fromEntries(handsOf(position, fleet, move).map((hand) => [hand, { state }]));

/**
 * The marks and the caption of a past position. Just before the losing move, it shows the better one.
 * @param {Story} story
 * @param {number} plies
 */
export function lookBack(story, plies) {
  const { moves = [], gameOver } = story;
  const position = positionAfter(story, plies);
  const { mistakes, losingPly } = gameOver?.curuk ?? {};
  const mistake = losingPly === plies + 1 && mistakes?.find(({ ply }) => ply === losingPly);
  if (position && mistake) {
    const caption = betterText(mistake.better);
    return { caption, marks: markMove(position, mistake.fleet, mistake.better, 'advised') };
  }
  const made = moves[plies - 1];
  const caption = made ? t('moveOf', { ply: plies, last: moves.length }) : t('start');
  return { caption, marks: made ? markMove(made.position, made.fleet, made.move, 'moved') : {} };
}
