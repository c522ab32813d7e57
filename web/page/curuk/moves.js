// The list of moves. After the game it marks the mistakes, and each move can be looked at.

/** @import { Mistake, Story } from '../events.js' */
import { html, panel, set, setText, showList } from '../shared/dom.js';
import { flag } from '../shared/flags.js';
import { curuk as t } from '../shared/words.js';
import { handsOf, positionAfter } from './game.js';
import { actionText, betterText, changeText, rollText } from './phrases.js';

/** @type {(mistake: Mistake, losing: boolean) => HTMLElement} */
function remark({ before, better }, losing) {
  const fault = t(losing ? 'lost' : before === 'VALUE_WIN' ? 'missedWin' : 'blunder');
  return html('small', {}, html('b', {}, fault), ' · ', betterText(better));
}

/** @param {Story} story */
function rows(story) {
  const { moves = [], gameOver } = story;
  return moves.map((made, index) => {
    const [from, to] = handsOf(made.position, made.fleet, made.move);
    return {
      ply: made.ply,
      fleet: made.fleet,
      seat: (from >> 1) + 1,
      action: actionText(made),
      change: changeText(positionAfter(story, index) ?? made.position, made.position, to),
      over: Boolean(gameOver),
      mistake: gameOver?.curuk?.mistakes?.find(({ ply }) => ply === made.ply),
      losing: gameOver?.curuk?.losingPly === made.ply,
    };
  });
}

/** @param {(plies: number) => void} onPick */
export function createMoveList(onPick) {
  const roll = html('p', { class: 'note roll' });
  const list = html('ol', { tabindex: 0, 'aria-label': t('moves') });
  const element = panel('moves', t('moves'), roll, list);
  /** @type {Element | undefined} */
  let current;

  /** @param {ReturnType<typeof rows>[number]} row */
  function drawRow({ ply, fleet, seat, action, change, over, mistake, losing }) {
    const parts = [
      html('span', { class: 'ply' }, String(ply)),
      flag(seat),
      html('span', {}, html('bdi', { class: 'unseen' }, ` ${fleet}: `), action, ' '),
      html('span', { class: 'change' }, change, ' '),
      mistake && remark(mistake, losing),
    ];
    const line = over
      ? html('button', { type: 'button', onclick: () => onPick(ply) }, ...parts)
      : html('div', {}, ...parts);
    return html('li', { class: losing && 'losing' }, line);
  }

  /** @type {(story: Story, plies: number) => void} */
  function draw(story, plies) {
    setText(roll, story.rolled ? rollText(story.rolled) : '');
    showList(list, rows(story), drawRow);
    list.hidden = !list.childElementCount;
    const row = /** @type {HTMLElement | undefined} */ (list.children[plies - 1]);
    if (row === current) return;
    current?.removeAttribute('aria-current');
    current = row;
    if (!row) return;
    set(row, { 'aria-current': 'step' });
    // Not scrollIntoView, which would move the whole page under a player's thumb.
    list.scrollTop = Math.min(
      row.offsetTop,
      Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight),
    );
  }

  return { element, draw };
}
