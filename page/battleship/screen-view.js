// A spectator's view, on a big screen or any other. It knows only the public log.

/** @import { GameOver, Replay } from '../messages.js' */
/** @import { Venue } from '../shared/venue.js' */
/** @import { Session, Viewer } from './stage.js' */
import { html } from '../shared/dom.js';
import { ownForfeitText } from '../shared/verdict.js';
import { battleship as t, common } from '../shared/words.js';
import { awardsPanel } from './awards.js';
import { drawScene } from './draw-scene.js';
import { celebrate, perform, stillness } from './effects.js';
import { createStandings, titleCards } from './ending.js';
import { playFinale } from './finale.js';
import { battleScene, openedFleets } from './game-scenes.js';
import { tableSeat } from './game.js';
import { rulesPanel } from './help.js';
import { createLogbook } from './logbook.js';
import { clearMoments, showSecond } from './moments.js';
import { createRoster } from './roster.js';
import { createScoreboard } from './scoreboard.js';
import { tick } from './sounds.js';
import { endsInFog, followGame, mayGoOn, mountStage, stormText, waitingText } from './stage.js';

/** The audit is quicker than the last volley and what it sinks. */
const LAST_ROUND_MS = 3500;

/** @param {Venue} venue */
export const showScreen = (venue) => followGame(venue, createViewer);

/** @type {(session: Session, redraw: () => void) => Viewer} */
function createViewer(session, redraw) {
  const { venue } = session;
  const { chart, show } = mountStage(session.game.side, venue);
  const lobby = venue.createLobby();
  const endTools = html('div', { class: 'tools' }, ...venue.endActions());
  const roster = createRoster(session);
  const logbook = createLogbook(session.game);
  const scoreboard = createScoreboard(session.game);
  const rules = rulesPanel(session.game.joined);
  /** @type {{titles: Element, standings: ReturnType<typeof createStandings>} | undefined} */
  let ending;
  /** @type {Element[]} */
  let awards = [];
  /** @type {Promise<Replay | undefined> | undefined} */
  let audited;
  /** While it plays, it stands in for the end, which would give the result away.
   * @type {Element | undefined}
   */
  let finale;
  let isLandingLastRound = false;

  function audit() {
    audited ??= venue.fetchReplay().then((replay) => {
      if (replay) awards = awardsPanel(replay);
      redraw();
      return replay;
    });
    return audited;
  }

  /** @param {GameOver} over */
  function conclude(over) {
    if (stillness.matches) return celebrate();
    isLandingLastRound = true;
    const timer = setTimeout(() => {
      isLandingLastRound = false;
      finale = playFinale(session, over, audit(), () => {
        finale = undefined;
        redraw();
      });
      redraw();
    }, LAST_ROUND_MS);
    venue.signal?.addEventListener('abort', () => clearTimeout(timer));
  }

  /** @param {number} seconds */
  function onLastSecond(seconds) {
    showSecond(chart, seconds);
    tick(seconds);
  }

  function draw() {
    const { game } = session;
    const { over, table } = game;
    const own = tableSeat(game, venue.ownFleet());
    logbook.draw(game);
    if (finale) {
      show({ phase: 'finale', headline: t('gameOver'), detail: '', left: [], right: [], below: [finale] });
    } else if (over && !isLandingLastRound) {
      audit();
      clearMoments(chart);
      chart.effects.replaceChildren();
      ending ??= {
        titles: titleCards(over),
        standings: createStandings(over, own?.seat, redraw, game.publicScores),
      };
      drawScene(chart, { ships: openedFleets(over, ending.standings.chosen()) });
      const text = {
        headline: t('gameOver'),
        detail: ownForfeitText(own) || t('rounds', { rounds: over.rounds ?? 0 }),
      };
      show({
        phase: 'over',
        ...text,
        left: [ending.titles, ending.standings.element],
        right: [...awards, ...venue.beside, logbook.element],
        below: [endTools],
      });
    } else if (game.fleets.length) {
      drawScene(chart, battleScene(game));
      roster.draw();
      const round = endsInFog(game) ? t('playOver') : t('round', { round: game.round });
      const headline = table?.phase === 'PHASE_PLAYING' ? round : t('opening');
      show({
        phase: 'battle',
        headline,
        detail: ownForfeitText(own) || stormText(game) || waitingText(game),
        table,
        onLastSecond,
        ...scoreboard(game),
        left: [roster.element],
        right: [logbook.element, ...venue.beside],
        below: mayGoOn(session) ? [endTools] : [],
      });
    } else {
      drawScene(chart, {});
      lobby.draw(table);
      const text = { headline: common('gameCode', { game: game.joined.game }), detail: waitingText(game) };
      show({
        phase: 'waiting',
        ...text,
        left: [lobby.element],
        right: [rules],
        below: [],
      });
    }
  }

  return {
    draw,
    hear(event) {
      perform(chart, session.game, event);
      if (event.gameOver) conclude(event.gameOver);
    },
  };
}
