// What is seen and heard once, as an event happens. A refresh plays none of it again.

/** @import { PlayerEvent, RoundResolved } from '../events.js' */
/** @import { Chart } from './chart.js' */
/** @import { Game } from './game.js' */
import { announce, toast } from '../shared/announcer.js';
import { html, svg } from '../shared/dom.js';
import { flag } from '../shared/flags.js';
import { defeat, victory } from '../shared/sound.js';
import { battleship as t } from '../shared/words.js';
import { at } from './draw-scene.js';
import { hasWon, titlesText } from './ending.js';
import { narrate } from './narration.js';
import * as sounds from './sounds.js';

const EFFECT_MS = 1300;
/** Bots left to themselves play faster than anybody can watch. */
const MOST_EFFECTS = 30;
const SPARKS = 10;
const BUNTING = { flags: 40, ms: 4000 };
const SHAKE = [0, -5, 4, -3, 2, 0].map((pixels) => ({ translate: `${pixels}px` }));

const stillness = matchMedia('(prefers-reduced-motion: reduce)');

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
export function splash(chart, { cell, outcome, points, shots = [], damage = [] }) {
  for (const shot of shots) flash(chart, shot.cell, svg('circle', { class: 'ripple', r: 38 }));
  for (const hit of damage) flash(chart, hit.cell, ...blast());
  if (cell && outcome === 'OUTCOME_HIT') {
    flash(chart, cell, ...blast(), svg('text', { class: 'points' }, `+${points}`));
  }
}

/** @type {(chart: Chart, round: RoundResolved) => void} */
function land(chart, round) {
  const { outcome, sinkings, damage } = round;
  splash(chart, round);
  if (outcome) sounds.IMPACTS[outcome]();
  if (sinkings) sounds.sinking();
  if (!damage) return;
  if (damage.some(({ sunk }) => sunk)) sounds.loss();
  else sounds.damage();
  if (!stillness.matches) chart.element.animate(SHAKE, { duration: 300, delay: 150 });
}

function celebrate() {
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
  const lines = narrate(event, game.joined.fleet);
  if (lines.length) announce(lines.map(({ text }) => text).join(' '));
  for (const { kind, text } of lines) {
    if (kind === 'sinking') toast(text, 'good');
    if (kind === 'loss') toast(text, 'bad');
    if (kind === 'news') toast(text);
  }
  if (event.started) sounds.bell();
  if (event.roundOpened) announce(t('yourShot', event.roundOpened));
  if (event.roundResolved) land(chart, event.roundResolved);
  if (event.gameOver) {
    announce(titlesText(event.gameOver));
    if (!game.joined.seat || hasWon(event.gameOver, game.joined.seat)) celebrate();
    else defeat();
  }
}
