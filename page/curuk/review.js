// A finished game: its result, the move that lost it, and any of its positions.

/** @import { GameOver } from '../messages.js' */
/** @import { Story } from '../types.js' */
import { button, html, panel, set } from '../shared/dom.js';
import { auditReport } from '../shared/verdict.js';
import { curuk as t } from '../shared/words.js';
import { markMove } from './board.js';
import { mistakeAt, positionAfter } from './game.js';
import { betterText, endingText, faultText, winnerText } from './phrases.js';

/** @type {(gameOver: GameOver, show: (ply: number) => void) => HTMLElement | false} */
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
    button('', () => show(ply), t('show')),
  );
}

/**
 * @param {GameOver} gameOver
 * @param {string | undefined} you
 * @param {(ply: number) => void} show
 * @param {HTMLElement} [actions]
 */
export function resultPanel(gameOver, you, show, actions) {
  const headline = html('p', {}, html('strong', {}, winnerText(gameOver, you)), ' ', endingText(gameOver));
  return panel('result', t('result'), headline, actions, blame(gameOver, show), auditReport(gameOver));
}

/**
 * A move is shown with what it led to. A mistake can be compared with the better move, in the position before.
 * @param {(ply: number) => void} goToMove
 * @param {() => void} redraw
 */
export function createReview(goToMove, redraw) {
  let shownPly = 0;
  let showsBetter = false;
  const compare = button('compare', toggle, t('compare'));
  compare.hidden = true;

  function toggle() {
    showsBetter = !showsBetter;
    redraw();
  }

  /** @param {number} ply */
  function showBetter(ply) {
    [shownPly, showsBetter] = [ply, true];
    goToMove(ply);
  }

  /** What the board should show: `plies` is the number of moves on it.
   * @param {Story} story
   * @param {number} ply 0 for the start
   */
  function lookAt(story, ply) {
    if (ply !== shownPly) [shownPly, showsBetter] = [ply, false];
    const { moves = [], gameOver } = story;
    const [made, before, mistake] = [moves[ply - 1], positionAfter(story, ply - 1), mistakeAt(story, ply)];
    compare.hidden = !mistake;
    set(compare, { 'aria-pressed': showsBetter });
    if (!made || !before) return { plies: 0, lines: { prompt: t('start') } };
    if (mistake && showsBetter) {
      const lines = { prompt: t('insteadOf', { ply }), advice: betterText(mistake.better) };
      return { plies: ply - 1, lines, marks: markMove(before, made.fleet, mistake.better, 'advised') };
    }
    const advice = mistake && faultText(mistake, gameOver);
    const lines = { prompt: t('moveOf', { ply, last: moves.length }), advice, isWarning: true };
    return { plies: ply, lines, marks: markMove(before, made.fleet, made.move, 'moved') };
  }

  return { compare, showBetter, lookAt };
}
