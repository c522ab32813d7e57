// Before the roll: the settings, the Ready button, the seats and the rules.

/** @import { Game, Seat } from './game.js' */
import { button, html, panel, showList } from '../shared/dom.js';
import { common, curuk as t } from '../shared/words.js';
import { ownActivity } from './game.js';
import { help } from './help.js';
import { allSettings } from './settings.js';

/** @param {Game} game */
const owesReady = (game) => ownActivity(game) === 'ACTIVITY_PLACING';

/** @param {Seat} seat */
const choseSettings = ({ page, venue }) => page?.local || venue.steers();

/** @param {Seat} seat */
const isAsked = ({ game, unconfirmed }) =>
  Boolean(game && owesReady(game)) && !unconfirmed().some(({ ready }) => ready);

/** Whoever chose the settings has no need to read them.
 * @param {Seat} seat
 */
export function readyTheChooser(seat) {
  if (choseSettings(seat) && isAsked(seat)) seat.send({ ready: true }, owesReady);
}

/** @param {Seat} seat */
export function createCurukLobby(seat) {
  const seats = seat.venue.createLobby();
  const settings = html('ul');
  const ready = button('primary', () => seat.send({ ready: true }, owesReady), t('imReady'));
  const note = html('p', { class: 'note' }, t('startsWhen'));
  const rules = html('div');
  const element = html(
    'div',
    { class: 'waiting', hidden: true },
    html('div', { class: 'stack' }, panel('', t('thisGame'), settings, ready, note), seats.element),
    rules,
  );

  /** @type {(game: Game) => void} */
  function draw({ joined, table }) {
    showList(settings, allSettings(joined.settings), (text) => html('li', {}, text));
    ready.hidden = !isAsked(seat);
    seats.draw(table);
    showList(rules, [joined.settings], (chosen) => panel('', common('help'), ...help(chosen)));
  }

  return { element, draw };
}
