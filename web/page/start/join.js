// Where an invitation's link leads a guest.

import { html } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { rememberSeat, seatIn } from '../shared/guest-seat.js';
import { mountHeader } from '../shared/header.js';
import { asKey } from '../shared/language.js';
import { common, start as t } from '../shared/words.js';
import { createBoarding, field, mountHarbour, nameInput } from './harbour.js';
import { rulesOf } from './rules.js';

const code = location.pathname.split('/')[2].toUpperCase();

/** @param {{kind: string, host: string, name: string}} state */
function guestForm({ kind, host, name: suggestion }) {
  const boarding = createBoarding();
  const name = nameInput(suggestion);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const url = await boarding.ask('', { name: name.value });
    if (!url) return;
    rememberSeat(code, url);
    location.replace(url);
  }

  return html(
    'form',
    { class: 'panel', onsubmit },
    html('div', {}, html('h2', {}, t('invited', { host, kind: t(asKey(kind)) }))),
    field(t('name'), name),
    html('button', { class: 'button primary launch' }, t('goJoin')),
    boarding.alert,
    html('p', { class: 'note' }, common('guestNote')),
  );
}

const seat = seatIn(code);
if (seat && (await fetch(seat).catch(() => undefined))?.ok) {
  location.replace(seat);
} else {
  const { answer, error } = await request('/state');
  mountHeader(() => rulesOf(answer?.kind));
  mountHarbour(
    error ? html('p', { class: 'panel bad', role: 'alert' }, describeFailure(error)) : guestForm(answer),
  );
}
