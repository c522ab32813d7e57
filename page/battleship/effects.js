// What is seen and heard once, as an event happens. A refresh plays none of it again.

/** @import { PlayerEvent, RoundResolved } from '../messages.js' */
/** @import { Chart } from './chart.js' */
/** @import { Game } from './game.js' */
import { announce, toast } from '../shared/announcer.js';
import { html, svg } from '../shared/dom.js';
import { flag, seatColour } from '../shared/flags.js';
import { defeat, victory } from '../shared/sound.js';
import { battleship as t } from '../shared/words.js';
import { CELL, spotOf } from './cells.js';
import { at } from './draw-scene.js';
import { hasWon, titlesText } from './ending.js';
import { scoredShots, seatOf } from './game.js';
import { clearMoments, showSunk, showWrecks } from './moments.js';
import { narrate } from './narration.js';
import * as sounds from './sounds.js';

const EFFECT_MS = 1800;
/** Bots left to themselves play faster than anybody can watch. */
const MOST_EFFECTS = 60;
/** From the first fleet's volley to the last one's. */
const SALVO_SECONDS = 0.4;
const SPARKS = 10;
const BUNTING = { flags: 40, ms: 4000 };
const SHAKE = [0, -5, 4, -3, 2, 0].map((pixels) => ({ translate: `${pixels}px` }));

export const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** @type {(chart: Chart, cell: string, ...shapes: SVGElement[]) => void} */
function flash({ layers }, cell, ...shapes) {
  if (stillness.matches || layers.effects.childElementCount > MOST_EFFECTS) return;
  const effect = layers.effects.appendChild(at(cell, ...shapes));
  setTimeout(() => effect.remove(), EFFECT_MS);
}

const blast = () => [
  svg('circle', { class: 'blast', r: 34 }),
  ...Array.from({ length: SPARKS }, (_, index) =>
    svg(
      'g',
      { transform: `rotate(${(360 * index) / SPARKS})` },
      svg('path', { class: 'spark', d: `M0 0v${6 + (index % 3) * 4}` }),
    ),
  ),
];

/** @type {(chart: Chart, round: RoundResolved) => void} */
export function splash(chart, round) {
  const { shots = [], damage = [] } = round;
  for (const shot of shots) flash(chart, shot.cell, svg('circle', { class: 'ripple', r: 38 }));
  for (const hit of damage) flash(chart, hit.cell, ...blast());
  for (const { cell, points } of scoredShots(round)) {
    if (points) flash(chart, cell, ...blast(), svg('text', { class: 'points' }, `+${points}`));
  }
}

/** @type {(chart: Chart, round: RoundResolved) => void} */
function land(chart, round) {
  const { sinkings, damage } = round;
  splash(chart, round);
  round.volley?.forEach(({ outcome }, index) => sounds.impact(outcome, index));
  if (sinkings) sounds.sinking();
  if (!damage) return;
  if (damage.some(({ sunk }) => sunk)) sounds.loss();
  else sounds.damage();
  if (!stillness.matches) chart.element.animate(SHAKE, { duration: 300, delay: 150 });
}

/** A spectator knows no outcome, and sees every shell fly in from its fleet's side of the chart.
 * @type {(chart: Chart, game: Game, round: RoundResolved) => void}
 */
function landInPublic(chart, game, round) {
  const { shots = [], sunkShips, sunkFleets } = round;
  clearMoments(chart);
  for (const { fleet, cell } of shots) {
    const seat = seatOf(game, fleet);
    const share = (seat - 0.5) / game.fleets.length;
    const { x, y } = spotOf(cell);
    const from = { x: -(x + 1) * CELL, y: (share * game.side - y) * CELL };
    const arc = `M${from.x} ${from.y}Q${from.x / 2} ${from.y / 2 + from.x / 3} 0 0`;
    const shell = svg(
      'g',
      { '--tint': seatColour(seat), '--wait': `${share * SALVO_SECONDS}s` },
      svg('path', { class: 'tracer', d: arc, pathLength: 1 }),
      svg('g', {}, svg('circle', { class: 'spray', r: 26 }), svg('circle', { class: 'ripple', r: 48 })),
    );
    flash(chart, cell, shell);
  }
  sounds.salvo(new Set(shots.map(({ fleet }) => fleet)).size, SALVO_SECONDS);
  showWrecks(chart, game, round);
  if (sunkShips || sunkFleets) sounds.wreck(Boolean(sunkFleets));
}

export function celebrate() {
  victory();
  if (stillness.matches) return;
  const flags = Array.from({ length: BUNTING.flags }, (_, index) =>
    flag(index + 1, { '--across': index / BUNTING.flags, '--chance': Math.random() }),
  );
  const bunting = document.body.appendChild(html('div', { class: 'bunting' }, ...flags));
  setTimeout(() => bunting.remove(), BUNTING.ms);
}

/** @type {(chart: Chart, game: Game, event: PlayerEvent) => void} */
export function perform(chart, game, event) {
  const lines = narrate(event, game.joined);
  const { seat } = game.joined;
  if (lines.length) announce(lines.map(({ text }) => text).join(' '));
  for (const { kind, text } of lines) {
    if (kind === 'sinking') toast(text, 'good');
    if (kind === 'loss') toast(text, 'bad');
    if (kind === 'news') toast(text);
  }
  if (event.started) sounds.bell();
  if (event.roundOpened) announce(t('yourShot', event.roundOpened));
  if (event.roundResolved && seat) land(chart, event.roundResolved);
  if (event.roundResolved && !seat) landInPublic(chart, game, event.roundResolved);
  if (event.eliminated && !event.eliminated.forfeit) {
    showSunk(chart, game);
    if (game.ghost) sounds.haunt();
  }
  if (event.gameOver) {
    announce(titlesText(event.gameOver));
    if (seat) (hasWon(event.gameOver, seat) ? celebrate : defeat)();
  }
}
