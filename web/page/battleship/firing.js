// Picking a cell, and the tools under the chart while the game is on.

/** @import { PlayerEvent, Send } from '../events.js' */
/** @import { Chart, Input } from './chart.js' */
/** @import { Game } from './game.js' */
import { announce } from '../shared/announcer.js';
import { button, html, set, setText, showList } from '../shared/dom.js';
import { icon, iconButton } from '../shared/icons.js';
import { click } from '../shared/sound.js';
import { rememberedInTab } from '../shared/storage.js';
import { battleship as t } from '../shared/words.js';
import { cellName } from './cells.js';
import { reticle } from './marks.js';
import { at, drawScene } from './scene.js';
import { battleScene } from './scenes.js';
import { cannon } from './sounds.js';

/** A button that stays pressed, also across a refresh.
 * @type {(name: 'eye' | 'heat', label: string, changed: () => void) => {element: HTMLElement, on: boolean}}
 */
function toggle(name, label, changed) {
  const element = iconButton(name, label, () => {
    state.on = !state.on;
    rememberedInTab.set(name, state.on);
    set(element, { 'aria-pressed': state.on });
    changed();
  });
  const state = { element, on: Boolean(rememberedInTab.get(name)) };
  set(element, { 'aria-pressed': state.on });
  return state;
}

/** @param {Game} game */
const againstBots = ({ table, joined }) =>
  Boolean(table?.seats?.every(({ seat, bot }) => bot || seat === joined.seat));

/** @type {(cells: number[], side: number) => {cell: string, share: number}[]} */
function heatShares(cells, side) {
  const hottest = Math.max(...cells) || 1;
  return cells.map((value, index) => ({
    cell: cellName({ x: index % side, y: Math.floor(index / side) }),
    share: Number((value / hottest).toFixed(2)),
  }));
}

/**
 * @param {() => Game} present
 * @param {Chart} chart
 * @param {Send} send
 * @param {() => void} redraw
 */
export function createFiring(present, chart, send, redraw) {
  /** Tapped once: a shot is final, so a finger must tap twice.
   * @type {string | undefined}
   */
  let aimed;
  /** @type {string | undefined} */
  let pointed;
  /** On its way to the node.
   * @type {string | undefined}
   */
  let sent;
  /** @type {number[]} */
  let heat = [];
  let heatRound = 0;

  const mayFire = () => present().mayFire && !sent;

  function fire(cell = aimed) {
    if (!cell || !mayFire()) return;
    [sent, aimed, pointed] = [cell, undefined, undefined];
    send({ fireIn: { round: present().round, cell } });
    cannon();
    redraw();
  }

  function drawAim() {
    const cell = aimed ?? pointed;
    showList(chart.layers.aim, cell && mayFire() ? [cell] : [], (each) => at(each, reticle()));
  }

  /** @type {Input} */
  const input = {
    point(cell) {
      pointed = cell;
      drawAim();
    },
    choose(cell, byTouch) {
      if (!mayFire()) return;
      if (!byTouch || cell === aimed) return fire(cell);
      aimed = cell;
      announce(t('tapAgain', { cell }));
      click();
      redraw();
    },
  };

  const score = html('span', { class: 'score-value' });
  const hidden = toggle('eye', t('hideFleet'), redraw);
  const heated = toggle('heat', t('heatMap'), redraw);
  const fireLabel = html('span');
  const fireButton = button('primary fire-button', () => fire(), icon('aim'), fireLabel);
  const tools = html(
    'div',
    { class: 'tools' },
    html('p', { class: 'score' }, html('small', {}, t('score')), score),
    hidden.element,
    heated.element,
    fireButton,
  );

  return {
    tools,
    input,
    hint: () => aimed && mayFire() && t('tapAgain', { cell: aimed }),
    /** @param {PlayerEvent} event */
    hear({ fired, refused, roundResolved, joined, heatMap }) {
      if (fired || refused || roundResolved || joined) sent = undefined;
      if (joined) heatRound = 0;
      if (heatMap) heat = heatMap.cells;
    },
    draw() {
      const game = present();
      const heatOffered = againstBots(game) && !game.out;
      const showHeat = heatOffered && heated.on;
      if (showHeat && game.mayFire && heatRound !== game.round) {
        heatRound = game.round;
        send({ heatMap: true });
      }
      drawScene(chart, {
        ...battleScene(game, game.pick ?? sent),
        ...(hidden.on && { ships: [], fires: [] }),
        heat: showHeat ? heatShares(heat, game.side) : [],
      });
      drawAim();
      showList(score, [game.score], (points) => html('b', {}, String(points)));
      setText(fireLabel, `${t('fire')} ${aimed ?? ''}`.trim());
      fireButton.disabled = !aimed || !mayFire();
      heated.element.hidden = !heatOffered;
    },
  };
}
