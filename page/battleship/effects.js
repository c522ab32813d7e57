// What is seen and heard once, as an event happens. A refresh plays none of it again.

/** @import { PlayerEvent, RoundResolved } from '../messages.js' */
/** @import { Chart } from './chart.js' */
/** @import { Game } from './game.js' */
import { announce, toast } from '../shared/announcer.js';
import { html, svg } from '../shared/dom.js';
import { flag, fleetLabel, seatColour } from '../shared/flags.js';
import { icon } from '../shared/icons.js';
import { defeat, victory } from '../shared/sound.js';
import { battleship as t } from '../shared/words.js';
import { CELL, cellName, spotOf } from './cells.js';
import { at } from './draw-scene.js';
import { hasWon, titlesText } from './ending.js';
import { scoredShots, seatOf, who } from './game.js';
import { clearMoments, showLeader, showSunk, showWave, showWrecks } from './moments.js';
import { narrate, waveAfter } from './narration.js';
import { shipPicture } from './ships.js';
import * as sounds from './sounds.js';
import { showRoundTip } from './tips.js';
import { SONAR, middleOf, wordOf } from './weapons.js';

const EFFECT_MS = 1800;
/** Bots left to themselves play faster than anybody can watch. */
const MOST_EFFECTS = 60;
/** From the first fleet's volley to the last one's. */
const SALVO_SECONDS = 0.4;
const WRECK_MS = 6000;
const BUNTING = { flags: 40, ms: 4000 };
const SHAKE = [0, -5, 4, -3, 2, 0].map((pixels) => ({ translate: `${pixels}px` }));

export const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Adds elements for a while. They come and go together, which costs one layout each way.
 * @type {(layer: Element, ms: number, elements: Element[]) => void}
 */
function flash(layer, ms, elements) {
  if (elements.length === 0 || layer.childElementCount > MOST_EFFECTS) return;
  layer.append(...elements);
  setTimeout(() => elements.forEach((each) => each.remove()), ms);
}

/** @type {(kind: string, cell: string, ...content: import('../shared/dom.js').Child[]) => HTMLElement} */
function sprite(kind, cell, ...content) {
  const { x, y } = spotOf(cell);
  return html('i', { class: kind, '--x': x + 0.5, '--y': y + 0.5 }, ...content);
}

/** @type {(use: import('../messages.js').WeaponUse) => HTMLElement} */
const weaponSprite = ({ weapon, cells }) =>
  sprite(wordOf(weapon), middleOf(cells), weapon !== SONAR && icon(wordOf(weapon)));

/** @type {(chart: Chart, round: RoundResolved) => void} */
export function splash(chart, round) {
  if (stillness.matches) return;
  const own = scoredShots(round);
  flash(chart.effects, EFFECT_MS, [
    ...(round.weapons ?? []).map(weaponSprite),
    ...[...new Set(round.damage?.map(({ cell }) => cell))].map((cell) => sprite('blast', cell)),
    ...own.map(({ cell, points }) => sprite(points ? 'blast' : 'ripple', cell)),
    ...own.flatMap(({ cell, points }) => (points ? sprite('points', cell, `+${points}`) : [])),
  ]);
}

/** @type {(chart: Chart, delay: number) => unknown} */
const hoistFlags = ({ layers }, delay) =>
  stillness.matches || layers.flags.animate({ opacity: [0, 1] }, { duration: 300, delay, fill: 'backwards' });

/** @type {(chart: Chart, game: Game, round: RoundResolved) => void} */
function land(chart, game, round) {
  const { sinkings, damage, volley = [], weapons = [] } = round;
  const { seat, fleet } = game.joined;
  splash(chart, round);
  hoistFlags(chart, 0);
  showRoundTip(chart, round);
  // Nine shots sound as their best three.
  const outcomes = volley.map(({ outcome }) => outcome);
  (outcomes.length > 5 ? outcomes.sort().slice(0, 3) : outcomes).forEach(sounds.impact);
  if (weapons.some((each) => each.fleet === fleet && each.weapon === SONAR)) sounds.ping();
  if (game.newLeader?.seat === seat) toast(t('youLead'), 'good');
  if (sinkings) sounds.sinking();
  if (!damage) return;
  if (damage.some(({ sunk }) => sunk)) sounds.loss();
  else sounds.damage();
  if (!stillness.matches) chart.element.animate(SHAKE, { duration: 300, delay: 150 });
}

/** Each wreck comes up where it lay, beside the names of those who sank it.
 * @type {(chart: Chart, game: Game, round: RoundResolved) => void}
 */
function raiseWrecks(chart, game, { wrecks = [] }) {
  const hulls = wrecks.map(({ fleet = '', ship = '', cells = [] }) => {
    const [from, to] = [spotOf(cells[0]), spotOf(cells[cells.length - 1])];
    const looks = { class: 'rising tinted', '--x': from.x, '--y': from.y, '--across': to.x - from.x + 1 };
    return html(
      'i',
      { ...looks, '--tint': seatColour(seatOf(game, fleet)) },
      shipPicture(ship, cells.length, to.y > from.y),
    );
  });
  /** @type {import('./cells.js').Spot[]} */
  const taken = [];
  const names = wrecks.map(({ cells = [], sunkBy = [] }) => {
    const [first, last] = [spotOf(cells[0]), spotOf(cells[cells.length - 1])];
    // Beside the wreck, towards the middle of the chart, and clear of the other names.
    const step = first.y < game.side / 2 ? 1 : -1;
    const spot = { x: (first.x + last.x) >> 1, y: (step > 0 ? last.y : first.y) + step };
    while (taken.some(({ x, y }) => y === spot.y && Math.abs(x - spot.x) < game.side / 3)) spot.y += step;
    taken.push(spot);
    return sprite(
      'sunk-by',
      cellName(spot),
      icon('aim'),
      ...sunkBy.map((fleet) => fleetLabel(who(game, fleet))),
    );
  });
  chart.effects.replaceChildren();
  flash(chart.effects, WRECK_MS, [...hulls, ...names]);
}

/** A spectator knows no outcome, and sees every shell fly in from its fleet's side of the chart.
 * @type {(chart: Chart, game: Game, round: RoundResolved) => void}
 */
function landInPublic(chart, game, round) {
  const { shots = [], sunkShips, sunkFleets, weapons = [] } = round;
  clearMoments(chart);
  const shells = shots.map(({ fleet, cell }) => {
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
    return at(cell, shell);
  });
  if (!stillness.matches) flash(chart.layers.shells, EFFECT_MS, shells);
  raiseWrecks(chart, game, round);
  splash(chart, round);
  hoistFlags(chart, 750);
  if (weapons.some(({ weapon }) => weapon === SONAR)) sounds.ping();
  if (game.newLeader) {
    showLeader(chart, game.newLeader);
    announce(`${game.newLeader.fleet} ${t('takesLead')}`);
    sounds.lead();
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
  const toasted = lines.filter(({ kind }) => kind === 'sinking' || kind === 'loss' || kind === 'news');
  // No more than two are ever in sight.
  for (const { kind, text } of toasted.slice(-2))
    toast(text, kind === 'sinking' ? 'good' : kind === 'loss' ? 'bad' : 'plain');
  if (event.started) sounds.bell();
  if (event.roundOpened) announce(t('yourShot', event.roundOpened));
  if (event.roundResolved && seat) land(chart, game, event.roundResolved);
  if (event.roundResolved && !seat) landInPublic(chart, game, event.roundResolved);
  const wave = event.roundResolved && waveAfter(game.joined, event.roundResolved.round);
  if (wave) {
    showWave(chart, wave);
    sounds.thunder();
  }
  if (event.eliminated && !event.eliminated.forfeit) {
    showSunk(chart, game);
    if (game.ghost) sounds.haunt();
  }
  if (event.gameOver) {
    announce(titlesText(event.gameOver));
    if (seat) (hasWon(event.gameOver, seat) ? celebrate : defeat)();
  }
}
