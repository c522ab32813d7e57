// A player's view: what it shows in each phase of the game.

/** @import { GameOver } from '../messages.js' */
/** @import { Venue } from '../shared/venue.js' */
/** @import { Session, View, Viewer } from './stage.js' */
import { announce, toast } from '../shared/announcer.js';
import { emptyList, html, panel } from '../shared/dom.js';
import { REACTION_MS } from '../shared/double-tap.js';
import { ownForfeitText } from '../shared/verdict.js';
import { battleship as t, common } from '../shared/words.js';
import { saveDraft } from './draft.js';
import { drawScene } from './draw-scene.js';
import { perform } from './effects.js';
import { createStandings, hasWon, placeText, titleCards } from './ending.js';
import { createFiring } from './firing.js';
import { battleScene, openedFleets } from './game-scenes.js';
import { stillFires, tableSeat } from './game.js';
import { rulesPanel } from './help.js';
import { createLogbook } from './logbook.js';
import { clearMoments } from './moments.js';
import { lastTurnText } from './narration.js';
import { createFleetStatus } from './own-fleet.js';
import { createPlacing } from './placing.js';
import { createRoster } from './roster.js';
import { createScoreboard } from './scoreboard.js';
import { tick } from './sounds.js';
import { endsInFog, followGame, mayGoOn, mountStage, stormText, waitingText } from './stage.js';
import { clearTip } from './tips.js';
import { createVictims } from './victims.js';

/** @param {Element} control */
const isOutOfUse = (control) =>
  document.activeElement === document.body ||
  (control === document.activeElement && control.matches(':disabled, [hidden]'));

/** @param {Venue} venue */
export const showSeat = (venue) => followGame(venue, createViewer);

/** @type {(session: Session, redraw: () => void) => Viewer} */
function createViewer(session, redraw) {
  const { venue } = session;
  const { chart, show } = mountStage(session.game.side, venue);
  const lobby = venue.createLobby();
  const placing = createPlacing(session, chart, redraw);
  const firing = createFiring(session, chart, redraw);
  const [victims, fleet, logbook] = [createVictims(chart), createFleetStatus(), createLogbook(session.game)];
  const roster = createRoster(session);
  const scoreboard = createScoreboard(session.game);
  const rules = rulesPanel(session.game.joined);
  const ghost = panel('ghost-panel', t('youAreGhost'), html('p', {}, t('ghostGoal')));
  const endTools = html('div', { class: 'tools' }, ...venue.endActions());
  /** @type {{titles: Element, standings: ReturnType<typeof createStandings>} | undefined} */
  let ending;
  let phase = '';
  let wasAiming = false;

  const forfeited = () => ownForfeitText(tableSeat(session.game, session.game.joined.fleet));
  /** Without a link, nobody knows whom the table waits for. */
  const whyIdle = () => forfeited() || (session.link.up ? waitingText(session.game) : '');

  /** The ways on take the place of Fire, and a finger may be on its way there. */
  function guardEndTools() {
    endTools.inert = true;
    setTimeout(() => (endTools.inert = false), REACTION_MS);
  }

  /** @type {(session: Session) => View} */
  function inLobby({ game }) {
    lobby.draw(game.table);
    const sending = session.unconfirmed().find((command) => command.place)?.place.ships;
    if (game.ships.length === 0 && !sending) {
      chart.listen(placing.input);
      placing.draw();
      const text = { headline: t('place'), detail: placing.hint() };
      return {
        phase: 'placing',
        ...text,
        left: [placing.dock],
        right: [lobby.element, rules],
        below: [placing.tools],
      };
    }
    drawScene(chart, { ships: sending ?? game.ships });
    fleet.draw(game);
    const text = { headline: t(sending ? 'sendingFleet' : 'confirmed'), detail: sending ? '' : whyIdle() };
    return { phase: 'waiting', ...text, left: [fleet.element, rules], right: [lobby.element] };
  }

  /** @type {(session: Session) => View} */
  function inBattle({ game, link }) {
    chart.listen(firing.input);
    for (const part of [firing, victims, fleet, roster, logbook]) part.draw(game);
    const mayFire = firing.mayFire();
    const passes = tableSeat(game, game.joined.fleet)?.activity === 'ACTIVITY_PASSED';
    let headline = t(mayFire ? 'yourShot' : passes ? 'youPass' : 'round', { round: game.round });
    if (!stillFires(game)) headline = t('youAreOut');
    if (endsInFog(game)) headline = t('playOver');
    if (game.table?.phase === 'PHASE_OPENING') headline = t('opening');
    return {
      phase: 'battle',
      headline,
      detail: link.stopped
        ? ''
        : firing.hint() || (link.up && stormText(game)) || (!mayFire && whyIdle()) || lastTurnText(game),
      urgent: mayFire,
      table: game.table,
      onLastSecond: mayFire ? tick : undefined,
      left: [victims.element, game.ghost ? ghost : fleet.element],
      right: [roster.element, ...venue.beside, logbook.element],
      ...scoreboard(game),
      below: mayGoOn(session)
        ? [endTools]
        : [...(firing.rack && stillFires(game) ? [firing.rack] : []), firing.tools],
    };
  }

  /** @type {(session: Session, over: GameOver) => View} */
  function atTheEnd({ game }, over) {
    ending ??= {
      titles: titleCards(over),
      standings: createStandings(over, game.joined.seat, redraw, game.publicScores),
    };
    const pegs = battleScene(game).pegs?.filter(({ outcome }) => outcome !== 'CONTACT');
    const chosen = ending.standings.chosen();
    drawScene(chart, { ships: openedFleets(over, chosen), pegs: chosen ? pegs : [] });
    logbook.draw(game);
    const offer = game.rematchBy && common('rematchOffered', { fleet: game.rematchBy });
    return {
      phase: 'over',
      headline: t(hasWon(over, game.joined) ? 'youWon' : 'gameOver'),
      detail:
        offer ||
        forfeited() ||
        (game.joined.waves && placeText(over, game.joined.seat)) ||
        t('rounds', { rounds: over.rounds ?? 0 }),
      urgent: Boolean(offer),
      left: [ending.titles, ending.standings.element],
      right: [...venue.beside, logbook.element],
      below: [endTools],
    };
  }

  return {
    draw() {
      const { over, fleets } = session.game;
      const focused = document.activeElement;
      const hadFocus = focused?.closest('main');
      chart.listen({});
      const view = over ? atTheEnd(session, over) : fleets.length ? inBattle(session) : inLobby(session);
      show(view);
      chart.element.classList.toggle('haunted', session.game.ghost && !over);
      chart.element.classList.toggle('armed', stillFires(session.game));
      if (wasAiming && endTools.isConnected) guardEndTools();
      wasAiming = firing.isAiming();
      // The button that had the focus has done its job, or has gone with its phase.
      if (hadFocus && focused && isOutOfUse(focused)) chart.catchFocus();
      if (view.phase === phase) return;
      phase = view.phase;
      for (const layer of [chart.layers.ghost, chart.layers.aim, chart.layers.spotlight]) emptyList(layer);
      if (over) scrollTo(0, 0);
    },
    hear(event) {
      firing.hear(event);
      perform(chart, session.game, event);
      if (event.suggested) placing.adopt(event.suggested.ships);
      const { ships, fleets, over } = session.game;
      if (ships.length > 0 && (event.placed || event.joined || event.started)) {
        saveDraft(venue.path, fleets.length || over ? [] : ships, true);
      }
      if (event.gameOver) for (const clear of [clearMoments, clearTip]) clear(chart);
      if (event.placed) announce(t('confirmed'));
      if (event.rematchOffered) {
        const offer = common('rematchOffered', event.rematchOffered);
        announce(offer);
        toast(offer, 'good');
      }
    },
  };
}
