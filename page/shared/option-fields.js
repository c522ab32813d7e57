// A control for each option of a game, made from their table.

/** @import { GameOptions, LengthEstimate } from '../messages.js' */
import { html, showList } from './dom.js';
import { duration, field, gameSegments } from './fields.js';
import { OPTIONS } from './game-options.js';
import { asKey } from './language.js';
import { createRulesChoice } from './rules-choice.js';
import { start as t } from './words.js';

/** @typedef {(typeof OPTIONS)[keyof typeof OPTIONS]} Option */
/** @typedef {(options: Partial<GameOptions>) => void} SetOptions */
/** @typedef {{element: HTMLElement, draw: (table: Table) => void}} Control */

/**
 * @typedef {object} Table what is chosen, and what follows from that
 * @property {GameOptions} options
 * @property {number} [usualSide]
 * @property {number} [quickSide] with it, the grid can be `QUICK`
 * @property {LengthEstimate} [stormEstimate]
 * @property {LengthEstimate} [partyEstimate]
 * @property {LengthEstimate} [classicEstimate]
 */

export const QUICK = 'quick';

/** @param {number} side */
const gridName = (side) => `${side} × ${side}`;

/** @type {(option: Option, value: string | number, table: Table) => string} */
function valueName({ name, kind }, value, { usualSide, quickSide }) {
  if (value === QUICK) return t('quick', { side: quickSide });
  if (typeof value === 'string') return t(asKey(value));
  if (name === 'side' && value) return gridName(value);
  if (name === 'side') return usualSide ? `${t('automatic')}, ${gridName(usualSide)}` : t('automatic');
  if (name === 'shots' && !value) return t('usualShots');
  return kind === 'seconds' ? duration(value) : String(value);
}

/** It also shows a number that was set elsewhere, such as in a terminal.
 * @type {(set: SetOptions, option: Exclude<Option, {kind: 'switch'}>) => Control}
 */
function listChoice(set, option) {
  const { name, kind, choices } = option;
  /** @type {(string | number)[]} */
  let offered = [];
  const list = html('select', { onchange: () => set({ [name]: offered[list.selectedIndex] }) });
  return {
    element: field(t(name), list),
    draw(table) {
      const chosen = table.options[name];
      offered = [...new Set([...choices, chosen])].filter((value) => String(value) !== QUICK);
      if (kind !== 'words') offered.sort((one, other) => Number(one) - Number(other));
      if (name === 'side' && table.quickSide) offered.splice(1, 0, QUICK);
      showList(
        list,
        offered.map((value) => ({ value, text: valueName(option, value, table) })),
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

/** @type {(set: SetOptions, option: Extract<Option, {kind: 'switch'}>) => Control} */
function switchChoice(set, { name }) {
  const box = html('input', { type: 'checkbox', onchange: () => set({ [name]: box.checked }) });
  return {
    element: html('label', { class: 'check' }, box, t(name)),
    draw: ({ options }) => void (box.checked = options[name]),
  };
}

/** @type {(set: SetOptions, option: Option) => Control} */
function createControl(set, option) {
  if (option.name === 'game') return gameChoice(set);
  if (option.name === 'rules') return createRulesChoice((rules) => set({ rules }));
  return option.kind === 'switch' ? switchChoice(set, option) : listChoice(set, option);
}

/** @param {SetOptions} set */
export const createControls = (set) =>
  Object.values(OPTIONS).map((option) => ({ option, ...createControl(set, option) }));

/** @type {(option: Option, options: GameOptions) => boolean} */
export function applies({ name, scope }, { game, players, rules }) {
  if (name === 'shots' && rules === 'storm') return false;
  const isCuruk = game === 'curuk';
  return { BothGames: true, Battleship: !isCuruk, Curuk: isCuruk, OpenSeats: !isCuruk && players > 0 }[scope];
}
