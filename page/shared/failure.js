// Requests to the page's server, and what to say when something fails.

/** @import { Refused } from '../messages.js' */
/** @import { Failure } from '../types.js' */
import { pagePath, siteUrl } from './address.js';
import { html } from './dom.js';
import { asKey, language } from './language.js';
import { failure as t, isKnownFailure, lesson } from './words.js';

/** The server's message names what these leave out: an address, a round or which limit. */
const VAGUE = [
  'badRequest',
  'badOptions',
  'badName',
  'badInvitation',
  'severalGames',
  'unreachable',
  'tampered',
  'storage',
  'limit',
];

/** The server's message is in English. In other languages it is shown only where the code tells nothing.
 * @param {Failure} failure
 */
export function describeFailure({ code, message, values }) {
  const known = code !== 'other' && isKnownFailure(code);
  const detail = (!known || (language === 'en' && VAGUE.includes(code))) && message;
  return html(
    'span',
    { class: 'failure' },
    t(known ? asKey(code) : 'other', { ...values, weapon: values?.weapon && lesson(asKey(values.weapon)) }),
    detail && html('small', { lang: 'en' }, ' ', detail),
  );
}

/** A failure that the page finds by itself, and so has only a code.
 * @type {(code: string) => Failure}
 */
export const ownFailure = (code) => ({ code, message: '' });

/** @param {Failure} failure */
export const complaint = (failure) => html('p', { class: 'bad' }, describeFailure(failure));

/** @type {(refused: Refused) => Failure} */
export const failureOf = ({ reason, code = 'other', values }) => ({ code, message: reason, values });

/**
 * Gets, or with a body posts, JSON.
 * @param {string} name what to ask for, below `base`
 * @param {object} [body]
 * @param {string} base a path from the site's root
 * @returns {Promise<{answer?: any, error?: Failure}>}
 */
export async function request(name, body, base = pagePath) {
  const url = siteUrl(base + name);
  const post = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, body && post).catch(() => undefined);
  if (!response) return { error: ownFailure('unreachable') };
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return { answer };
  return { error: failureOf(answer?.refused ?? { code: 'other', reason: `HTTP ${response.status}` }) };
}
