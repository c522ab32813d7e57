// Several shots a round: cells are chosen and taken back freely, and only Fire or the clock sends them.

/** @import { Aim, Gun } from './aim.js' */
/** @import { Chart } from './chart.js' */
/** @import { Session } from './stage.js' */
import { announce } from '../shared/announcer.js';
import { button, html, set, setText } from '../shared/dom.js';
import { REACTION_MS } from '../shared/double-tap.js';
import { icon, iconButton } from '../shared/icons.js';
import { isTyping, shortcutOf } from '../shared/keys.js';
import { click } from '../shared/sound.js';
import { rememberedInTab } from '../shared/storage.js';
import { battleship as t } from '../shared/words.js';
import { msLeft } from './countdown.js';

/** Enough for a slow link, or for a hidden tab, whose timers wake once a second. */
const SEND_MARGIN_MS = 1500;

/** @type {(gun: Gun, session: Session, chart: Chart) => Aim} */
export function createVolleyAim(gun, session, chart) {
  const { path, signal } = session.venue;
  const shots = session.game.joined.shots ?? 1;
  /** It outlives a refresh, but not its round.
   * @type {{path: string, round: number, cells: string[]} | undefined}
   */
  let draft = rememberedInTab.get('volley');
  let lastChance = 0;
  let firedByClockAt = -Infinity;

  const chosen = () =>
    gun.mayFire() && draft?.path === path && draft.round === session.game.round ? draft.cells : [];

  function hint() {
    const cells = chosen();
    if (cells.length === 0) return undefined;
    return t(cells.length < shots ? 'volleyBegun' : 'volleyFull', { cells, count: shots - cells.length });
  }

  /** @param {string[]} cells */
  function choose(cells) {
    if (!gun.mayFire()) return;
    const dropped = chosen().filter((cell) => !cells.includes(cell));
    draft = { path, round: session.game.round, cells };
    rememberedInTab.set('volley', draft);
    const news = [dropped.length > 0 && t('takenBack', { cells: dropped }), hint()].filter(Boolean);
    if (news.length) announce(news.join(' '));
    click();
    gun.redraw();
  }

  const takeBack = () => choose(chosen().slice(0, -1));

  function fire() {
    const cells = chosen();
    if (cells.length > 0) gun.fire(cells);
  }

  function fireInTime() {
    firedByClockAt = performance.now();
    fire();
  }

  const label = html('span');
  const fireButton = button('primary fire-button', fire, icon('aim'), label);
  const backButton = iconButton('back', t('takeBack'), takeBack);
  const buttons = [backButton, fireButton];
  set(fireButton, { 'aria-keyshortcuts': 'F' });
  set(backButton, { 'aria-keyshortcuts': 'Backspace' });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const act = { f: fire, Backspace: takeBack, Delete: takeBack, Escape: () => choose([]) }[
      shortcutOf(event)
    ];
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
      point: gun.point,
      // One cell too many replaces the last, so that a finger that missed can simply try again.
      choose(cell) {
        if (performance.now() - firedByClockAt < REACTION_MS) return;
        const others = chosen().filter((each) => each !== cell);
        choose(chosen().includes(cell) ? others : [...others.slice(0, shots - 1), cell]);
      },
    },
    buttons,
    chosen,
    hint,
    draw() {
      const { table } = session.game;
      const count = chosen().length;
      for (const each of buttons) each.disabled = count === 0;
      fireButton.classList.toggle('loaded', count === shots);
      setText(label, `${t('fire')} ${count}/${shots}`);

      clearTimeout(lastChance);
      const left = msLeft(table, 'turnMsLeft');
      if (count > 0 && left < Infinity && !table?.stopped)
        lastChance = setTimeout(fireInTime, left - SEND_MARGIN_MS);
    },
  };
}
