// Each game's code and styles, which are fetched when they are first needed.

/** @import { Settings } from '../messages.js' */
/** @import { Venue } from '../shared/venue.js' */
import { siteUrl } from '../shared/address.js';
import { reloadIfUpgraded } from '../shared/failure.js';
import { rememberedInTab } from '../shared/storage.js';
import { start } from '../shared/words.js';
import { loadStyles } from './styles.js';

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;

const GAMES = {
  battleship: {
    styles: [
      'battleship/layout.css',
      'battleship/chart.css',
      'battleship/panels.css',
      'battleship/big-screen.css',
      'battleship/storm.css',
    ],
    seat: async () => (await import('../battleship/seat-view.js')).showSeat,
    spectator: async () => (await import('../battleship/screen-view.js')).showScreen,
    replay: async () => (await import('../battleship/replay-view.js')).showReplay,
    helpStyles: ['battleship/chart.css'],
    help: async () => (await import('../battleship/help.js')).battleshipHelp,
  },
  curuk: {
    styles: ['curuk/curuk.css', 'curuk/hand.css'],
    seat: async () => (await import('../curuk/seat-view.js')).showSeat,
    spectator: async () => (await import('../curuk/seat-view.js')).showSeat,
    replay: async () => (await import('../curuk/replay-view.js')).showReplay,
    helpStyles: ['curuk/curuk.css', 'curuk/hand.css'],
    help: async () => (await import('../curuk/help.js')).help,
  },
};

/** @param {Settings | undefined} settings */
const kindOf = (settings) => (settings?.curuk ? 'curuk' : 'battleship');

/** What a list of games calls one.
 * @param {Settings} settings
 */
export const gameName = (settings) => start(settings.storm ? 'storm' : kindOf(settings));

/**
 * @template {Promise<unknown>} Code
 * @param {Code} code
 * @param {string[]} styles
 * @param {AbortSignal} [signal] takes the styles away again
 * @returns {Promise<Awaited<Code>>}
 */
async function load(code, styles, signal) {
  try {
    return (await Promise.all([code, loadStyles(styles, signal)]))[0];
  } catch (error) {
    await reloadIfUpgraded();
    throw error;
  }
}

/** A browser never asks again for a module that it once failed to fetch, so only a new page can have it.
 * @param {AbortSignal} [signal] the view is no longer wanted
 */
async function reloadWhenSiteAnswers(signal) {
  const failures = rememberedInTab.get('viewFailures') ?? 0;
  const isCounted = rememberedInTab.set('viewFailures', failures + 1);
  const pauseMs = isCounted ? Math.min(FIRST_RETRY_MS * 2 ** failures, LAST_RETRY_MS) : LAST_RETRY_MS;
  do await new Promise((resolve) => setTimeout(resolve, pauseMs));
  while (!signal?.aborted && !(await fetch(siteUrl('/site')).catch(() => undefined))?.ok);
  if (!signal?.aborted) location.reload();
}

/** A tab that is reloaded in a game fetches its view while the room is still being dialled. `showGame` meets any failure again. */
export function prefetchLastView() {
  /** @type {{kind: keyof GAMES, as: 'seat' | 'spectator'} | undefined} */
  const last = rememberedInTab.get('view');
  if (last) GAMES[last.kind][last.as]().catch(() => {});
}

/** @type {(settings: Settings, as: 'seat' | 'spectator', venue: Venue) => Promise<void>} */
export async function showGame(settings, as, venue) {
  const kind = kindOf(settings);
  rememberedInTab.set('view', { kind, as });
  venue.signal?.addEventListener('abort', () => rememberedInTab.set('view', undefined));
  const show = await load(GAMES[kind][as](), GAMES[kind].styles, venue.signal).catch((error) => {
    reloadWhenSiteAnswers(venue.signal);
    throw error;
  });
  rememberedInTab.set('viewFailures', 0);
  if (!venue.signal?.aborted) show(venue);
}

/** Fetches what shows a replay on a page of its own.
 * @type {(settings: Settings) => Promise<(replay: any) => void>}
 */
export function loadReplayView(settings) {
  const game = GAMES[kindOf(settings)];
  return load(game.replay(), game.styles);
}

/** The rules of a game that is not being shown. Their styles go with them.
 * @param {Settings | undefined} settings
 */
export async function helpFor(settings) {
  const game = GAMES[kindOf(settings)];
  const closed = new AbortController();
  const help = await load(game.help(), game.helpStyles, closed.signal);
  addEventListener('close', () => closed.abort(), { capture: true, once: true });
  return help(settings);
}
