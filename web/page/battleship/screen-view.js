// A spectator's view, on a big screen or any other. It knows only the public log.

/** @import { Venue } from '../shared/venue.js' */
/** @import { Session, Viewer } from './stage.js' */
import { html, showList } from '../shared/dom.js';
import { loopbackWarning, qrCode } from '../shared/invitation.js';
import { battleship as t, common } from '../shared/words.js';
import { drawScene } from './draw-scene.js';
import { perform } from './effects.js';
import { createStandings, titleCards } from './ending.js';
import { battleScene, openedFleets } from './game-scenes.js';
import { rulesPanel } from './help.js';
import { createLogbook } from './logbook.js';
import { createRoster } from './roster.js';
import { followGame, mayGoOn, mountStage, waitingText } from './stage.js';

/** @param {Venue} venue */
export const showScreen = (venue) => followGame(venue, createViewer);

/** @type {(session: Session, redraw: () => void) => Viewer} */
function createViewer(session, redraw) {
  const { send, venue } = session;
  const { chart, show } = mountStage(session.game.side, venue);
  const lobby = venue.createLobby(send);
  const endTools = html('div', { class: 'tools' }, ...venue.endActions(session.page, send));
  const roster = createRoster(session);
  const logbook = createLogbook();
  const rules = rulesPanel();
  const poster = html('div');
  /** @type {{titles: Element, standings: ReturnType<typeof createStandings>} | undefined} */
  let ending;

  function draw() {
    const { game, page } = session;
    const { over, table } = game;
    logbook.draw(game);
    if (over) {
      ending ??= { titles: titleCards(over), standings: createStandings(over, undefined, redraw) };
      drawScene(chart, { ships: openedFleets(over, ending.standings.chosen()) });
      const text = { headline: t('gameOver'), detail: t('rounds', { rounds: over.rounds ?? 0 }) };
      show({
        phase: 'over',
        ...text,
        left: [ending.titles, ending.standings.element],
        right: [...venue.beside, logbook.element],
        below: [endTools],
      });
    } else if (game.fleets.length) {
      drawScene(chart, battleScene(game));
      roster.draw();
      const headline = table?.phase === 'PHASE_OPENING' ? t('opening') : t('round', { round: game.round });
      show({
        phase: 'battle',
        headline,
        detail: waitingText(game),
        table,
        left: [roster.element],
        right: [...venue.beside, logbook.element],
        below: mayGoOn(session) ? [endTools] : [],
      });
    } else {
      drawScene(chart, {});
      lobby.draw({ role: 'screen' }, game.joined, table);
      showList(poster, page.invitation ? [page.invitation] : [], ({ qr, link, loopbackOnly }) =>
        html(
          'div',
          { class: 'poster panel' },
          qrCode(qr),
          html('b', {}, link),
          loopbackOnly ? loopbackWarning() : html('p', {}, common('scan')),
        ),
      );
      const text = { headline: common('gameCode', { game: game.joined.game }), detail: waitingText(game) };
      show({
        phase: page.invitation ? 'inviting' : 'waiting',
        ...text,
        left: [lobby.element],
        right: [rules],
        below: [poster],
      });
    }
  }

  return { draw, hear: (event) => perform(chart, session.game, event) };
}
