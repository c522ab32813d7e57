// Each game's views, rules and styles.

/** @import { Replay, Settings } from '../messages.js' */
/** @import { Venue } from '../shared/venue.js' */
import bigScreen from '../battleship/big-screen.css';
import chart from '../battleship/chart.css';
import { battleshipHelp } from '../battleship/help.js';
import layout from '../battleship/layout.css';
import panels from '../battleship/panels.css';
import { showReplay as replayBattleship } from '../battleship/replay-view.js';
import { showScreen } from '../battleship/screen-view.js';
import { showSeat as showFleet } from '../battleship/seat-view.js';
import storm from '../battleship/storm.css';
import curuk from '../curuk/curuk.css';
import hand from '../curuk/hand.css';
import { help as curukHelp } from '../curuk/help.js';
import { showReplay as replayCuruk } from '../curuk/replay-view.js';
import { showSeat as showHands } from '../curuk/seat-view.js';
import { useStyles } from '../shared/styles.js';
import { start } from '../shared/words.js';

const GAMES = {
  battleship: {
    styles: [layout, chart, panels, bigScreen, storm],
    seat: showFleet,
    spectator: showScreen,
    replay: replayBattleship,
    helpStyles: [chart],
    help: battleshipHelp,
  },
  curuk: {
    styles: [curuk, hand],
    seat: showHands,
    spectator: showHands,
    replay: replayCuruk,
    helpStyles: [curuk, hand],
    help: curukHelp,
  },
};

/** @param {Settings | undefined} settings */
const kindOf = (settings) => (settings?.curuk ? 'curuk' : 'battleship');

/** What a list of games calls one.
 * @param {Settings} settings
 */
export const gameName = (settings) => start(settings.storm ? 'storm' : kindOf(settings));

/** @type {(settings: Settings, as: 'seat' | 'spectator', venue: Venue) => void} */
export function showGame(settings, as, venue) {
  const game = GAMES[kindOf(settings)];
  useStyles(game.styles, venue.signal);
  game[as](venue);
}

/** On a page of its own.
 * @param {Replay} replay
 */
export function showReplay(replay) {
  const game = GAMES[kindOf(replay.joined.settings)];
  useStyles(game.styles);
  game.replay(replay);
}

/** The rules of a game that is being shown.
 * @param {Settings | undefined} settings
 */
export const helpInGame = (settings) => GAMES[kindOf(settings)].help(settings);

/** The rules of a game that is not being shown. Their styles go with them.
 * @param {Settings | undefined} settings
 */
export function helpFor(settings) {
  const closed = new AbortController();
  useStyles(GAMES[kindOf(settings)].helpStyles, closed.signal);
  addEventListener('close', () => closed.abort(), { capture: true, once: true });
  return helpInGame(settings);
}
