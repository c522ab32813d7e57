// For a player who is out: the shots of one rival at a time.

/** @import { Game } from './game.js' */
import { html, setHidden, showList } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';

/** @param {() => void} redraw */
export function createRivalChoice(redraw) {
  const list = html('select', { onchange: redraw });
  const element = html('label', { class: 'rival' }, t('follow'), list);
  return {
    element,
    /** The fleet that is followed, or nothing for all of them. */
    chosen: () => list.value,
    /** @type {(game: Game, offered: boolean) => void} */
    draw({ fleets, joined }, offered) {
      const rivals = offered ? fleets.filter((fleet) => fleet !== joined.fleet) : [];
      showList(list, ['', ...rivals], (value) => html('option', { value }, value || t('everybody')));
      setHidden(element, !offered);
    },
  };
}
