// The page's language, and the tables of words that follow it.

import { remembered } from './storage.js';

/** In the order of every entry in a table of words. */
export const LANGUAGES = { en: 'English', fr: 'Français', id: 'Bahasa Indonesia' };

const codes = Object.keys(LANGUAGES);
const wished = [remembered.get('language'), ...navigator.languages.map((tag) => tag.split('-')[0])];

/** @type {string} */
export const language = wished.find((code) => codes.includes(code)) ?? 'en';
document.documentElement.lang = language;

/** Loading a page again restores its view, so nothing needs to be translated in place.
 * @param {string} code
 */
export function switchLanguage(code) {
  remembered.set('language', code);
  location.reload();
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} text
 */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

const lists = new Intl.ListFormat(language);

/** @typedef {Record<string, string | number | string[] | undefined>} Values */

/**
 * Makes the function that looks words up and fills in each `{name}`. A list of values reads "Ana, Bo and Cy".
 * @template {string} Key
 * @param {Record<Key, [english: string, french: string, indonesian: string]>} words
 * @returns {(key: Key, values?: Values) => string}
 */
export function translator(words) {
  const column = codes.indexOf(language);
  return (key, values = {}) =>
    (words[key]?.[column] ?? key).replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name] ?? '';
      return Array.isArray(value) ? lists.format(value.map(isolated)) : isolated(String(value));
    });
}

/** An enum's value from the node, as a key in a table of words.
 * @type {(value: string | undefined) => any}
 */
export const asKey = (value) => value;
