// Both players: their hands, lives and clocks, with a line of text between them.

/** @import { CurukMove as Move, CurukPosition as Position, Joined, Rolled } from '../messages.js' */
import { html, set, setText, showList, svg } from '../shared/dom.js';
import { fleetLabel, seatColour } from '../shared/flags.js';
import { common, curuk as t } from '../shared/words.js';
import { fingers, handsOf } from './game.js';
import { drawHand } from './hand-drawing.js';
import { changeText, countName, sideName } from './phrases.js';
import { boardSettings, clockText, hasClock } from './settings.js';

const HEART = 'M12 21C4 15 2 11 2 8a5 5 0 0 1 10-1 5 5 0 0 1 10 1c0 3-2 7-10 13z';
const LOW_CLOCK_MS = 20_000;
const STRIKE_MS = 420;

/**
 * @typedef {{state: 'ready' | 'chosen' | 'target' | 'advised' | 'moved', text?: string}} Mark
 * @typedef {object} View
 * @property {Position} position
 * @property {Rolled} rolled
 * @property {number} plies how many moves led here
 * @property {Joined} joined its seat is drawn at the bottom
 * @property {{seat: number, bot?: boolean, offline?: boolean, away?: boolean}[]} [seats]
 * @property {Record<string, string>} [botLevels]
 * @property {string} [you]
 * @property {Position} [preview] drawn in place of the position
 * @property {Record<number, Mark>} [marks] by hand
 */

/** @type {(position: Position, fleet: string | undefined, move: Move, state: Mark['state']) => Record<number, Mark>} */
export const markMove = (position, fleet, move, state) =>
  Object.fromEntries(handsOf(position, fleet, move).map((hand) => [hand, { state }]));

/** @type {(seat: number, hands: HTMLElement[]) => Record<string, HTMLElement>} */
function createSide(seat, [left, right]) {
  const name = html('div', { class: 'name' });
  const lives = html('span', { class: 'lives', role: 'img' });
  const clock = html('span', { class: 'clock', role: 'timer' });
  const die = html('span', { class: 'die', 'aria-hidden': true });
  const element = html(
    'div',
    { class: `player seat-${seat}` },
    html('div', { class: 'plate' }, name, lives, clock),
    html('div', { class: 'hands' }, left, die, right),
  );
  return { element, name, lives, clock, die };
}

/** @param {{spent: boolean}} life */
const heart = ({ spent }) =>
  svg('svg', { viewBox: '0 0 24 24', class: spent && 'spent' }, svg('path', { d: HEART }));

/**
 * @param {HTMLElement} between
 * @param {{onPress(hand: number): void, onPoint(hand?: number): void}} [input]
 */
export function createBoard(between, input) {
  const hands = [0, 1, 2, 3].map((hand) =>
    html(
      'div',
      {
        class: `hand ${hand & 1 ? 'right' : 'left'}`,
        role: 'img',
        onclick: () => input?.onPress(hand),
        onpointermove: ({ pointerType }) => pointerType === 'mouse' && input?.onPoint(hand),
        onpointerleave: () => input?.onPoint(),
      },
      drawHand(),
      html('span', { class: 'count' }),
    ),
  );
  const sides = [createSide(1, hands), createSide(2, hands.slice(2))];
  const settings = html('p', { class: 'settings' });
  const element = html(
    'section',
    { class: 'board', 'aria-label': t('board') },
    settings,
    sides[0].element,
    between,
    sides[1].element,
  );

  /** @type {(view: View, index: number) => void} */
  function drawSide({ position, preview = position, rolled, plies, joined, seats = [], you }, index) {
    const side = sides[index];
    const { fleet, lives = 0 } = preview.players[index];
    const { bot, offline, away } = seats.find(({ seat }) => seat === index + 1) ?? {};
    set(side.element, { '--player': seatColour(index + 1) });
    side.element.classList.toggle('far', index + 1 !== (joined.seat ?? 1));
    side.element.classList.toggle('to-move', position.toMove === fleet);
    const absence = offline ? common('offline') : away && common('away');
    showList(side.name, [{ seat: index + 1, fleet, bot, absence, you: fleet === you }], (who) =>
      html('span', {}, fleetLabel(who), who.absence && html('span', { class: 'state offline' }, who.absence)),
    );
    const length = rolled.position.players[index].lives ?? 0;
    showList(
      side.lives,
      Array.from({ length }, (_, life) => ({ life, spent: life >= lives })),
      heart,
    );
    set(side.lives, { 'aria-label': t('lives', { count: lives }) });
    set(side.clock, { 'aria-label': t('clock', { fleet }), hidden: !hasClock(joined.settings) });
    setText(side.die, String(rolled.roll.throws.at(-1)?.[index ? 'seatTwo' : 'seatOne'] ?? 0));
    set(side.die, { 'data-shown': plies < 2, 'data-higher': rolled.position.toMove === fleet });
  }

  /** @param {View} view */
  function draw(view) {
    const { position, preview = position, joined, botLevels, marks = {} } = view;
    setText(settings, boardSettings(joined.settings, botLevels));
    element.classList.toggle('turned', joined.seat !== 2);
    sides.forEach((_, index) => drawSide(view, index));
    hands.forEach((drawn, hand) => {
      const [now, shown] = [fingers(position, hand), fingers(preview, hand)];
      const { fleet } = position.players[hand >> 1];
      set(drawn, {
        'data-fingers': shown,
        'data-state': marks[hand]?.state,
        'data-preview': shown !== now,
        'aria-label': t('hand', { fleet, side: sideName(hand), count: countName(now) }),
      });
      const text = shown === now ? marks[hand]?.text : changeText(position, preview, hand);
      setText(/** @type {Element} */ (drawn.lastChild), text ?? countName(now));
    });
  }

  /** @param {number[]} clocksMs by seat */
  function drawClocks(clocksMs) {
    clocksMs.forEach((ms, index) => {
      setText(sides[index].clock, clockText(ms));
      sides[index].clock.classList.toggle('low', ms < LOW_CLOCK_MS);
    });
  }

  /** One hand reaches out and touches another.
   * @param {[number, number]} touch
   */
  function strike([from, to]) {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const [start, end] = [from, to].map((hand) => hands[hand].getBoundingClientRect());
    const translate = `${(end.x - start.x) * 0.7}px ${(end.y - start.y) * 0.55}px`;
    hands[from].animate([{ translate, offset: 0.4 }], { duration: STRIKE_MS, easing: 'ease-in-out' });
    hands[to].animate([{ scale: 1.1, offset: 0.3 }], { duration: STRIKE_MS, delay: STRIKE_MS * 0.35 });
  }

  return { element, draw, drawClocks, strike };
}
