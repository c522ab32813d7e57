// What a node tells its game's view, in the same way as the link to a kept seat. The view may come late.

/** @import { PlayerEvent } from '../messages.js' */
/** @import { Failure, Page } from '../types.js' */
/** @import { LinkListener } from '../shared/link.js' */

/** @typedef {{page: Page, listener: LinkListener, signal: AbortSignal}} SeatView */

/** @param {() => PlayerEvent | undefined} latestTable */
export function createTelling(latestTable) {
  /** @type {PlayerEvent[]} */
  const story = [];
  /** @type {SeatView | undefined} */
  let view;
  /** The view has the story so far, and takes events as they happen. */
  let isLive = false;
  /** @type {Failure | undefined} */
  let stopped;

  const listener = () => (view?.signal.aborted ? undefined : view?.listener);

  function tellStory() {
    if (!view || isLive || stopped) return;
    const table = latestTable();
    if (!table || table.table?.reconnecting) return;
    isLive = true;
    listener()?.onStory(view.page, [...story, table]);
    listener()?.onState({ up: true });
  }

  /** @param {PlayerEvent} event */
  const tell = (event) => void (isLive && listener()?.onEvent(event));

  function tellDown() {
    isLive = false;
    listener()?.onState({ up: false, stopped });
  }

  return {
    tell,
    tellDown,
    tellStory,
    /** @param {SeatView} next */
    show(next) {
      view = next;
      tellDown();
    },
    /** @type {(events: PlayerEvent[], hasTable: boolean) => void} */
    goOn(events, hasTable) {
      story.push(...events);
      if (!isLive) return tellStory();
      events.forEach(tell);
      const table = hasTable && latestTable();
      if (table) tell(table);
    },
    /** @param {Failure | undefined} failure why the node stands still, or nothing once it goes on */
    setFailure(failure) {
      stopped = failure;
      tellDown();
    },
  };
}
