// The form that plays, hosts or joins.

/** @import { Site } from '../types.js' */
/** @import { Option } from '../shared/fields.js' */
/** @import { Choices } from './choices.js' */
/** @import { Outcome } from './opening.js' */
import { createSeatChoice } from '../node/seat-choice.js';
import { goToRoom } from '../room/membership.js';
import { homePath } from '../shared/address.js';
import { button, html, setText } from '../shared/dom.js';
import { complaint, request } from '../shared/failure.js';
import { LEVELS, field, nameInput, segments, select } from '../shared/fields.js';
import { icon } from '../shared/icons.js';
import { createControls } from '../shared/option-fields.js';
import { remembered } from '../shared/storage.js';
import { common, room, start as t } from '../shared/words.js';
import { isAsked, lastChoices, tableOf } from './choices.js';
import { findRoom, openRoom, startAtHome } from './opening.js';

/** @param {Site} site */
function modesOf({ opensRooms }) {
  const offered = { play: homePath || opensRooms, oneScreen: homePath, host: opensRooms, join: true };
  return /** @type {(keyof offered)[]} */ (Object.keys(offered)).filter((mode) => offered[mode]);
}

/** @type {(site: Site, onGame: (choices: Choices) => void) => HTMLElement} */
export function createForm(site, onGame) {
  const [choices, modeNames] = [lastChoices(site), modesOf(site)];
  // A site is for friends first.
  const firstMode = homePath ? choices.mode : 'host';
  choices.mode = modeNames.find((mode) => mode === firstMode) ?? modeNames[0];

  const [game, ...controls] = createControls(choose);
  const about = html('p', { class: 'note' }, t('curukIs'));
  const modes = segments(
    'mode',
    modeNames.map((mode) => [mode, t(mode)]),
  );
  const name = nameInput(site.name);
  const bots = select(
    site.grids.map(({ players }) => [players - 1, String(players - 1)]),
    choices.bots,
  );
  const level = select(
    [...LEVELS.map((each) => /** @type {Option} */ ([each, common(each)])), ['mixed', t('mixed')]],
    choices.level,
  );
  const secondName = html('input', { required: true, dir: 'auto', value: choices.secondName });
  const link = html('input', {
    required: true,
    autocapitalize: homePath ? 'off' : 'characters',
    autocomplete: 'off',
    spellcheck: 'false',
  });
  const seatChoice = !homePath && site.opensRooms ? createSeatChoice() : undefined;
  const submit = html('button', { class: 'button primary launch' });
  const alert = html('div', { class: 'stack', role: 'alert' });
  const openOnTv = () =>
    attempt(() => openRoom({ name: room('screen'), kind: 'MEMBER_KIND_SCREEN' }, { game: choices.game }));
  const showOnTv = () => form.reportValidity() && attempt(() => findRoom(link.value, 'tv'));

  /** The parts that come and go, and when each is offered. @type {Map<HTMLElement, RegExp>} */
  const parts = new Map();
  /** @type {(when: RegExp, part: HTMLElement) => HTMLElement} */
  const only = (when, part) => (parts.set(part, when), part);

  const form = html(
    'form',
    { class: 'panel', onsubmit },
    modeNames.length > 1 && html('div', { class: 'stack' }, game.element, only(/curuk/, about), modes),
    // A site's room asks at its door.
    only(/home|play|host/, field(t('ownName'), name)),
    only(
      /play|oneScreen/,
      html(
        'div',
        { class: 'options' },
        ...controls.map(({ element }) => element),
        only(/battleship play/, field(t('bots'), bots)),
        only(/play/, field(t('level'), level)),
        only(/oneScreen/, field(t('secondName'), secondName)),
      ),
    ),
    only(/join/, field(homePath ? t('invitation') : room('typeCode'), link)),
    submit,
    alert,
    only(/site \w+ host/, button('', openOnTv, icon('screen'), room('openOnTv'))),
    only(/site \w+ join/, button('', showOnTv, icon('screen'), room('showOnTv'))),
    seatChoice && only(/play|host/, seatChoice.element),
  );

  /** @param {Partial<Choices>} change */
  function choose(change) {
    remembered.set('choices', Object.assign(choices, change));
    alert.replaceChildren();
    draw();
  }
  modes.addEventListener('change', () => choose({ mode: form.mode.value }));
  // An arrow key clicks too, and must go on to the next mode.
  modes.addEventListener('click', ({ detail }) => detail && setTimeout(() => link.focus()));
  bots.addEventListener('change', () => choose({ bots: Number(bots.value) }));
  level.addEventListener('change', () => choose({ level: level.value }));
  secondName.addEventListener('change', () => choose({ secondName: secondName.value }));

  let estimates = { query: '', storm: undefined, party: undefined, classic: undefined };

  /** @param {Record<string, number | undefined>} table 0 follows from the rules */
  async function estimate(table) {
    const query = Object.entries(table)
      .flatMap(([key, value]) => (value ? `${key}=${value}` : []))
      .join('&');
    if (query === estimates.query) return;
    estimates.query = query;
    const { answer } = await request(`/estimates?${query}`, undefined, '');
    if (query !== estimates.query) return;
    estimates = { query, ...answer };
    draw();
  }

  function draw() {
    const isCuruk = choices.game === 'curuk';
    if (!isCuruk && choices.mode === 'oneScreen') choices.mode = 'play';
    if (isCuruk && choices.level === 'mixed') level.value = choices.level = 'medium';
    level.options[LEVELS.length].hidden = isCuruk;
    for (const radio of modes.querySelectorAll('input')) {
      const [label, text] = /** @type {HTMLElement[]} */ ([radio.parentElement, radio.nextElementSibling]);
      radio.checked = radio.value === choices.mode;
      label.hidden = radio.value === 'oneScreen' && !isCuruk;
      if (radio.value === 'play') setText(text, t(isCuruk ? 'computer' : 'play'));
    }
    const state = `${homePath ? 'home' : 'site'} ${choices.game} ${choices.mode}`;
    for (const [part, when] of parts) part.hidden = !when.test(state);
    // A hidden field that is required would block the form.
    for (const input of [name, secondName, link]) input.disabled = Boolean(input.closest('[hidden]'));

    const { options, sides } = tableOf(choices, site);
    for (const control of [game, ...controls]) {
      control.element.hidden = !isAsked(control.option, choices);
      control.draw({
        options: choices,
        usualSide: choices.rules === 'classic' ? sides.usual : sides.usualParty,
        quickSide: sides.quick,
        stormEstimate: estimates.storm,
        partyEstimate: estimates.party,
        classicEstimate: estimates.classic,
      });
    }
    if (/battleship play/.test(state))
      estimate({ players: sides.players, side: options.side, shots: choices.shots });
    setText(submit, choices.mode === 'host' ? room('open') : t(choices.mode === 'join' ? 'join' : 'goPlay'));
    seatChoice?.suggest(!isCuruk && (choices.mode !== 'play' || choices.rules === 'storm'));
    onGame(choices);
  }

  /** @param {boolean} [comeBack] */
  function begin(comeBack) {
    const { mode, game } = choices;
    const { options, bots } = tableOf(choices, site);
    const owner = { name: name.value, ...seatChoice?.wish() };
    if (mode === 'join')
      return homePath
        ? startAtHome({ ...owner, mode, link: link.value, comeBack })
        : findRoom(link.value, 'r');
    if (mode === 'host')
      return homePath ? startAtHome({ ...owner, mode, options: { game } }) : openRoom(owner, { game });
    if (!homePath) return openRoom(owner, { ...options, turnSeconds: 0 }, bots);
    const others = mode === 'play' ? { bots } : { partner: secondName.value };
    return startAtHome({ ...owner, mode: 'play', options, ...others });
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(begin);
  }

  let isBusy = false;
  // The browser's Back shows the page as it was left.
  addEventListener('pageshow', ({ persisted }) => persisted && (isBusy = false));

  /** @type {(start: () => Outcome | Promise<Outcome>, note?: string) => Promise<void>} */
  async function attempt(start, note = '') {
    if (isBusy) return;
    isBusy = true;
    alert.replaceChildren(html('span', { class: 'spinner' }), note);
    const { path, error } = await start();
    // A button can be pressed until the page has gone.
    isBusy = Boolean(path);
    alert.replaceChildren(...(error ? [complaint(error)] : []));
    if (path) return goToRoom(path);
    const comeBack = () => attempt(() => begin(true), room('askedBack'));
    if (error?.code === 'memberNameOffline')
      alert.append(button('', comeBack, room('comeBack', error.values)));
    alert.scrollIntoView({ block: 'nearest' });
  }

  draw();
  return form;
}
