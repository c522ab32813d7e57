// Where the link of a hosted game leads a guest, if that game was saved before there were rooms.

import { codeOfPage, siteUrl } from '../shared/address.js';
import { html } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { field, nameInput } from '../shared/fields.js';
import { rememberSeat, seatIn } from '../shared/guest-seat.js';
import { mountHeader } from '../shared/header.js';
import { asKey } from '../shared/language.js';
import { common, start as t } from '../shared/words.js';
import { createRequester, nameLabel } from './fields.js';
import { mountFrame } from './frame.js';
import { rulesOf } from './rules.js';

const code = codeOfPage();

/** @param {{kind: string, host: string, name: string}} state */
function guestForm({ kind, host, name: suggestion }) {
  const requester = createRequester();
  const name = nameInput(suggestion);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const answer = await requester.post('', { name: name.value });
    if (!answer) return;
    rememberSeat(code, answer.url);
    location.replace(siteUrl(answer.url));
  }

  return html(
    'form',
    { class: 'panel', onsubmit },
    html('div', {}, html('h2', {}, t('invited', { host, kind: t(asKey(kind)) }))),
    field(nameLabel(kind), name),
    html('button', { class: 'button primary launch' }, t('goJoin')),
    requester.alert,
    kind === 'battleship' && html('p', { class: 'note' }, common('guestNote')),
  );
}

const seat = seatIn(code);
if (seat && (await fetch(siteUrl(seat)).catch(() => undefined))?.ok) {
  location.replace(siteUrl(seat));
} else {
  const { answer, error } = await request('/state');
  mountHeader(() => rulesOf(answer?.kind));
  const frame = mountFrame();
  frame.showKind(answer?.kind);
  frame.show(
    error ? html('p', { class: 'panel bad', role: 'alert' }, describeFailure(error)) : guestForm(answer),
  );
}
