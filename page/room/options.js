// The next game: the owner chooses it, and the others read what it is.

/** @import { Room } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { html, panel, setText, showList } from '../shared/dom.js';
import { duration } from '../shared/fields.js';
import { asKey } from '../shared/language.js';
import { applies, createControls } from '../shared/option-fields.js';
import { estimateText, rulesOf, tableText } from '../shared/rules-choice.js';
import { room as t, start } from '../shared/words.js';

/** For those who do not choose.
 * @param {Room} room
 */
function summary(room) {
  const { game, turnSeconds, clockSeconds, cutoff } = room.options;
  if (game === 'curuk')
    return [`${start('clockSeconds')}: ${duration(clockSeconds)}`, ...(cutoff ? [start('cutoff')] : [])];
  const rules = rulesOf(room.next);
  const estimate = room[`${rules}Estimate`];
  return [
    `${start(rules)}. ${start(`${rules}Is`)}`,
    ...(estimate ? [`${estimateText(estimate)}: ${tableText(estimate)}`] : []),
    `${start('turnSeconds')}: ${duration(turnSeconds)}`,
  ];
}

/** @param {Visit} visit */
export function createOptions(visit) {
  const controls = createControls((options) => visit.send({ set: options }));
  const form = html('form', { class: 'options' }, ...controls.map(({ element }) => element));
  const name = html('h3');
  const lines = html('ul', { class: 'note' });
  const told = html('div', {}, name, lines);
  return {
    element: panel('next-game', t('nextGame'), form, told),
    draw() {
      const { room, you } = visit;
      form.hidden = !you.owner;
      told.hidden = Boolean(you.owner);
      const { battleship, volleys, storm } = room.next;
      const usualSide = room.options.side ? undefined : (battleship ?? volleys ?? storm)?.side;
      for (const { option, element, draw } of controls) {
        draw({ ...room, usualSide });
        element.hidden = !applies(option, room.options);
      }
      setText(name, start(asKey(room.options.game)));
      showList(lines, summary(room), (line) => html('li', {}, line));
    },
  };
}
