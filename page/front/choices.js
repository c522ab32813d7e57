// The game that the form asks for, which the browser remembers for the next visit.

/** @import { GameOptions } from '../messages.js' */
/** @import { Option } from '../shared/option-fields.js' */
/** @import { Site } from '../types.js' */
import { LEVELS } from '../shared/fields.js';
import { OPTIONS } from '../shared/game-options.js';
import { QUICK, applies } from '../shared/option-fields.js';
import { remembered } from '../shared/storage.js';
import { start as t } from '../shared/words.js';

/** @typedef {GameOptions & {mode?: string, bots: number, level: string, secondName: string}} Choices */

/** Nobody at one's own table minds waiting. */
const NOT_ASKED = ['turnSeconds', 'graceSeconds'];
/** Any other option begins at its first choice. @type {Record<string, unknown>} */
const USUAL = { rules: 'storm', clockSeconds: 180, bots: 2, level: 'medium' };

/** @type {(option: Option, choices: Choices) => boolean} */
export const isAsked = (option, choices) => applies(option, choices) && !NOT_ASKED.includes(option.name);

/** What is no longer offered gives way to the usual.
 * @type {(site: Site) => Choices}
 */
export function lastChoices({ grids }) {
  const stored = remembered.get('choices') ?? {};
  // Two options may be stored under other names.
  const last = { side: stored.grid, clockSeconds: stored.clock, ...stored };
  /** @type {Record<string, readonly unknown[]>} */
  const offered = {
    ...Object.fromEntries(
      Object.values(OPTIONS).map(({ name, kind, choices }) => [
        name,
        kind === 'switch' ? [false, true] : choices,
      ]),
    ),
    players: [0],
    side: [...OPTIONS.side.choices, QUICK],
    bots: grids.map(({ players }) => players - 1),
    level: [...LEVELS, 'mixed'],
  };
  const chosen = Object.entries(offered).map(([name, values]) => [
    name,
    values.find((value) => String(value) === String(last[name])) ?? USUAL[name] ?? values[0],
  ]);
  return { ...Object.fromEntries(chosen), mode: last.mode, secondName: last.secondName || t('secondName') };
}

/** The options as a room takes them, the level of each bot, and the grids for so many players.
 * @param {Choices} choices
 * @param {Site} site
 */
export function tableOf(choices, { grids }) {
  const players = choices.game === 'curuk' ? 2 : choices.bots + 1;
  const sides = grids[players - grids[0].players];
  const asked = Object.values(OPTIONS).filter((option) => isAsked(option, choices));
  /** @type {Partial<GameOptions>} */
  const options = Object.fromEntries(
    asked.map(({ name }) => [name, String(choices[name]) === QUICK ? sides.quick : choices[name]]),
  );
  const bots = Array.from({ length: players - 1 }, (_, index) =>
    choices.level === 'mixed' ? LEVELS[index % LEVELS.length] : choices.level,
  );
  return { options, bots, sides };
}
