// Each game's code and styles, which are fetched when they are first needed.

/** @import { Settings } from '../events.js' */
/** @import { Venue } from '../shared/venue.js' */
import { loadStyles } from './styles.js';

const GAMES = {
  battleship: {
    styles: [
      'battleship/layout.css',
      'battleship/chart.css',
      'battleship/panels.css',
      'battleship/big-screen.css',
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
export const kindOf = (settings) => (settings?.curuk ? 'curuk' : 'battleship');

/** @type {(settings: Settings, as: 'seat' | 'spectator', venue: Venue) => Promise<void>} */
export async function showGame(settings, as, venue) {
  const game = GAMES[kindOf(settings)];
  const [show] = await Promise.all([game[as](), loadStyles(game.styles, venue.signal)]);
  if (!venue.signal?.aborted) show(venue);
}

/** Fetches what shows a replay on a page of its own.
 * @type {(settings: Settings) => Promise<(replay: any) => void>}
 */
export async function loadReplayView(settings) {
  const game = GAMES[kindOf(settings)];
  return (await Promise.all([game.replay(), loadStyles(game.styles)]))[0];
}

/** The rules of a game that is not being shown. Their styles go with them.
 * @param {Settings | undefined} settings
 */
export async function helpFor(settings) {
  const game = GAMES[kindOf(settings)];
  const closed = new AbortController();
  const [help] = await Promise.all([game.help(), loadStyles(game.helpStyles, closed.signal)]);
  addEventListener('close', () => closed.abort(), { capture: true, once: true });
  return help(settings);
}
