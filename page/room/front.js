// A site's front page: open a room, go to one, or play against bots.

/** @import { Settings } from '../messages.js' */
/** @import { Membership } from './membership.js' */
import { createSeatChoice } from '../node/seat-choice.js';
import { siteUrl } from '../shared/address.js';
import { button, html, panel, showList } from '../shared/dom.js';
import { complaint, ownFailure, request } from '../shared/failure.js';
import { field, gameSegments, nameInput } from '../shared/fields.js';
import { mountHeader } from '../shared/header.js';
import { icon } from '../shared/icons.js';
import { locale } from '../shared/language.js';
import { remembered } from '../shared/storage.js';
import { room as t, start } from '../shared/words.js';
import { mountFrame } from '../start/frame.js';
import { rulesOf } from '../start/rules.js';
import { createTranscriptCheck } from './dropped-transcript.js';
import { helpFor } from './game-views.js';
import { goToRoom, memberships } from './membership.js';
import { openRoom } from './opening.js';

const ROOMS_SHOWN = 4;

/** @param {string} suggestion of a name */
function openingForm(suggestion) {
  const name = nameInput(suggestion);
  const seatChoice = createSeatChoice();
  const alert = html('div', { role: 'alert' });
  let isBusy = false;

  /** @param {'friends' | 'bots' | 'tv'} purpose */
  async function open(purpose) {
    if (isBusy || (purpose !== 'tv' && !form.reportValidity())) return;
    isBusy = true;
    alert.replaceChildren(html('span', { class: 'spinner' }));
    const { path, error } = await openRoom(
      purpose === 'tv'
        ? { name: t('screen'), kind: 'MEMBER_KIND_SCREEN' }
        : { name: name.value, ...seatChoice.wish() },
      { game: form.game.value, againstBots: purpose === 'bots' },
    );
    alert.replaceChildren(error ? complaint(error) : '');
    isBusy = Boolean(path);
    if (path) goToRoom(path);
  }
  // The browser's Back shows the page as it was left.
  addEventListener('pageshow', () => (isBusy = false));

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    open('friends');
  }

  const form = html(
    'form',
    { class: 'panel', onsubmit, onchange: () => frame.showKind(form.game.value) },
    gameSegments(),
    field(start('ownName'), name),
    html('button', { class: 'button primary launch' }, t('open')),
    html(
      'div',
      { class: 'pair' },
      button('', () => open('bots'), t('againstBots')),
      button('', () => open('tv'), icon('screen'), t('openOnTv')),
    ),
    alert,
    seatChoice.element,
  );
  return form;
}

/** A code in any case, or a link that ends in one.
 * @param {string} typed
 */
const codeIn = (typed) =>
  (/\/(?:r|tv|join)\/([a-z\d]{6})\b/i.exec(typed) ??
    /^([a-z\d]{6})$/i.exec(typed.replace(/[\s-]/g, '')))?.[1].toUpperCase();

function codeForm() {
  const input = html('input', {
    required: true,
    autocapitalize: 'characters',
    autocomplete: 'off',
    spellcheck: 'false',
  });
  const alert = html('div', { role: 'alert' });

  /** @param {'r' | 'tv'} page */
  function go(page) {
    if (!form.reportValidity()) return;
    const code = codeIn(input.value);
    alert.replaceChildren(code ? '' : complaint(ownFailure('badRoomCode')));
    if (code) location.assign(siteUrl(`/${page}/${code}`));
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    go('r');
  }

  const form = html(
    'form',
    { class: 'panel', onsubmit },
    html(
      'div',
      { class: 'copyable' },
      field(t('typeCode'), input),
      html('button', { class: 'button' }, start('join')),
    ),
    alert,
    button('quiet', () => go('tv'), icon('screen'), t('showOnTv')),
  );
  return form;
}

const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Membership} membership */
const wayBack = ({ path, name, date }) =>
  html(
    'li',
    {},
    html(
      'a',
      { class: 'button', href: siteUrl(path) },
      html('b', {}, t('room', { code: path.split('/')[2] })),
      html('span', { class: 'note' }, html('bdi', {}, name), ` · ${dates.format(date)}`),
    ),
  );

function ownRooms() {
  const list = html('ul', { class: 'own-rooms' });
  const element = panel('', t('yourRooms'), list);
  function draw() {
    showList(
      list,
      memberships()
        .filter(({ name }) => name)
        .slice(0, ROOMS_SHOWN),
      wayBack,
    );
    element.hidden = list.childElementCount === 0;
    document.body.classList.toggle('with-games', !element.hidden);
  }
  for (const event of ['storage', 'pageshow']) addEventListener(event, draw);
  draw();
  return element;
}

/** @type {Settings | undefined} of the replay that has taken the page's place */
let replayed;
const header = mountHeader(() => (replayed ? helpFor(replayed) : rulesOf(document.forms[0]?.game.value)));
const transcriptCheck = createTranscriptCheck(header, (settings) => (replayed = settings));
const { answer: site } = await request('/site', undefined, '');
/** At a host, rooms are opened on the start page, which only the host's own browser knows. */
const isHost = site?.opensRooms === false;
if (isHost && remembered.get('home')) location.replace(siteUrl(remembered.get('home')));
const frame = mountFrame();
frame.show(
  html('div', { class: 'stack' }, !isHost && openingForm(site?.name ?? ''), codeForm(), transcriptCheck),
  ownRooms(),
);
