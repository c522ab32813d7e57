// Where a storm stands: its waves, and the public scores in one line.

/** @import { Game } from './game.js' */
import { html, set, setText } from '../shared/dom.js';
import { flag } from '../shared/flags.js';
import { icon } from '../shared/icons.js';
import { battleship as t } from '../shared/words.js';
import { whenChanged } from './changes.js';
import { ranking, waveOf } from './game.js';

/** @param {Game} game */
function createWaveBar({ joined }) {
  const { waves = [] } = joined;
  const last = waves.at(-1)?.lastRound ?? 0;
  const pips = Array.from({ length: last }, () => html('i'));
  const groups = waves.map(({ firstRound = 1, lastRound, worth }) =>
    html('span', { class: 'wave' }, html('b', {}, `×${worth}`), ...pips.slice(firstRound - 1, lastRound)),
  );
  const [name, left] = [html('span', { class: 'wave-name' }), html('span')];
  const element = html('div', { class: 'waves', role: 'img' }, name, ...groups, left);
  return {
    element,
    draw: whenChanged((/** @type {number} */ round) => {
      const wave = waveOf(joined, round);
      pips.forEach((pip, index) => (pip.className = index + 1 < round ? 'past' : index < round ? 'now' : ''));
      groups.forEach((group, index) => group.classList.toggle('now', index + 1 === wave?.number));
      const rest =
        round === last ? t('lastRound') : t('roundsLeft', { count: Math.max(0, last - round + 1) });
      setText(name, t('wave', wave));
      setText(left, rest);
      set(element, { 'aria-label': `${t('wave', wave)}. ${t('waveRule', wave)} ${rest}` });
    }),
  };
}

/** A screen that has room for the roster beside the chart shows the race there instead. */
function createScoreStrip() {
  const element = html('ol', { class: 'score-strip', 'aria-label': t('publicScores') });
  /** @type {Map<number, {item: HTMLElement, label: Element, value: Element}>} */
  const chips = new Map();

  const draw = whenChanged(
    (/** @type {{ranks: ReturnType<typeof ranking>, own?: number, fog: unknown[]}} */ { ranks, own, fog }) =>
      ranks.forEach(({ seat, fleet, points, rank }, place) => {
        let chip = chips.get(seat);
        if (!chip) {
          const [label, value] = [html('span', { class: seat === own ? 'rank' : 'unseen' }), html('b')];
          const item = html(
            'li',
            { class: seat === own && 'own', title: fleet },
            label,
            flag(seat),
            value,
            icon('fog'),
          );
          chips.set(seat, (chip = { item, label, value }));
        }
        setText(chip.label, seat === own ? t('rank', { rank }) : fleet);
        chip.item.classList.toggle('fogged', Boolean(fog[seat - 1]));
        setText(chip.value, String(points));
        if (element.children[place] !== chip.item) element.insertBefore(chip.item, element.children[place]);
      }),
  );
  return {
    element,
    draw: (/** @type {Game} */ game) =>
      draw({
        ranks: ranking(game),
        own: game.joined.seat,
        fog: game.table?.seats?.map(({ inFog }) => inFog) ?? [],
      }),
  };
}

/** Draws both, and gives what they add to a view of the battle. That is nothing under other rules.
 * @param {Game} first
 * @returns {(game: Game) => {above?: Element[], wave?: number}}
 */
export function createScoreboard(first) {
  if (!first.joined.waves) return () => ({});
  const [bar, strip] = [createWaveBar(first), createScoreStrip()];
  return (game) => {
    bar.draw(game.round);
    strip.draw(game);
    return { above: [strip.element, bar.element], wave: waveOf(game.joined, game.round)?.number };
  };
}
