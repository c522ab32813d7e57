// The requests that the room has yet to answer. Each has an id, so that it can be sent again and still act once.

/** @import { RoomRequest } from '../messages.js' */
import { rememberedInTab } from '../shared/storage.js';

/** @param {string} [storageKey] with it, the requests outlast a reload */
export function createOutbox(storageKey) {
  /** @type {RoomRequest[]} */
  let waiting = (storageKey && rememberedInTab.get(storageKey)) || [];
  // A member's tabs share their ids. Half the range leaves room to count up.
  let lastId = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;

  /** @param {RoomRequest[]} requests */
  function keep(requests) {
    waiting = requests;
    if (storageKey) rememberedInTab.set(storageKey, waiting);
  }

  return {
    /** Oldest first. */
    all: () => waiting,
    /** @type {(request: RoomRequest) => RoomRequest} with its id */
    add(request) {
      const numbered = { ...request, id: ++lastId };
      keep([...waiting, numbered]);
      return numbered;
    },
    /** @type {(isWanted: (request: RoomRequest) => boolean) => RoomRequest[]} */
    takeOut(isWanted) {
      const taken = waiting.filter(isWanted);
      if (taken.length) keep(waiting.filter((request) => !taken.includes(request)));
      return taken;
    },
  };
}
