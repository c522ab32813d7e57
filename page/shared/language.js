// The page's language.

import { remembered } from './storage.js';

/** Each has a file in words/. */
export const LANGUAGES = { en: 'English', fr: 'Français', id: 'Bahasa Indonesia' };

const wished = [remembered.get('language'), ...navigator.languages.map((tag) => tag.split('-')[0])];

/** @type {keyof typeof LANGUAGES} */
export const language = wished.find((code) => Object.keys(LANGUAGES).includes(code)) ?? 'en';
document.documentElement.lang = language;

/** Dates follow the browser's region too, such as en-GB. */
export const locale = navigator.languages.find((tag) => tag.split('-')[0] === language) ?? language;

/** Loading a page again restores its view, so nothing needs to be translated in place.
 * @param {string} code
 */
export function switchLanguage(code) {
  remembered.set('language', code);
  location.reload();
}

/** An enum's value from the node, as a key in a section of words.
 * @type {(value: string | undefined) => any}
 */
export const asKey = (value) => value;
