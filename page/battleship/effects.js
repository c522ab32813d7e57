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
import { scoredShots, seatOf, waveOf, who } from './game.js';
import { clearMoments, showLeader, showSunk, showWave, showWrecks } from './moments.js';
import { lateRounds, narrate, narrateLate, wasMissed } from './narration.js';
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
/** It holds still at first. With a delay instead, and as `translate`, it had the page draw a dozen frames more. */
const SHAKE = [0, 0, 0, -5, 4, -3, 2, 0].map((pixels) => ({ transform: `translateX(${pixels}px)` }));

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
    ...(round.contacts ?? []).map((cell) => sprite('ripple', cell)),
    ...own.map(({ cell, points }) => sprite(points ? 'blast' : 'ripple', cell)),
    ...own.flatMap(({ cell, points }) => (points ? sprite('points', cell, `+${points}`) : [])),
  ]);
}

/** @type {(chart: Chart, delay: number) => unknown} */
const hoistFlags = ({ layers }, delay) =>
  stillness.matches || layers.flags.animate({ opacity: [0, 1] }, { duration: 300, delay, fill: 'backwards' });

/** @type {(chart: Chart, game: Game, round: RoundResolved) => void} */
function land(chart, game, round) {
  const { sinkings, damage, contacts, volley = [], weapons = [] } = round;
  const { seat, fleet } = game.joined;
  showRoundTip(chart, round);
  // Nine shots sound as their best three.
  const outcomes = volley.map(({ outcome }) => outcome);
  (outcomes.length > 5 ? outcomes.sort().slice(0, 3) : outcomes).forEach(sounds.impact);
  if (contacts || weapons.some((each) => each.fleet === fleet && each.weapon === SONAR)) sounds.ping();
  if (game.newLeader?.seat === seat) toast(t('youLead'), 'good');
  if (sinkings) sounds.sinking();
  if (!damage) return;
  if (damage.some(({ sunk }) => sunk)) sounds.loss();
  else sounds.damage();
  if (!stillness.matches) chart.element.animate(SHAKE, 420);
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

/** The wave that begins after a round, unless the game ends there.
 * @type {(game: Game, round: RoundResolved) => ReturnType<typeof waveOf>}
 */
function waveAfter({ joined, table }, { round, sunkFleets = [] }) {
  const wave = waveOf(joined, round + 1);
  const afloat = table?.seats?.filter(({ fleet, out }) => !out && !sunkFleets.includes(fleet)) ?? [];
  return wave?.firstRound === round + 1 && afloat.length > 1 ? wave : undefined;
}

/** All that comes out of a fog lands at once.
 * @type {(chart: Chart, game: Game, rounds: RoundResolved[]) => void}
 */
function landLate(chart, game, rounds) {
  const parts = /** @type {const} */ ([
    'volley',
    'sinkings',
    'contacts',
    'wrecks',
    'sunkShips',
    'sunkFleets',
  ]);
  const lists = parts.map((part) => [
    part,
    rounds.flatMap((round) => /** @type {unknown[]} */ (round[part] ?? [])),
  ]);
  const all = Object.fromEntries(lists.filter(([, list]) => list.length));
  if (game.joined.seat) land(chart, game, all);
  else if (all.wrecks) landInPublic(chart, game, all);
  for (const round of rounds) splash(chart, round);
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
  const [round, late] = [event.roundResolved, lateRounds(event)];
  // Whoever comes out of a fog goes straight to the present.
  if (round && wasMissed(round, game.joined)) return;
  const lines = [...narrate(event, game.joined), ...late.flatMap((each) => narrateLate(each, game.joined))];
  const { seat } = game.joined;
  if (lines.length) announce(lines.map(({ text }) => text).join(' '));
  const toasted = lines.filter(({ kind }) => kind === 'sinking' || kind === 'loss' || kind === 'news');
  // No more than two are ever in sight.
  for (const { kind, text } of toasted.slice(-2))
    toast(text, kind === 'sinking' ? 'good' : kind === 'loss' ? 'bad' : 'plain');
  if (event.started) sounds.bell();
  if (event.roundOpened) announce(t('yourShot', event.roundOpened));
  if (round) {
    (seat ? land : landInPublic)(chart, game, round);
    splash(chart, round);
    hoistFlags(chart, seat ? 0 : 750);
  }
  if (late.length) landLate(chart, game, late);
  const wave = round && waveAfter(game, round);
  if (wave) {
    showWave(chart, wave);
    announce(`${t('wave', wave)}. ${t('waveRule', wave)}`);
    sounds.thunder();
  }
  if (event.eliminated && !event.eliminated.forfeit) {
    showSunk(chart, game);
    if (game.ghost) sounds.haunt();
  }
  if (event.gameOver) {
    announce(titlesText(event.gameOver));
    if (seat) (hasWon(event.gameOver, game.joined) ? celebrate : defeat)();
  }
}
