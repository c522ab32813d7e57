// How the owner runs the room, whatever is played in it.

/** @import { Arrangements } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { confirmFirst } from '../shared/dialog.js';
import { button, html } from '../shared/dom.js';
import { field, select } from '../shared/fields.js';
import { room as t } from '../shared/words.js';
import { nextPlayers } from './steering.js';

const SIZES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {Visit} visit */
export function createArrangements(visit) {
  /** @param {Arrangements} arrange */
  const send = (arrange) => visit.send({ arrange });
  const title = html('input', { dir: 'auto', onchange: () => send({ title: title.value }) });
  const size = select(
    SIZES.map((count) => [count, String(count)]),
    10,
  );
  size.addEventListener('change', () => send({ tableSize: Number(size.value) }));
  const auto = html('input', { type: 'checkbox', onchange: () => send({ auto: auto.checked }) });
  const listed = html('input', { type: 'checkbox', onchange: () => send({ listed: listed.checked }) });
  const final = button(
    '',
    () => confirmFirst(t('finalAsk'), t('final'), () => visit.send({ final: true })),
    t('final'),
  );
  const season = button(
    'quiet',
    () => confirmFirst(t('newSeasonAsk'), t('newSeason'), () => visit.send({ newSeason: true })),
    t('newSeason'),
  );
  const [titleField, sizeField] = [field(t('title'), title), field(t('tableSize'), size)];
  const autoField = html('label', { class: 'check' }, auto, t('auto'));
  const listedField = html('label', { class: 'check' }, listed, t('listed'));
  const buttons = html('div', { class: 'row spread' }, final, season);
  const element = html(
    'div',
    { class: 'stack arrangements' },
    sizeField,
    titleField,
    autoField,
    listedField,
    buttons,
  );

  return {
    element,
    draw() {
      const { room, you } = visit;
      const { members = [], former = [], arrangements = {} } = room;
      element.hidden = !you.owner;
      sizeField.hidden = room.options.game === 'curuk';
      titleField.hidden = autoField.hidden = Boolean(you.standIn);
      listedField.hidden = Boolean(you.standIn) || !room.mayBeListed;
      season.hidden = Boolean(you.standIn) || ![...members, ...former].some((each) => each.seasonGames);
      final.hidden = !members.some((each) => each.gamesTonight);
      final.disabled = Boolean(room.playing) || nextPlayers(visit).length < 2;
      buttons.hidden = final.hidden && season.hidden;
      // What the owner has just chosen stays until the room has answered.
      if (visit.unanswered().some((request) => request.arrange)) return;
      if (document.activeElement !== title) title.value = arrangements.title ?? '';
      size.value = String(arrangements.tableSize);
      [auto.checked, listed.checked] = [Boolean(arrangements.auto), Boolean(arrangements.listed)];
    },
  };
}
