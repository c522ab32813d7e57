// How the tables stand, for a TV. A visit follows one game, so each table takes an onlooker's visit of its own.

/** @import { PlayerEvent } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { linkTo } from './seat-link.js';
import { openVisit } from './visit.js';

const MOST_FOLLOWED = 8;

/** @typedef {{scores: Map<string, number>, out: string[], newsAt: number, end: () => void}} Race `newsAt`: when a fleet last went out, or took the lead */

/** @type {(room: string, game: string, redraw: () => void) => Race} */
function followRace(room, game, redraw) {
  const onlooker = openVisit({ room }, undefined, true);
  const ended = new AbortController();
  ended.signal.addEventListener('abort', onlooker.end);
  /** @type {Race} */
  const race = { scores: new Map(), out: [], newsAt: 0, end: () => ended.abort() };
  let gist = '';

  /** @param {PlayerEvent} event */
  function note({ table, roundResolved }) {
    if (!table && !roundResolved) return;
    if (table) race.out = table.seats?.flatMap(({ fleet, out }) => (out ? fleet : [])) ?? [];
    for (const { fleet = '', points = 0 } of roundResolved?.publicScores ?? [])
      race.scores.set(fleet, points);
    const leader = [...race.scores].sort((one, other) => other[1] - one[1])[0]?.[0];
    const next = JSON.stringify([leader, race.out]);
    if (gist && gist !== next) race.newsAt = Date.now();
    gist = next;
    redraw();
  }

  const link = linkTo(onlooker, { game, page: { isSeat: false }, signal: ended.signal });
  link({ onStory: (_, events) => events.forEach(note), onEvent: note, onState() {} });
  return race;
}

/** @type {(visit: Visit, redraw: () => void) => {byGame: Map<string, Race>, follow: () => void, end: () => void}} */
export function createRaces(visit, redraw) {
  /** @type {Map<string, Race>} */
  const byGame = new Map();
  return {
    byGame,
    follow() {
      const { tables = [], code } = visit.room;
      const begun = tables.filter(({ phase }) => tables.length > 1 && phase !== 'PHASE_LOBBY');
      const wanted = begun.slice(0, MOST_FOLLOWED).map(({ game }) => game);
      for (const [game, race] of byGame) {
        if (wanted.includes(game)) continue;
        race.end();
        byGame.delete(game);
      }
      for (const game of wanted) if (!byGame.has(game)) byGame.set(game, followRace(code, game, redraw));
    },
    end: () => byGame.forEach((race) => race.end()),
  };
}
