// The buttons that begin and end a room's game, and that ask for a seat in the next.

/** @import { Visit } from './visit.js' */
import { showRefusal } from '../shared/announcer.js';
import { confirmFirst } from '../shared/dialog.js';
import { button, html, panel, setText } from '../shared/dom.js';
import { room as t } from '../shared/words.js';
import { isPlayer, ownMember, tableOf, tableOfFleet, ticketFor, usableTicket } from './visit.js';

/** @param {Visit} visit */
export const nextPlayers = ({ room }) => room.members?.filter(({ playsNext }) => playsNext) ?? [];

/** @param {Visit} visit */
export function createStartButton(visit) {
  function start() {
    element.disabled = true;
    visit.send({ start: true });
  }
  const element = button('primary launch', start, t('start'));
  return {
    element,
    draw() {
      const { playing } = visit.room;
      const players = nextPlayers(visit).length;
      element.hidden =
        !visit.you.owner ||
        Boolean(playing && (playing.open ? players === playing.settings.players : players < 2));
      // The room would refuse a second press.
      element.disabled = players < 2 || visit.unanswered().some((request) => request.start);
    },
  };
}

/** @param {Visit} visit */
export function createReadyButton(visit) {
  const element = button('', () => visit.send({ ready: !ownMember(visit)?.ready }));
  return {
    element,
    draw() {
      const { playing } = visit.room;
      const ready = ownMember(visit)?.ready;
      element.hidden = !isPlayer(visit) || Boolean(playing && usableTicket(visit, playing.game));
      element.className = ready ? 'button quiet' : 'button primary';
      if (playing && !playing.open) setText(element, t(ready ? 'sitOutNext' : 'playNext'));
      else setText(element, t(ready ? 'sitOut' : 'imReady'));
    },
  };
}

/** The answer is for the game and the phase that were asked about: a drop before round 1 is a forfeit after it.
 * @type {(visit: Visit, name: string, action: string, question?: string) => void}
 */
export function askToDrop(visit, name, action, question = t('dropAsk', { name })) {
  // A bare seat's room lists no seats.
  const { game, phase } = (visit.room.private ? visit.room.playing : tableOfFleet(visit, name)) ?? {};
  confirmFirst(question, action, () => {
    if (game && tableOf(visit, game)?.phase === phase) visit.send({ drop: name, game });
    else showRefusal({ code: 'dropTooLate', reason: '', values: { name } });
  });
}

/** The answer is for the game that was asked about, though another may begin meanwhile.
 * @param {Visit} visit
 * @param {string} [game]
 */
export function askToAbandon(visit, game = visit.room.playing?.game) {
  confirmFirst(t('abandonAsk'), t('abandon'), () => visit.send({ abandon: true, game }));
}

/** @type {(visit: Visit, game?: () => string | undefined) => HTMLElement} */
export const abandonButton = (visit, game) =>
  button('quiet', () => askToAbandon(visit, game?.()), t('abandon'));

/** What a member without a seat in the present game is told.
 * @param {Visit} visit
 */
export function watchingText(visit) {
  const { playing } = visit.room;
  if (ticketFor(visit, playing?.game)?.lost) return t('seatLost');
  const hasSeat = playing?.seats?.some(({ member }) => member === visit.you.member);
  if (hasSeat && playing?.phase === 'PHASE_PLAYING') return t('seatElsewhere');
  return t(ownMember(visit)?.ready ? 'watchingReady' : 'watching');
}

/** Beside a running game: a spectator's way into the next one, and the owner's way out of this one.
 * @param {Visit} visit
 * @param {() => string | undefined} shownGame the game beside it, which may be over
 */
export function createGamePanel(visit, shownGame) {
  const note = html('p');
  const ready = createReadyButton(visit);
  const abandon = abandonButton(visit, shownGame);
  const element = panel('game-panel', t('room', { code: visit.room.code }), note, ready.element, abandon);
  return {
    element,
    draw() {
      ready.draw();
      const isPresent = tableOf(visit, shownGame());
      setText(note, isPresent ? watchingText(visit) : t('othersPlay'));
      note.hidden = ready.element.hidden;
      abandon.hidden = !visit.you.owner || !isPresent;
      element.hidden = !visit.room.playing || (note.hidden && abandon.hidden);
    },
  };
}
