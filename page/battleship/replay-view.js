// A finished game, round by round, with every fleet in sight.

/** @import { Replay, RoundResolved } from '../messages.js' */
/** @import { Scene } from './draw-scene.js' */
/** @import { Who } from './game.js' */
import { html, panel, scrollingList, showList } from '../shared/dom.js';
import { fleetLabel } from '../shared/flags.js';
import { createScrubber } from '../shared/scrubber.js';
import { battleship as t } from '../shared/words.js';
import { awardsPanel } from './awards.js';
import { drawScene } from './draw-scene.js';
import { splash } from './effects.js';
import { createStandings, titleCards } from './ending.js';
import { openedFleets, salvoScene } from './game-scenes.js';
import { waveOf } from './game.js';
import { logLine } from './logbook.js';
import { narrate } from './narration.js';
import { mountStage } from './stage.js';

/**
 * One seat's part in one round. In a game of the arena, `printed` is what its program wrote on stderr.
 * @typedef {RoundResolved & {seat: number, fleet: string, printed: string[]}} Turn
 */

/** @type {(replay: Replay) => Turn[][]} by position: nothing has happened at 0 */
function turnsOf({ rounds = [], gameOver, printed = [] }) {
  const seats = [...(gameOver.standings ?? [])].sort((one, other) => one.seat - other.seat);
  const start = { round: 0, seats: seats.map(() => ({ round: 0 })) };
  return [start, ...rounds].map((round, position) => {
    // The last round also has what was printed after it.
    const outputs = printed.filter((output) => Math.min(output.round ?? 0, rounds.length) === position);
    return round.seats.map((turn, index) => {
      const { seat, fleet } = seats[index];
      const lines = outputs.flatMap((output) => (output.fleet === fleet ? output.lines : []));
      return { ...turn, seat, fleet, printed: lines };
    });
  });
}

/** @param {Turn} turn */
const shotsOf = (turn) =>
  (turn.volley ?? []).map(({ cell, outcome }) => ({ cell, outcome, seat: turn.seat, fleet: turn.fleet }));

/** @param {{outcome: string}} shot */
const isHit = ({ outcome }) => outcome === 'OUTCOME_HIT';

/** @type {(replay: Replay, rounds: Turn[][], only: number) => Scene} after the last of `rounds` */
function sceneAfter({ gameOver }, rounds, only) {
  const past = rounds.flat();
  const damage = past.flatMap(({ seat, damage = [] }) =>
    !only || seat === only ? damage.map((each) => ({ ...each, seat })) : [],
  );
  const sunk = new Set(damage.filter((each) => each.sunk).map(({ seat, ship }) => `${seat} ${ship}`));
  const turns = rounds[rounds.length - 1];
  const latest = turns.flatMap(shotsOf);
  const contacts = turns.flatMap(({ contacts = [] }) =>
    contacts.map((cell) => ({ cell, outcome: 'CONTACT' })),
  );
  const seatOf = (/** @type {string} */ fleet) => turns.find((turn) => turn.fleet === fleet)?.seat ?? 0;
  /** @type {Map<string, Who[]>} */
  const shots = new Map();
  for (const { cell, seat, fleet } of past.flatMap(shotsOf)) {
    const before = shots.get(cell) ?? [];
    if (!before.some((each) => each.seat === seat)) shots.set(cell, [...before, { seat, fleet }]);
  }
  return {
    ships: openedFleets(gameOver, only).map((each) => ({
      ...each,
      sunk: sunk.has(`${each.owner?.seat} ${each.ship}`),
    })),
    fires: damage.filter(({ seat, ship }) => !sunk.has(`${seat} ${ship}`)).map(({ cell }) => cell),
    shots,
    // Where shots meet, a hit is drawn on top.
    pegs: [...contacts, ...latest].sort((one, other) => Number(isHit(one)) - Number(isHit(other))),
    ...salvoScene({ shots: latest, weapons: turns[0]?.weapons }, seatOf),
  };
}

/** @param {Turn} turn */
function turnEntry(turn) {
  const lines = narrate({ roundResolved: { ...turn, inFog: [] } }, { fleet: turn.fleet }).filter(({ kind }) =>
    ['weapon', 'shot', 'sinking'].includes(kind),
  );
  return html(
    'li',
    {},
    html('p', { class: 'turn' }, fleetLabel(turn), html('b', {}, String(turn.score ?? 0))),
    ...lines.map(logLine),
    turn.inFog?.includes(turn.fleet) &&
      logLine({ kind: 'fog', outcome: 'FOG', text: t('neverAnswered', { fleet: turn.fleet }) }),
    turn.printed.length > 0 && html('samp', { class: 'printed' }, turn.printed.join('\n')),
  );
}

/** @param {Replay} replay */
export function showReplay(replay) {
  const { chart, show } = mountStage(replay.joined.side ?? 0);
  const turns = turnsOf(replay);
  const last = turns.length - 1;
  const standings = createStandings(replay.gameOver, undefined, draw);
  const list = scrollingList('logbook turns', t('log'));
  const tools = html('div', { class: 'tools' });
  const layout = {
    phase: 'replay',
    left: [titleCards(replay.gameOver), standings.element],
    right: [panel('stretches', t('log'), list), ...awardsPanel(replay)],
    below: [tools],
  };
  let position = 0;

  function draw() {
    drawScene(chart, sceneAfter(replay, turns.slice(0, position + 1), standings.chosen()));
    showList(list, turns[position], turnEntry);
    const wave = waveOf(replay.joined, position);
    const detail = wave ? `${t('wave', wave)}. ${t('waveRule', wave)}` : t('rounds', { rounds: last });
    show({ ...layout, headline: t('replay'), detail });
  }

  const scrubber = createScrubber(
    last,
    (round) => t('roundOf', { round, rounds: last }),
    (round, stepped) => {
      position = round;
      draw();
      if (stepped)
        for (const turn of turns[round])
          splash(chart, {
            ...turn,
            damage: [],
            weapons: turn.weapons?.filter(({ fleet }) => fleet === turn.fleet),
          });
    },
  );
  tools.append(scrubber.element);
}
