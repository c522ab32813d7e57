// The replay of a finished Curuk game.

/** @import { GameOver, Story } from '../events.js' */
import { announce } from '../shared/announcer.js';
import { mountBanner } from '../shared/banner.js';
import { html, setText } from '../shared/dom.js';
import { request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { createScrubber } from '../shared/scrubber.js';
import { createBoard } from './board.js';
import { handsOf, positionAfter } from './game.js';
import { help } from './help.js';
import { createMoveList } from './moves.js';
import { moveText } from './phrases.js';
import { lookBack, resultPanel } from './review.js';

/** @param {Story & {gameOver: GameOver}} story */
function createReplay(story) {
  const { rolled, moves = [], gameOver } = story;
  const caption = html('p', { class: 'prompt' });
  const board = createBoard(html('div', { class: 'between' }, caption));
  const moveList = createMoveList((plies) => scrubber.jump(plies));

  /** @type {(plies: number, stepped: boolean) => void} */
  function show(plies, stepped) {
    const position = positionAfter(story, plies);
    if (!rolled || !position) return;
    const { caption: text, marks } = lookBack(story, plies);
    const made = moves[plies - 1];
    setText(caption, text);
    board.draw({
      position,
      rolled,
      plies,
      marks,
      near: story.joined.seat ?? 1,
      seats: gameOver.standings ?? [],
    });
    board.drawClocks(position.players.map(({ clockMs = 0 }) => clockMs));
    moveList.draw(story, plies);
    if (!stepped) return;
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
    resultPanel(gameOver, undefined, scrubber.jump),
    rolled && moveList.element,
  );
  return html('div', { class: 'arena' }, play, aside);
}

const { answer, error } = await request('/data');
mountHeader(() => help(answer?.joined.settings.curuk?.cutoff));
if (answer) document.querySelector('main')?.append(createReplay(answer));
else mountBanner()({ up: false, stopped: error });
