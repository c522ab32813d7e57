// The form that starts, hosts or joins a game.

/** @import { Option } from '../shared/fields.js' */
import { html, setText } from '../shared/dom.js';
import { request as ask } from '../shared/failure.js';
import {
  CLOCK_SECONDS,
  LEVELS,
  SIDES,
  duration,
  field,
  gameSegments,
  nameInput,
  numbers,
  segments,
  select,
} from '../shared/fields.js';
import { SHOTS, createRulesChoice, shotsName } from '../shared/rules-choice.js';
import { remembered } from '../shared/storage.js';
import { common, room, start as t } from '../shared/words.js';
import { nameLabel } from './fields.js';

/** @typedef {{players: number, usual: number, usualParty: number, quick: number}} Grids */

/**
 * Sets the controls to the last visit's choices, and keeps each change for the next.
 * @param {HTMLFormElement} form
 * @param {Record<string, HTMLInputElement | HTMLSelectElement | RadioNodeList>} controls
 */
function rememberChoices(form, controls) {
  /** @type {(control: unknown) => control is HTMLInputElement} */
  const isCheckbox = (control) => control instanceof HTMLInputElement && control.type === 'checkbox';
  const last = remembered.get('choices') ?? {};
  for (const [name, control] of Object.entries(controls)) {
    const usual = control.value;
    if (isCheckbox(control)) control.checked = Boolean(last[name]);
    else control.value = last[name] ?? usual;
    // A choice that is no longer offered leaves a list blank.
    if (!control.value) control.value = usual;
  }
  form.addEventListener('change', () => {
    const choices = Object.entries(controls).map(([name, each]) => [
      name,
      isCheckbox(each) ? each.checked : each.value,
    ]);
    remembered.set('choices', Object.fromEntries(choices));
  });
}

/**
 * @param {{name: string, grids: Grids[]}} state
 * @param {{alert: HTMLElement, start: (request: object) => void, onKind: (kind: string) => void}} page
 */
export function newGameForm({ name: suggestion, grids }, { alert, start, onKind }) {
  const counts = grids.map(({ players }) => players);
  const name = nameInput(suggestion);
  const nameField = field('', name);
  const bots = select(numbers(counts.map((count) => count - 1)), 2);
  const level = select(
    [...LEVELS.map((each) => /** @type {Option} */ ([each, common(each)])), ['mixed', t('mixed')]],
    'medium',
  );
  const grid = select(
    [['usual', ''], ['quick', ''], ...numbers(SIDES, (side) => `${side} × ${side}`)],
    'usual',
  );
  const rulesChoice = createRulesChoice();
  const shots = select(numbers(SHOTS, shotsName), 0);
  const clock = select(numbers(CLOCK_SECONDS, duration), 180);
  const cutoff = html('input', { type: 'checkbox' });
  const secondName = html('input', { required: true, dir: 'auto', value: t('secondName') });
  const invitation = html('input', { required: true, autocapitalize: 'off', spellcheck: 'false' });
  const submit = html('button', { class: 'button primary launch' });
  const about = html('p', { class: 'note' }, t('curukIs'));
  const modes = segments('mode', [
    ['play', ''],
    ['oneScreen', t('oneScreen')],
    ['host', t('host')],
    ['join', t('join')],
  ]);
  const [playMode, oneScreenMode] = modes.querySelectorAll('label');

  /** Each option, and when it is offered.
   * @type {[HTMLElement, RegExp][]}
   */
  const options = [
    [html('div', { class: 'rules-row' }, rulesChoice.element, field(t('shots'), shots)), /battleship play/],
    [field(t('bots'), bots), /battleship play/],
    [field(t('level'), level), /play/],
    [field(t('grid'), grid), /battleship play/],
    [field(t('secondName'), secondName), /oneScreen/],
    [field(t('clock'), clock), /curuk (play|oneScreen)/],
    [html('label', { class: 'check' }, cutoff, t('cutoff')), /curuk (play|oneScreen)/],
    [field(t('invitation'), invitation), /join/],
  ];

  const form = html(
    'form',
    { class: 'panel' },
    gameSegments(),
    about,
    nameField,
    modes,
    html('div', { class: 'options' }, ...options.map(([element]) => element)),
    submit,
    alert,
  );
  const radios = (/** @type {string} */ group) =>
    /** @type {RadioNodeList} */ (form.elements.namedItem(group));

  function choices() {
    const [kind, mode] = [radios('game').value, radios('mode').value];
    const seats = kind === 'curuk' ? 2 : Number(bots.value) + 1;
    return { kind, mode, seats, sides: grids[counts.indexOf(seats)] };
  }

  /** What is left out follows from the rules. */
  function table() {
    const { seats, sides } = choices();
    const side = grid.value === 'quick' ? sides.quick : Number(grid.value);
    return {
      players: seats,
      ...(side > 0 && { side }),
      ...(shots.value !== '0' && { shots: Number(shots.value) }),
    };
  }

  let estimated = '';
  async function estimate() {
    const query = String(new URLSearchParams(Object.entries(table()).map((pair) => pair.map(String))));
    if (query === estimated) return;
    estimated = query;
    const { answer } = await ask(`/estimates?${query}`);
    if (query === estimated) rulesChoice.draw(answer ?? {});
  }

  function draw() {
    const curuk = radios('game').value === 'curuk';
    if (!curuk && radios('mode').value === 'oneScreen') radios('mode').value = 'play';
    if (curuk && level.value === 'mixed') level.value = 'medium';
    const { kind, mode, sides } = choices();
    for (const [element, when] of options) {
      element.hidden = !when.test(`${kind} ${mode}`);
      // A hidden field that is required would block the form.
      element.querySelector('input[required]')?.toggleAttribute('disabled', element.hidden);
    }
    onKind(kind);
    if (!curuk) estimate();
    setText(nameField.children[0], nameLabel(kind));
    about.hidden = oneScreenMode.hidden = !curuk;
    level.options[LEVELS.length].hidden = curuk;
    setText(playMode.children[1], t(curuk ? 'computer' : 'play'));
    setText(
      grid.options[0],
      t('usual', { side: rulesChoice.chosen() === 'party' ? sides.usualParty : sides.usual }),
    );
    setText(grid.options[1], t('quick', { side: sides.quick }));
    setText(submit, mode === 'host' ? room('open') : t(mode === 'join' ? 'goJoin' : 'goPlay'));
  }

  function request() {
    const { kind, mode, seats } = choices();
    if (mode === 'join') return { mode, name: name.value, invitation: invitation.value };
    if (mode === 'host') return { mode: 'room', kind, name: name.value };
    const levels = Array.from({ length: seats - 1 }, (_, index) =>
      level.value === 'mixed' ? LEVELS[index % LEVELS.length] : level.value,
    );
    return {
      mode,
      kind,
      name: name.value,
      ...(mode === 'play' && { bots: levels }),
      ...(mode === 'oneScreen' && { secondName: secondName.value }),
      ...(kind === 'curuk'
        ? { clockSeconds: Number(clock.value), cutoff: cutoff.checked }
        : { ...table(), rules: rulesChoice.chosen() }),
    };
  }

  form.addEventListener('change', draw);
  const [game, mode, rules] = ['game', 'mode', 'rules'].map(radios);
  rememberChoices(form, { game, mode, rules, shots, bots, level, grid, clock, cutoff, secondName });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    start(request());
  });
  draw();
  return form;
}
