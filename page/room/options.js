// The next game: the owner chooses it, and the others read what it is.

/** @import { GameOptions, Room } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { html, panel, setText, showList } from '../shared/dom.js';
import { duration, field, gameSegments } from '../shared/fields.js';
import { OPTIONS } from '../shared/game-options.js';
import { asKey } from '../shared/language.js';
import { createRulesChoice, estimateText, shotsName, tableText } from '../shared/rules-choice.js';
import { room as t, start } from '../shared/words.js';

/** @typedef {(typeof OPTIONS)[keyof typeof OPTIONS]} Option */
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

/** @type {(option: Option, value: string | number, room: Room) => string} */
function valueName({ name, kind }, value, room) {
  if (typeof value === 'string') return start(asKey(value));
  if (name === 'side') return sideName(value, room);
  if (name === 'shots') return shotsName(value);
  return kind === 'seconds' ? duration(value) : String(value);
}

/** It also shows a number that was set elsewhere, such as in a terminal.
 * @type {(set: SetOptions, option: Exclude<Option, {kind: 'switch'}>) => Control}
 */
function listChoice(set, option) {
  const { name, kind, choices } = option;
  const onchange = () => set({ [name]: kind === 'words' ? list.value : Number(list.value) });
  const list = html('select', { onchange });
  return {
    element: field(start(name), list),
    draw(room) {
      const chosen = room.options[name];
      const offered = [...new Set([...choices, chosen])];
      if (kind !== 'words') offered.sort((one, other) => Number(one) - Number(other));
      showList(
        list,
        offered.map((value) => ({ value, text: valueName(option, value, room) })),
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

/** @type {(set: SetOptions, option: Extract<Option, {kind: 'switch'}>) => Control} */
function switchChoice(set, { name }) {
  const box = html('input', { type: 'checkbox', onchange: () => set({ [name]: box.checked }) });
  return {
    element: html('label', { class: 'check' }, box, start(name)),
    draw: ({ options }) => void (box.checked = options[name]),
  };
}

/** @type {(set: SetOptions, option: Option) => Control} */
function createControl(set, option) {
  if (option.name === 'game') return gameChoice(set);
  if (option.name === 'rules') return rulesChoice(set);
  return option.kind === 'switch' ? switchChoice(set, option) : listChoice(set, option);
}

/** @type {(option: Option, options: GameOptions) => boolean} */
function applies({ scope }, { game, players }) {
  const isCuruk = game === 'curuk';
  return { BothGames: true, Battleship: !isCuruk, Curuk: isCuruk, OpenSeats: !isCuruk && players > 0 }[scope];
}

/** For those who do not choose.
 * @param {Room} room
 */
function summary(room) {
  const { game, turnSeconds, clockSeconds, cutoff } = room.options;
  if (game === 'curuk')
    return [`${start('clockSeconds')}: ${duration(clockSeconds)}`, ...(cutoff ? [start('cutoff')] : [])];
  const rules = room.options.rules === 'party' ? 'party' : 'classic';
  const estimate = room[`${rules}Estimate`];
  return [
    `${start(rules)}. ${start(`${rules}Is`)}`,
    ...(estimate ? [`${estimateText(estimate)}: ${tableText(estimate)}`] : []),
    `${start('turnSeconds')}: ${duration(turnSeconds)}`,
  ];
}

/** @param {Visit} visit */
export function createOptions(visit) {
  /** @type {SetOptions} */
  const set = (options) => visit.send({ set: options });
  const controls = Object.values(OPTIONS).map((option) => ({ option, ...createControl(set, option) }));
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
      for (const { option, element, draw } of controls) {
        draw(room);
        element.hidden = !applies(option, room.options);
      }
      setText(name, start(asKey(room.options.game)));
      showList(lines, summary(room), (line) => html('li', {}, line));
    },
  };
}
