// The start page.

import { pagePath, siteUrl } from '../shared/address.js';
import { html } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { remembered } from '../shared/storage.js';
import { createRequester } from './fields.js';
import { mountFrame } from './frame.js';
import { newGameForm } from './new-game.js';
import { rulesOf } from './rules.js';
import { savedGames } from './saved-games.js';

const requester = createRequester();
const lists = html('div', { class: 'stack' });

/** @param {object} body */
async function start(body) {
  const answer = await requester.post('/start', body);
  // A room elsewhere has a whole link.
  if (answer) location.assign(answer.url.startsWith('/') ? siteUrl(answer.url) : answer.url);
}

/** @param {object} body */
async function discard(body) {
  await requester.post('/discard', body);
  await refreshLists();
}

/** @param {object} state */
function showLists(state) {
  lists.replaceChildren(...savedGames(state, start, discard));
  lists.hidden = lists.childElementCount === 0;
  document.body.classList.toggle('with-games', !lists.hidden);
}

async function refreshLists() {
  const { answer } = await request('/state');
  if (answer) showLists(answer);
}

mountHeader(() => rulesOf(document.forms[0]?.game.value));
const { answer: state, error } = await request('/state');
const frame = mountFrame();
if (error) {
  frame.show(html('p', { class: 'panel bad', role: 'alert' }, describeFailure(error)));
} else {
  // The way back from a room.
  remembered.set('home', pagePath);
  showLists(state);
  frame.show(newGameForm(state, { alert: requester.alert, start, onKind: frame.showKind }), lists);
  // Games go on, and end, in other tabs.
  document.addEventListener('visibilitychange', () => document.hidden || refreshLists());
}
