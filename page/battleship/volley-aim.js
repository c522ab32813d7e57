// Several shots a round, or a weapon: they are chosen and taken back freely, and only Fire or the clock sends them.

/** @import { Aim, Gun } from './aim.js' */
/** @import { Chart } from './chart.js' */
/** @import { Session } from './stage.js' */
/** @import { Aimed } from './weapons.js' */
import { announce } from '../shared/announcer.js';
import { button, html, set, setHidden, setText } from '../shared/dom.js';
import { REACTION_MS } from '../shared/double-tap.js';
import { icon, iconButton } from '../shared/icons.js';
import { isTyping, shortcutOf } from '../shared/keys.js';
import { click } from '../shared/sound.js';
import { rememberedInTab } from '../shared/storage.js';
import { battleship as t } from '../shared/words.js';
import { msLeft } from './countdown.js';
import { shotsAllowed, stillFires } from './game.js';
import { clearMoments } from './moments.js';
import { createRack } from './rack.js';
import { clearTip, showTip } from './tips.js';
import { createWeaponAim } from './weapon-aim.js';
import { endsOf, orderOf, turns, wordOf } from './weapons.js';

/** Enough for a slow link, or for a hidden tab, whose timers wake once a second. */
const SEND_MARGIN_MS = 1500;

/** @type {(gun: Gun, session: Session, chart: Chart) => Aim} */
export function createVolleyAim(gun, session, chart) {
  const { path, signal } = session.venue;
  const { joined } = session.game;
  const shots = () => shotsAllowed(session.game);
  /** It outlives a refresh, but not its round.
   * @type {{path: string, round: number, cells: string[], aimed?: Aimed} | undefined}
   */
  let draft = rememberedInTab.get('volley');
  let lastChance = 0;
  let firedByClockAt = -Infinity;

  const current = () =>
    gun.mayFire() && draft?.path === path && draft.round === session.game.round ? draft : undefined;
  const chosen = () => current()?.cells ?? [];
  const held = () => current()?.aimed;
  const shape = createWeaponAim(session, chart, held, (aimed) => choose([], aimed));

  function hint() {
    const [cells, weapon] = [chosen(), held()?.weapon];
    if (weapon) return t(`${wordOf(weapon)}Held`, endsOf(shape.cells()));
    if (cells.length === 0) return undefined;
    return t(cells.length < shots() ? 'volleyBegun' : 'volleyFull', { cells, count: shots() - cells.length });
  }

  /** @type {(cells: string[], aimed?: Aimed) => void} */
  function choose(cells, aimed) {
    if (!gun.mayFire()) return;
    clearTip(chart);
    clearMoments(chart);
    const dropped = chosen().filter((cell) => !cells.includes(cell));
    draft = { path, round: session.game.round, cells, aimed };
    rememberedInTab.set('volley', draft);
    const news = [dropped.length > 0 && t('takenBack', { cells: dropped }), hint()].filter(Boolean);
    if (news.length) announce(news.join(' '));
    click();
    gun.redraw();
  }

  const takeBack = () => choose(chosen().slice(0, -1));

  function fire() {
    const aimed = held();
    const order = aimed ? orderOf(joined, aimed) : chosen().join(' ');
    if (order) gun.fire(order);
  }

  /** @param {Aimed['weapon'] | undefined} weapon */
  function take(weapon) {
    shape.take(weapon, chosen().at(-1));
    if (held()) showTip(chart, 'tipWeapon', shape.cells());
  }

  function fireInTime() {
    firedByClockAt = performance.now();
    fire();
  }

  const label = html('span');
  const fireButton = button('primary fire-button', fire, icon('aim'), label);
  const backButton = iconButton('back', t('takeBack'), takeBack);
  const turnButton = iconButton('turn', t('turn'), shape.turn);
  const rack = joined.weapons && createRack(joined.weapons, take);
  const weaponKeys = Object.fromEntries(
    (joined.weapons ?? []).map(({ weapon }, index) => [index + 1, () => take(weapon)]),
  );
  set(turnButton, { 'aria-keyshortcuts': 'R' });
  set(fireButton, { 'aria-keyshortcuts': 'F' });
  set(backButton, { 'aria-keyshortcuts': 'Backspace' });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    /** @type {Record<string, () => void>} */
    const acts = {
      ...weaponKeys,
      ...(held() && { r: shape.turn }),
      f: fire,
      Backspace: takeBack,
      Delete: takeBack,
      Escape: () => choose([]),
    };
    const act = acts[shortcutOf(event)];
    const stage = chart.element.closest('body main');
    const isOurs = event.target === document.body || stage?.contains(/** @type {Node} */ (event.target));
    if (!act || event.repeat || !stage || !isOurs || isTyping(event)) return;
    event.preventDefault();
    act();
  }
  addEventListener('keydown', onkeydown, { signal });
  signal?.addEventListener('abort', () => clearTimeout(lastChance));

  return {
    input: {
      point: (cell, by) => (held() ? shape.input.point(cell, by) : gun.point(cell)),
      press: (...press) => held() && shape.input.press(...press),
      // One cell too many replaces the last, so that a finger that missed can simply try again.
      choose(cell, by) {
        if (held()) return shape.input.choose(cell, by);
        if (performance.now() - firedByClockAt < REACTION_MS) return;
        const others = chosen().filter((each) => each !== cell);
        choose(chosen().includes(cell) ? others : [...others.slice(0, shots() - 1), cell]);
      },
    },
    buttons: [backButton, turnButton, fireButton],
    rack: rack?.element,
    chosen: () => ({ cells: held() ? shape.cells() : chosen(), weapon: held()?.weapon }),
    hint,
    draw() {
      const { table } = session.game;
      const aimed = held();
      const count = aimed ? shots() : chosen().length;
      const mayTurn = Boolean(aimed && turns(joined, aimed));
      for (const each of [backButton, fireButton]) each.toggleAttribute('disabled', count === 0);
      setHidden(fireButton, !stillFires(session.game));
      setHidden(turnButton, !mayTurn);
      setHidden(backButton, mayTurn || !stillFires(session.game));
      fireButton.classList.toggle('loaded', count === shots());
      setText(label, aimed || shots() === 1 ? t('fire') : `${t('fire')} ${count}/${shots()}`);
      rack?.draw(session.game, aimed?.weapon);
      chart.element.classList.toggle('holding', Boolean(aimed));
      if (aimed) gun.point(undefined);

      clearTimeout(lastChance);
      const left = msLeft(table, 'turnMsLeft');
      if (count > 0 && left < Infinity && !table?.stopped)
        lastChance = setTimeout(fireInTime, left - SEND_MARGIN_MS);
    },
  };
}
