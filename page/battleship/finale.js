// The big screen's last act: the race for points or a storm's secret points, then the titles, then the awards.

/** @import { GameOver, Replay } from '../messages.js' */
/** @import { Session } from './stage.js' */
import { button, html, setText } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';
import { awardCards } from './awards.js';
import { celebrate } from './effects.js';
import { titleCards } from './ending.js';
import { ranking } from './game.js';
import { createRace } from './race.js';
import * as sounds from './sounds.js';

const MS = {
  start: 1200,
  race: 10_000,
  slowestRound: 700,
  secret: 1300,
  title: 2200,
  award: 1800,
  bow: 6000,
};

/**
 * @param {Session} session
 * @param {GameOver} over
 * @param {Promise<Replay | undefined>} audited without it, there is no finale
 * @param {() => void} onEnd
 */
export function playFinale({ game, venue }, over, audited, onEnd) {
  const race = createRace(over, game.joined.party);
  const counter = html('p');
  const titles = html('div', { class: 'titles' });
  const awards = html('ul', { class: 'awards' });
  const element = html(
    'section',
    { class: 'finale', 'aria-label': t('race') },
    html('header', {}, html('h2', {}, t('race')), counter, button('quiet', end, t('skipFinale'))),
    race.element,
    html('div', { class: 'honours' }, titles, awards),
  );
  const scores = new Map(game.publicScores.map(({ fleet, points = 0 }) => [fleet, points]));
  const drawScores = () => race.draw(over.rounds ?? 0, ({ fleet }) => scores.get(fleet) ?? 0);
  if (game.joined.waves) drawScores();
  let timer = 0;
  let ended = false;
  venue.signal?.addEventListener('abort', end);

  function end() {
    ended = true;
    clearTimeout(timer);
    onEnd();
  }

  /** @param {Replay} replay */
  function* rerun({ rounds = [] }) {
    for (const { round, seats } of rounds) {
      const leader = race.leader();
      race.draw(round, ({ seat }) => seats[seat - 1]?.score ?? 0);
      setText(counter, t('roundOf', { round, rounds: rounds.length }));
      sounds.stride(round / rounds.length, race.leader() !== leader);
      yield Math.min(MS.slowestRound, MS.race / rounds.length);
    }
  }

  /** The race has been seen live. From its last place up, each fleet now gets what was secret. */
  function* reveal() {
    const order = ranking(game).reverse();
    for (const [index, { seat, fleet, points }] of order.entries()) {
      const leader = race.leader();
      const score = over.standings?.find((each) => each.seat === seat)?.score ?? 0;
      scores.set(fleet, score);
      drawScores();
      race.showGain(seat, score - points);
      setText(counter, t('secretOf', { fleet }));
      sounds.stride(index / order.length, race.leader() !== leader);
      yield MS.secret;
    }
    setText(counter, '');
  }

  /** Draws each step, and yields how long it stays.
   * @param {Replay} replay
   */
  function* steps(replay) {
    yield MS.start;
    yield* game.joined.waves ? reveal() : rerun(replay);
    yield MS.start;
    const [survivor, topScorer] = titleCards(over).children;
    titles.append(survivor);
    sounds.bell();
    yield MS.title;
    titles.append(topScorer);
    celebrate();
    yield MS.title;
    for (const card of awardCards(replay)) {
      awards.append(card);
      sounds.award();
      yield MS.award;
    }
    yield MS.bow;
  }

  /** @param {Generator<number>} rest */
  function advance(rest) {
    const { done, value } = rest.next();
    if (done) end();
    else timer = setTimeout(() => advance(rest), value);
  }

  audited.then((replay) => (replay && !ended ? advance(steps(replay)) : end()));
  return element;
}
