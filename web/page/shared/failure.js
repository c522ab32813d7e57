// Requests to the page's server, and what to say when something fails.

/** @import { Failure } from '../events.js' */
import { html } from './dom.js';
import { asKey, language } from './language.js';
import { failure as t } from './words.js';

/** The server's own message is in English, and adds detail to these. */
const DETAILED = ['badName', 'badInvitation', 'severalGames', 'unreachable', 'tampered', 'limit', 'other'];

/** @param {Failure} failure */
export function describeFailure({ code, message }) {
  const detail = DETAILED.includes(code) && message;
  const lang = language === 'en' ? undefined : 'en';
  return html('span', { class: 'failure' }, t(asKey(code)), detail && html('small', { lang }, ' ', detail));
}

/**
 * Gets, or with a body posts, JSON.
 * @param {string} name what to ask for, below this page's own address
 * @param {object} [body]
 * @returns {Promise<{answer?: any, error?: Failure}>}
 */
export async function request(name, body) {
  const url = location.pathname.replace(/\/$/, '') + name;
  const post = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, body && post).catch(() => undefined);
  if (!response) return { error: { code: 'unreachable', message: '' } };
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return { answer };
  return { error: answer?.error ?? { code: 'other', message: `HTTP ${response.status}` } };
}
