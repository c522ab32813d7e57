// The layout that a seat, the big screen and a replay share: the chart and its status between two columns.

/** @import { PlayerEvent, Table } from '../messages.js' */
/** @import { Venue } from '../shared/venue.js' */
/** @import { Game } from './game.js' */
import { arrange, html, set, setText } from '../shared/dom.js';
import { duration } from '../shared/fields.js';
import { followSeats } from '../shared/follow.js';
import { holdsUpEnd } from '../shared/seat-state.js';
import { battleship as t, common } from '../shared/words.js';
import { createChart } from './chart.js';
import { createCountdown } from './countdown.js';
import { fold, gameFrom } from './game.js';

const REPORTING = 'ACTIVITY_REPORTING';

/** @param {Game} game */
export const endsInFog = ({ table }) => table?.seats?.some(holdsUpEnd);

/** Why a storm stands, or what its clock counts down to if that is no turn's end.
 * @param {Game} game
 */
export function stormText(game) {
  const { seats = [], phase, stopped, paused, graceMsLeft } = game.table ?? {};
  if (!game.joined.waves || phase !== 'PHASE_PLAYING' || paused) return '';
  const fleets = seats.flatMap(({ fleet, inFog }) => (inFog ? fleet : []));
  const time = duration(game.joined.settings.graceSeconds ?? 0);
  if (endsInFog(game)) return t('endWaits', { fleets, time });
  if (stopped) return seats.some(({ awaited }) => awaited) ? '' : t('stormStands');
  return graceMsLeft && fleets.length ? t('fogForfeits', { fleets, time }) : '';
}

/** Whom or what the table waits for.
 * @param {Game} game
 */
export function waitingText({ table, joined }) {
  const seats = table?.seats ?? [];
  if (table?.phase === 'PHASE_LOBBY' && seats.length < joined.settings.players) {
    return t('seatsLeft', { count: joined.settings.players - seats.length });
  }
  const awaited = seats.filter((seat) => (table?.phase === 'PHASE_LOBBY' ? !seat.ready : seat.awaited));
  const fleets = awaited
    .filter(({ seat }) => seat !== joined.seat)
    .map(({ fleet, offline, away, activity }) => {
      // A device reports by itself, unless it sleeps.
      if (activity === REPORTING && !offline) return t('deviceOf', { fleet });
      return offline || away ? t('absent', { fleet, state: common(offline ? 'offline' : 'away') }) : fleet;
    });
  return fleets.length ? common('waitingFor', { fleets }) : '';
}

/**
 * @typedef {object} View
 * @property {string} phase
 * @property {string} headline
 * @property {string} detail
 * @property {boolean} [urgent] the player is to act
 * @property {Table} [table] for its deadlines
 * @property {(seconds: number) => void} [onLastSecond] each of the last few before one of those
 * @property {Element[]} left
 * @property {Element[]} right
 * @property {Element[]} [above] the chart
 * @property {Element[]} [below]
 * @property {number} [wave] of a storm, which darkens the sea
 */

/**
 * @param {number} side
 * @param {Pick<Venue, 'parent' | 'signal'>} venue
 */
export function mountStage(side, { parent, signal } = { parent: document.body }) {
  const chart = createChart(side, signal);
  const countdown = createCountdown(signal);
  const headline = html('h2');
  const detail = html('p');
  const status = html(
    'div',
    { class: 'status' },
    html('div', {}, headline, detail),
    countdown.element,
    ...chart.zoomButtons,
  );
  const [left, centre, right] = ['left', 'centre', 'right'].map((name) =>
    html('div', { class: `column ${name}` }),
  );
  const main = html('main', { class: 'stage' }, left, centre, right);
  parent.append(main);

  return {
    chart,
    /** @param {View} view */
    show(view) {
      if (main.dataset.phase !== view.phase) main.dataset.phase = view.phase;
      if (Number(main.dataset.wave ?? 0) !== (view.wave ?? 0)) set(main, { 'data-wave': view.wave });
      status.classList.toggle('urgent', Boolean(view.urgent));
      setText(headline, view.headline);
      setText(detail, view.detail);
      countdown.follow(view);
      arrange(left, view.left);
      arrange(centre, [status, ...(view.above ?? []), chart.element, ...(view.below ?? [])]);
      arrange(right, view.right);
      const title = `${view.urgent ? '● ' : ''}${view.headline} · broadside`;
      if (main.isConnected && document.title !== title) document.title = title;
    },
  };
}

/** Whether the venue's way on is offered already.
 * @param {Session} session
 */
export const mayGoOn = ({ venue, game }) =>
  Boolean(venue.goesOnEarly) && game.table?.phase === 'PHASE_OPENING';

/** @typedef {Required<import('../shared/follow.js').Seat<Game>>} Session a seat whose game is known */
/** @typedef {{draw: () => void, hear: (event: PlayerEvent) => void}} Viewer */

/**
 * @param {Venue} venue
 * @param {(session: Session, redraw: () => void) => Viewer} createViewer called once the game is known
 */
export function followGame(venue, createViewer) {
  /** @type {Viewer | undefined} */
  let viewer;
  const { redraw } = followSeats(
    {
      gameFrom,
      fold,
      draw: () => viewer?.draw(),
      hear(event, seat) {
        viewer ??= createViewer(/** @type {Session} */ (seat), redraw);
        viewer.hear(event);
      },
    },
    venue,
  );
}
