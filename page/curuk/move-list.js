// The list of moves. After the game it marks the mistakes, and each move can be looked at.

/** @import { Story } from '../types.js' */
import { html, panel, set, setText, showList } from '../shared/dom.js';
import { flag } from '../shared/flags.js';
import { curuk as t } from '../shared/words.js';
import { handsOf, mistakeAt, positionAfter } from './game.js';
import { actionText, betterText, changeText, faultText, rollText } from './phrases.js';

/** @param {Story} story */
function rows(story) {
  const { moves = [], gameOver } = story;
  return moves.map((made, index) => {
    const [from, to] = handsOf(made.position, made.fleet, made.move);
    const mistake = mistakeAt(story, made.ply);
    return {
      ply: made.ply,
      fleet: made.fleet,
      seat: (from >> 1) + 1,
      action: actionText(made),
      change: changeText(positionAfter(story, index) ?? made.position, made.position, to),
      over: Boolean(gameOver),
      remark: mistake && { fault: faultText(mistake, gameOver), better: betterText(mistake.better) },
      losing: gameOver?.curuk?.losingPly === made.ply,
    };
  });
}

/** @param {(ply: number) => void} onPick */
export function createMoveList(onPick) {
  const roll = html('p', { class: 'note roll' });
  const list = html('ol', { tabindex: 0, 'aria-label': t('moves') });
  const element = panel('moves', t('moves'), roll, list);
  /** @type {Element | undefined} */
  let current;

  /** @param {ReturnType<typeof rows>[number]} row */
  function drawRow({ ply, fleet, seat, action, change, over, remark, losing }) {
    const parts = [
      html('span', { class: 'ply' }, String(ply)),
      flag(seat),
      html('span', {}, html('bdi', { class: 'unseen' }, ` ${fleet}: `), action, ' '),
      html('span', { class: 'change' }, change, ' '),
      remark && html('small', {}, html('b', {}, remark.fault), ' · ', remark.better),
    ];
    const line = over
      ? html('button', { type: 'button', onclick: () => onPick(ply) }, ...parts)
      : html('div', {}, ...parts);
    return html('li', { class: losing && 'losing' }, line);
  }

  /** @type {(story: Story, ply: number) => void} */
  function draw(story, ply) {
    setText(roll, story.rolled ? rollText(story.rolled) : '');
    showList(list, rows(story), drawRow);
    list.hidden = !list.childElementCount;
    const row = /** @type {HTMLElement | undefined} */ (list.children[ply - 1]);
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
