// Picking a cell, and the tools under the chart while the game is on.

/** @import { PlayerEvent } from '../events.js' */
/** @import { Chart, Input } from './chart.js' */
/** @import { Game } from './game.js' */
/** @import { Session } from './stage.js' */
import { announce } from '../shared/announcer.js';
import { button, html, set, setText, showList } from '../shared/dom.js';
import { icon, iconButton } from '../shared/icons.js';
import { click } from '../shared/sound.js';
import { rememberedInTab } from '../shared/storage.js';
import { battleship as t } from '../shared/words.js';
import { cellName } from './cells.js';
import { at, drawScene } from './draw-scene.js';
import { battleScene } from './game-scenes.js';
import { reticle } from './marks.js';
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
 * @param {Session} session
 * @param {Chart} chart
 * @param {() => void} redraw
 */
export function createFiring(session, chart, redraw) {
  /** Where the reticle is. A shot is final, so a tap or Enter fires only there, and each shot uses it up.
   * @type {{cell: string, prompt?: string} | undefined}
   */
  let aim;
  /** @type {number[]} */
  let heat = [];
  let heatRound = 0;

  /** @returns {string | undefined} the cell of a shot that the node does not have yet */
  const unconfirmed = () => session.unconfirmed().find((command) => command.fireIn)?.fireIn.cell;
  const mayFire = () => Boolean(session.game.table?.mayAct) && !session.game.pick && !unconfirmed();

  function fire(cell = aim?.cell) {
    if (!cell || !mayFire()) return;
    const { round } = session.game;
    aim = undefined;
    session.send(
      { fireIn: { round, cell } },
      (game) => game.round === round && !game.pick && !game.out && !game.over,
    );
    cannon();
  }

  function drawAim() {
    showList(chart.layers.aim, aim && mayFire() ? [aim.cell] : [], (cell) => at(cell, reticle()));
  }

  /** @type {Input} */
  const input = {
    point(cell) {
      if (aim?.prompt) redraw();
      aim = cell ? { cell } : undefined;
      drawAim();
    },
    choose(cell, by) {
      if (!mayFire()) return;
      if (by === 'mouse' || cell === aim?.cell) return fire(cell);
      const prompt = t(by === 'touch' ? 'tapAgain' : 'enterAgain', { cell });
      aim = { cell, prompt };
      announce(prompt);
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
    mayFire,
    hint() {
      const cell = unconfirmed();
      return cell ? t('sendingShot', { cell }) : mayFire() && aim?.prompt;
    },
    /** @param {PlayerEvent} event */
    hear({ joined, heatMap }) {
      if (joined) heatRound = 0;
      if (heatMap) heat = heatMap.cells;
    },
    draw() {
      const { game, send } = session;
      const heatOffered = againstBots(game) && !game.out;
      const showHeat = heatOffered && heated.on;
      if (showHeat && mayFire() && heatRound !== game.round) {
        heatRound = game.round;
        send({ heatMap: true });
      }
      drawScene(chart, {
        ...battleScene(game, game.pick ?? unconfirmed()),
        unconfirmed: Boolean(unconfirmed()),
        ...(hidden.on && { ships: [], fires: [] }),
        heat: showHeat ? heatShares(heat, game.side) : [],
      });
      drawAim();
      showList(score, [game.score], (points) => html('b', {}, String(points)));
      const aimed = aim?.prompt && aim.cell;
      setText(fireLabel, `${t('fire')} ${aimed ?? ''}`.trim());
      fireButton.disabled = !aimed || !mayFire();
      heated.element.hidden = !heatOffered;
    },
  };
}
