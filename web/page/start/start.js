// The start page.

import { button, html, panel } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { asKey } from '../shared/language.js';
import { common, start as t } from '../shared/words.js';
import { createBoarding, mountHarbour } from './harbour.js';
import { newGameForm } from './new-game.js';
import { rulesOf } from './rules.js';

const boarding = createBoarding();

/** @param {object} body */
async function start(body) {
  const url = await boarding.ask('/start', body);
  if (url) location.assign(url);
}

/** @param {{game: string, name: string, kind: string, players: number}} saved */
const unfinishedGame = ({ game, name, kind, players }) =>
  html(
    'li',
    { class: 'unfinished' },
    html(
      'p',
      {},
      html('bdi', {}, name),
      html('span', { class: 'note' }, t('summary', { kind: t(asKey(kind)), players, game })),
    ),
    button('', () => start({ mode: 'resume', game, name }), common('resume')),
  );

mountHeader(() => rulesOf(document.forms[0]?.game.value));
const { answer: state, error } = await request('/state');
if (error) {
  mountHarbour(html('p', { class: 'panel bad', role: 'alert' }, describeFailure(error)));
} else {
  const saved = (state.unfinished ?? []).map(unfinishedGame);
  const unfinished = saved.length
    ? [panel('', t('unfinished'), html('ul', { class: 'stack' }, ...saved))]
    : [];
  mountHarbour(newGameForm(state, boarding.alert, start), ...unfinished);
}
