// The next game: the owner chooses it, and the others read what it is.

/** @import { GameOptions, Room } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { html, panel, setText, showList } from '../shared/dom.js';
import { CLOCK_SECONDS, SIDES, TURN_SECONDS, duration, field, gameSegments } from '../shared/fields.js';
import { asKey } from '../shared/language.js';
import { SHOTS, createRulesChoice, estimateText, shotsName, tableText } from '../shared/rules-choice.js';
import { room as t, start } from '../shared/words.js';

const PLAYERS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const GRACE_SECONDS = [20, 45, 120, 300];

/** @typedef {{element: HTMLElement, draw: (room: Room) => void}} Control */
/** @typedef {(options: Partial<GameOptions>) => void} SetOptions */

/** @param {number} side */
const gridName = (side) => `${side} × ${side}`;

/** @type {(side: number, room: Room) => string} */
function sideName(side, { options, next }) {
  if (side) return gridName(side);
  const usual = !options.side && (next.battleship ?? next.volleys)?.side;
  return usual ? `${t('automatic')}, ${gridName(usual)}` : t('automatic');
}

/**
 * A list of numbers. It also shows a value that was set elsewhere, such as in a terminal.
 * @param {SetOptions} set
 * @param {'side' | 'shots' | 'turnSeconds' | 'graceSeconds' | 'clockSeconds' | 'players'} option
 * @param {string} label
 * @param {number[]} values
 * @param {(value: number, room: Room) => string} name
 * @returns {Control}
 */
function numberList(set, option, label, values, name) {
  const list = html('select', { onchange: () => set({ [option]: Number(list.value) }) });
  return {
    element: field(label, list),
    draw(room) {
      const chosen = room.options[option];
      const offered = [...new Set([...values, chosen])].sort((one, other) => one - other);
      showList(
        list,
        offered.map((value) => ({ value, text: name(value, room) })),
        ({ value, text }) => html('option', { value }, text),
      );
      list.value = String(chosen);
    },
  };
}

/** @type {(set: SetOptions) => Control} */
function gameChoice(set) {
  const element = gameSegments();
  const radios = [...element.querySelectorAll('input')];
  for (const radio of radios) radio.addEventListener('change', () => set({ game: radio.value }));
  return {
    element,
    draw: ({ options }) => radios.forEach((radio) => (radio.checked = radio.value === options.game)),
  };
}

/** @type {(set: SetOptions) => Control} */
function rulesChoice(set) {
  const choice = createRulesChoice();
  choice.element.addEventListener('change', () => set({ rules: choice.chosen() }));
  return {
    element: choice.element,
    draw({ options, partyEstimate, classicEstimate }) {
      choice.choose(options.rules);
      choice.draw({ party: partyEstimate, classic: classicEstimate });
    },
  };
}

/** @type {(set: SetOptions) => Control} */
function cutoffChoice(set) {
  const box = html('input', { type: 'checkbox', onchange: () => set({ cutoff: box.checked }) });
  return {
    element: html('label', { class: 'check' }, box, start('cutoff')),
    draw: ({ options }) => void (box.checked = options.cutoff),
  };
}

/** Each control, in its order, and when it is offered.
 * @type {(set: SetOptions) => [Control, (options: GameOptions) => unknown][]}
 */
function createControls(set) {
  /** @param {GameOptions} options */
  const isCuruk = ({ game }) => game === 'curuk';
  /** @param {GameOptions} options */
  const isBattleship = (options) => !isCuruk(options);
  return [
    [gameChoice(set), () => true],
    [rulesChoice(set), isBattleship],
    [
      numberList(set, 'players', start('players'), PLAYERS, String),
      (options) => isBattleship(options) && options.players,
    ],
    [numberList(set, 'side', start('grid'), [0, ...SIDES], sideName), isBattleship],
    [numberList(set, 'shots', start('shots'), SHOTS, shotsName), isBattleship],
    [numberList(set, 'turnSeconds', start('turnLimit'), TURN_SECONDS, duration), isBattleship],
    [numberList(set, 'clockSeconds', start('clock'), CLOCK_SECONDS, duration), isCuruk],
    [numberList(set, 'graceSeconds', t('grace'), GRACE_SECONDS, duration), () => true],
    [cutoffChoice(set), isCuruk],
  ];
}

/** For those who do not choose.
 * @param {Room} room
 */
function summary(room) {
  const { game, turnSeconds, clockSeconds, cutoff } = room.options;
  if (game === 'curuk')
    return [`${start('clock')}: ${duration(clockSeconds)}`, ...(cutoff ? [start('cutoff')] : [])];
  const rules = room.options.rules === 'party' ? 'party' : 'classic';
  const estimate = room[`${rules}Estimate`];
  return [
    `${start(rules)}. ${start(`${rules}Is`)}`,
    ...(estimate ? [`${estimateText(estimate)}: ${tableText(estimate)}`] : []),
    `${start('turnLimit')}: ${duration(turnSeconds)}`,
  ];
}

/** @param {Visit} visit */
export function createOptions(visit) {
  const controls = createControls((options) => visit.send({ set: options }));
  const form = html('form', { class: 'options' }, ...controls.map(([{ element }]) => element));
  const name = html('h3');
  const lines = html('ul', { class: 'note' });
  const told = html('div', {}, name, lines);
  return {
    element: panel('next-game', t('nextGame'), form, told),
    draw() {
      const { room, you } = visit;
      form.hidden = !you.owner;
      told.hidden = Boolean(you.owner);
      for (const [control, isOffered] of controls) {
        control.draw(room);
        control.element.hidden = !isOffered(room.options);
      }
      setText(name, start(asKey(room.options.game)));
      showList(lines, summary(room), (line) => html('li', {}, line));
    },
  };
}
