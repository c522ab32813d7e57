// The race for points: one bar for each fleet, which overtake one another round by round.

/** @import { GameOver, RoundResolved } from '../messages.js' */
import { html, set, setText } from '../shared/dom.js';
import { fleetLabel, seatColour } from '../shared/flags.js';
import { icon } from '../shared/icons.js';

/**
 * @param {GameOver} over
 * @param {boolean | undefined} party those who are sunk race on as ghosts
 */
export function createRace({ standings = [] }, party) {
  const best = Math.max(1, ...standings.map(({ score = 0 }) => score));
  const runners = [...standings]
    .sort((one, other) => one.seat - other.seat)
    .map((standing) => {
      const points = html('b');
      const row = html(
        'li',
        { '--tint': seatColour(standing.seat) },
        fleetLabel({ seat: standing.seat, fleet: standing.fleet }),
        html('span', { class: 'track' }, html('i'), points, party && !standing.forfeit && icon('ghost')),
      );
      return { ...standing, row, points, score: 0 };
    });
  const element = html(
    'ol',
    { class: 'race', '--runners': runners.length },
    ...runners.map(({ row }) => row),
  );

  /** @param {{round: number, seats: RoundResolved[]}} landed */
  function draw({ round, seats }) {
    for (const runner of runners) runner.score = seats[runner.seat - 1]?.score ?? 0;
    // The sort is stable, so a tie changes no places.
    runners.sort((one, other) => other.score - one.score);
    runners.forEach(({ row, points, score, outInRound = Infinity }, place) => {
      set(row, { '--place': place, '--share': score / best, class: outInRound <= round && 'out' });
      setText(points, String(score));
    });
  }
  draw({ round: 0, seats: [] });

  return { element, draw, leader: () => runners[0]?.seat };
}
