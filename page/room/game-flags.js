// Gives the fleets of a room's game their members' flags.

/** @import { PlayerEvent } from '../messages.js' */
/** @import { LinkListener } from '../shared/link.js' */
/** @import { Visit } from './visit.js' */
import { flyFlags } from '../shared/flags.js';

/** @type {(visit: Visit, game: string, signal: AbortSignal) => (listener: LinkListener) => LinkListener} */
export function flyingFlags(visit, game, signal) {
  /** Kept, since the room forgets who had which fleet once the game has closed. @type {Map<string, number>} */
  let dealt = new Map();
  /** @type {{seat: number, fleet: string}[]} */
  let seats = [];

  function fly() {
    if (signal.aborted) return;
    const { tables = [], closing = [], members = [], former = [] } = visit.room;
    const known = [...tables, ...closing].find((each) => each.game === game)?.seats;
    if (known) dealt = new Map(known.map(({ fleet, member }) => [fleet, member]));
    const named = [...members, ...former].filter(({ name }) => seats.some(({ fleet }) => fleet === name));
    flyFlags(seats, new Map([...named.map(({ name, id }) => /** @type {const} */ ([name, id])), ...dealt]));
  }

  /** @param {PlayerEvent} event */
  function hear({ table, gameOver }) {
    const told = table?.seats ?? gameOver?.standings;
    if (told) seats = told;
    return told;
  }

  fly();
  visit.listen(({ room }) => room && fly(), signal);
  return (listener) => ({
    ...listener,
    onStory(page, events) {
      events.forEach(hear);
      fly();
      listener.onStory(page, events);
    },
    onEvent(event) {
      if (hear(event)) fly();
      listener.onEvent(event);
    },
  });
}
