// The prompts that the room has for a visitor just now.

/** @import { RoomGame, Table } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { confirmFirst } from '../shared/dialog.js';
import { duration } from '../shared/fields.js';
import { holdsUpEnd, skipFor } from '../shared/seat-state.js';
import { battleship, common, room as t } from '../shared/words.js';
import { askToDrop } from './steering.js';
import { awaitedIn, tableOf } from './visit.js';

/**
 * @typedef {object} Prompt
 * @property {string} key names its cause
 * @property {string} label a few words, for the header
 * @property {string} text
 * @property {[label: string, act: () => void][]} choices
 * @property {boolean} [isPatient] it is shown only once its cause has lasted a while
 * @property {boolean} [isIdle] its cause lasts, but holds nobody up at this moment
 */

/** @type {(visit: Visit) => Prompt[]} */
const returns = ({ room, send }) =>
  (room.returns ?? []).map(({ id, name }) => ({
    key: `return ${id}`,
    label: t('atTheDoor', { name }),
    text: t('returnAsk', { name }),
    choices: [
      [t('decline'), () => send({ decline: id })],
      [t('approve'), () => send({ approve: id })],
    ],
  }));

/** @type {(visit: Visit, game: RoomGame, fleet: string) => Prompt} */
function endInFog(visit, { game, settings }, fleet) {
  const action = battleship('endWithout', { fleet });
  return {
    key: `fog ${game} ${fleet}`,
    label: t('notThere', { name: fleet }),
    text: battleship('endWaits', { fleets: [fleet], time: duration(settings?.graceSeconds ?? 0) }),
    choices: [[action, () => askToDrop(visit, fleet, action, battleship('endWithoutAsk', { fleet }))]],
  };
}

/** @type {(visit: Visit, played: RoomGame, table: Table) => Prompt[]} */
function absences(visit, played, { seats = [], phase, paused }) {
  const absent = seats.filter(
    ({ fleet, offline, away, inFog }) => (offline || away || inFog) && fleet !== visit.you.name,
  );
  return absent.map((seat) => {
    const { fleet: name, ready, awaited, activity } = seat;
    const { game, settings } = played;
    if (holdsUpEnd(seat)) return endInFog(visit, played, name);
    const skip = skipFor(seat, settings?.storm);
    /** @type {Prompt['choices']} */
    const choices = [[t('drop'), () => askToDrop(visit, name, t('drop'))]];
    if (skip && (activity === 'ACTIVITY_AIMING' || skip === 'skipIntoFog') && !settings?.curuk)
      choices.unshift([battleship(skip), () => visit.send({ skip: name, game })]);
    return {
      key: `absence ${game} ${name}`,
      label: t('notThere', { name }),
      text: t('absentAsk', { name }),
      choices,
      isPatient: true,
      isIdle: phase === 'PHASE_LOBBY' ? ready : !awaited || paused,
    };
  });
}

/** @type {(visit: Visit) => Prompt[]} */
const openings = ({ room, send }) =>
  (room.closing ?? []).flatMap((closing) => {
    const [{ game }, fleets] = [closing, awaitedIn(closing)];
    const end = () => send({ drop: fleets[0], game });
    const ask = () => confirmFirst(t('stopWaitingAsk', { fleets }), t('stopWaiting'), end);
    /** @type {Prompt} */
    const prompt = {
      key: `opening ${game}`,
      label: t('notRevealed'),
      text: t('revealAsk', { fleets }),
      choices: [[t('stopWaiting'), ask]],
      isPatient: true,
    };
    return fleets.length ? prompt : [];
  });

/** @type {(visit: Visit, shown: {game: string, table?: Table} | undefined, backToRoom: () => void) => Prompt[]} */
export function promptsFor(visit, shown, backToRoom) {
  const { you, room } = visit;
  const { playing } = room;
  const played = tableOf(visit, shown?.game);
  const prompts = you.owner
    ? [
        ...returns(visit),
        ...(played && shown?.table ? absences(visit, played, shown.table) : []),
        ...openings(visit),
      ]
    : [];
  if (you.displaced)
    prompts.push({ key: 'displaced', label: t('displaced'), text: t('displacedNote'), choices: [] });
  // A game with open seats follows the last at once, and waits for its players.
  if (
    shown &&
    playing &&
    !playing.open &&
    !played &&
    room.tables?.length === 1 &&
    playing.phase === 'PHASE_LOBBY'
  ) {
    const text = t('nextBegun');
    prompts.push({ key: 'next', label: text, text, choices: [[common('backToRoom'), backToRoom]] });
  }
  return prompts;
}
