// Looks up the words of the page's language: one function for each section of words/en.js.

import { assetUrl } from './address.js';
import { language } from './language.js';

/** @type {typeof import('../words/en.js')} */
const { default: words } = await import(assetUrl(`bundle/words-${language}.js`));

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} text
 */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** Dear to make, and the door needs none. @type {Intl.ListFormat | undefined} */
let lists;

/** @typedef {Record<string, string | number | string[] | undefined>} Values */

/**
 * Makes the function that looks a key up and fills in each `{blank}`. A list reads "Ana, Bo, and Cy".
 * @template {string} Key
 * @param {Record<Key, string>} section
 * @returns {(key: Key, values?: Values) => string}
 */
function translator(section) {
  return (key, values = {}) =>
    (section[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name] ?? '';
      return Array.isArray(value)
        ? (lists ??= new Intl.ListFormat(language)).format(value.map(isolated))
        : isolated(String(value));
    });
}

/** @param {string} code of a refusal or a failure */
export const isKnownFailure = (code) => Object.hasOwn(words.failure, code);

export const common = translator(words.common);
export const failure = translator(words.failure);
export const verdict = translator(words.verdict);
export const start = translator(words.start);
export const room = translator(words.room);
export const ownNode = translator(words.ownNode);
export const standings = translator(words.standings);
export const deadEnd = translator(words.deadEnd);
export const battleship = translator(words.battleship);
export const battleshipRules = translator(words.battleshipRules);
export const lesson = translator(words.lesson);
export const curuk = translator(words.curuk);
