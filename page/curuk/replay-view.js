// The replay of a finished Curuk game.

/** @import { GameOver } from '../messages.js' */
/** @import { Story } from '../types.js' */
import { announce } from '../shared/announcer.js';
import { html } from '../shared/dom.js';
import { createScrubber } from '../shared/scrubber.js';
import { start } from '../shared/words.js';
import { createBoard } from './board.js';
import { createCaption } from './caption.js';
import { clocksAt, handsOf, positionAfter } from './game.js';
import { createMoveList } from './move-list.js';
import { moveText } from './phrases.js';
import { createReview, resultPanel } from './review.js';

/** @param {Story & {gameOver: GameOver}} story */
export function showReplay(story) {
  const { joined, rolled, moves = [], gameOver } = story;
  let shownPly = 0;
  /** @param {number} ply */
  const goToMove = (ply) => scrubber.jump(ply);
  const review = createReview(goToMove, () => goToMove(shownPly));
  const caption = createCaption(review.compare);
  const board = createBoard(caption.element);
  const moveList = createMoveList(goToMove);

  /** @type {(ply: number, stepped: boolean) => void} */
  function show(ply, stepped) {
    shownPly = ply;
    const { plies, lines, marks } = review.lookAt(story, ply);
    const position = positionAfter(story, plies);
    if (!rolled || !position) return;
    caption.draw(lines);
    board.draw({ position, rolled, plies, marks, joined, seats: gameOver.standings });
    board.drawClocks(clocksAt(story, plies));
    moveList.draw(story, ply);
    if (!stepped || plies < ply) return;
    const made = moves[ply - 1];
    board.strike(handsOf(position, made.fleet, made.move));
    announce(moveText(made));
  }

  const scrubber = createScrubber(moves.length, (ply) => `${ply} / ${moves.length}`, show);
  const play = html(
    'div',
    { class: 'play', hidden: !rolled },
    board.element,
    html('div', { class: 'row' }, scrubber.element),
  );
  const aside = html(
    'div',
    { class: 'stack' },
    resultPanel(gameOver, undefined, review.showBetter),
    rolled && moveList.element,
  );
  document.title = `${start('curuk')} · broadside`;
  document.body.append(html('main', {}, html('div', { class: 'arena over' }, play, aside)));
}
