// Sending shots, and the tools under the chart while the game is on.

/** @import { PlayerEvent } from '../messages.js' */
/** @import { Gun } from './aim.js' */
/** @import { Chart } from './chart.js' */
/** @import { Game } from './game.js' */
/** @import { Session } from './stage.js' */
import { announce } from '../shared/announcer.js';
import { html, set, setHidden, setText, showList } from '../shared/dom.js';
import { iconButton } from '../shared/icons.js';
import { rememberedInTab } from '../shared/storage.js';
import { battleship as t } from '../shared/words.js';
import { cellName } from './cells.js';
import { at, drawScene } from './draw-scene.js';
import { createRivalChoice } from './follow-rival.js';
import { battleScene, rivalScene } from './game-scenes.js';
import { secretPoints, stillFires } from './game.js';
import { reticle } from './marks.js';
import { createSingleAim } from './single-aim.js';
import { cannon } from './sounds.js';
import { createVolleyAim } from './volley-aim.js';
import { actionOf, endsOf, weaponName } from './weapons.js';

/** A button that stays pressed, also across a refresh.
 * @type {(name: 'eye' | 'heat' | 'flag', label: string, changed: () => void) => {element: HTMLElement, on: boolean}}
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
  /** @type {string | undefined} */
  let pointedAt;
  /** @type {number[]} */
  let heat = [];
  let heatRound = 0;

  /** What the node does not have yet. */
  function unconfirmed() {
    const order = session.unconfirmed().find((command) => command.fireIn)?.fireIn.cell;
    return order ? actionOf(session.game.joined, order) : undefined;
  }
  const mayFire = () =>
    Boolean(session.game.table?.mayAct) &&
    !session.link.stopped &&
    session.game.picks.cells.length === 0 &&
    !unconfirmed();

  /** @type {Gun} */
  const gun = {
    mayFire,
    redraw,
    point(cell) {
      pointedAt = cell;
      showList(chart.layers.aim, cell && mayFire() ? [cell] : [], (each) => at(each, reticle()));
    },
    fire(order) {
      const { round } = session.game;
      session.send(
        { fireIn: { round, cell: order } },
        (game) => game.round === round && game.picks.cells.length === 0 && stillFires(game) && !game.over,
      );
      cannon();
    },
  };
  const hasVolleys = Boolean(session.game.joined.shots ?? session.game.joined.waves);
  const aim = hasVolleys ? createVolleyAim(gun, session, chart) : createSingleAim(gun, session);

  const score = html('span', { class: 'score-value' });
  const secret = html('span', { class: 'secret' });
  const hidden = toggle('eye', t('hideFleet'), redraw);
  const heated = toggle('heat', t('heatMap'), redraw);
  const dots = toggle('flag', t('whoFired'), redraw);
  const rival = createRivalChoice(redraw);
  const tools = html(
    'div',
    { class: 'tools' },
    html('p', { class: 'score' }, html('small', {}, t('score')), score, secret),
    hidden.element,
    dots.element,
    heated.element,
    ...aim.buttons,
    rival.element,
  );

  return {
    tools,
    rack: aim.rack,
    input: aim.input,
    mayFire,
    /** Fire is ready to be pressed. */
    isAiming: () => mayFire() && Boolean(aim.hint()),
    hint() {
      const { cells, weapon } = unconfirmed() ?? {};
      if (weapon) return t('sendingWeapon', { weapon: weaponName(weapon) });
      if (cells) return t(cells.length > 1 ? 'sendingVolley' : 'sendingShot', { cells });
      return mayFire() && aim.hint();
    },
    /** @param {PlayerEvent} event */
    hear({ joined, fired, heatMap }) {
      const { cells, weapon } = session.game.picks;
      if (fired && weapon) announce(t('logOwnWeapon', { weapon: weaponName(weapon), ...endsOf(cells) }));
      else if (fired && hasVolleys) announce(t('volleyFired', { cells }));
      if (joined) heatRound = 0;
      if (heatMap) heat = heatMap.cells;
    },
    draw() {
      const { game, send } = session;
      const heatOffered = againstBots(game) && stillFires(game);
      const showHeat = heatOffered && heated.on;
      if (showHeat && mayFire() && heatRound !== game.round) {
        heatRound = game.round;
        send({ heatMap: true });
      }
      rival.draw(game, !stillFires(game));
      const ownScene = () => ({
        ...battleScene(game, unconfirmed(), aim.chosen()),
        ...(hidden.on && { ships: [], fires: [] }),
        dots: dots.on,
        heat: showHeat ? heatShares(heat, game.side) : [],
      });
      drawScene(chart, rival.chosen() ? rivalScene(game, rival.chosen()) : ownScene());
      gun.point(pointedAt);
      aim.draw();
      showList(score, [game.score], (points) => html('b', {}, String(points)));
      const unknown =
        game.joined.waves && secretPoints({ fleet: game.joined.fleet, score: game.score }, game.publicScores);
      setText(secret, unknown ? t('secretPart', { count: unknown }) : '');
      setHidden(dots.element, !stillFires(game));
      setHidden(heated.element, !heatOffered);
    },
  };
}
