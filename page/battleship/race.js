// The race for points: one bar for each fleet, which overtake one another.

/** @import { GameOver } from '../messages.js' */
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
      const [points, gain] = [html('b'), html('em')];
      const row = html(
        'li',
        { '--tint': seatColour(standing.seat) },
        fleetLabel({ seat: standing.seat, fleet: standing.fleet }),
        html(
          'span',
          { class: 'track' },
          html('i'),
          points,
          gain,
          party && !standing.forfeit && icon('ghost'),
        ),
      );
      return { ...standing, row, points, gain, score: 0 };
    });
  const element = html(
    'ol',
    { class: 'race', '--runners': runners.length },
    ...runners.map(({ row }) => row),
  );

  /** @type {(round: number, scoreOf: (runner: {seat: number, fleet: string}) => number) => void} */
  function draw(round, scoreOf) {
    for (const runner of runners) runner.score = scoreOf(runner);
    // The sort is stable, so a tie changes no places.
    runners.sort((one, other) => other.score - one.score);
    runners.forEach(({ row, points, score, outInRound = Infinity }, place) => {
      set(row, { '--place': place, '--share': score / best, class: outInRound <= round && 'out' });
      setText(points, String(score));
    });
  }
  draw(0, () => 0);

  /** @type {(seat: number, points: number) => void} beside its bar, for good */
  function showGain(seat, points) {
    for (const { gain } of runners.filter((each) => each.seat === seat))
      setText(gain, `${points < 0 ? '' : '+'}${points}`);
  }

  return { element, draw, showGain, leader: () => runners[0]?.seat };
}
