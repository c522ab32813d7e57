// A seat's node does not outlast its game. So the tab keeps the finished game's story, for a reload.

/** @import { PlayerEvent } from '../messages.js' */
/** @import { Page } from '../types.js' */
/** @import { LinkListener, OpenLink } from '../shared/link.js' */
import { rememberedInTab } from '../shared/storage.js';

/** @typedef {{game: string, member?: number}} Teller */

/** Hears what the listener hears, and keeps it once the game is over.
 * @type {(teller: Teller, listener: LinkListener) => LinkListener}
 */
export function keepingStory(teller, listener) {
  /** @type {{page?: Page, events: PlayerEvent[], table?: PlayerEvent, isOver?: boolean}} */
  let story = { events: [] };

  /** @param {PlayerEvent[]} events */
  function note(events) {
    for (const event of events) {
      if (event.table) story.table = event;
      else story.events.push(event);
      story.isOver ||= Boolean(event.gameOver);
    }
    const { page, table, isOver } = story;
    if (isOver) rememberedInTab.set('story', { ...teller, page, events: story.events.concat(table ?? []) });
  }

  return {
    ...listener,
    onStory(page, events) {
      story = { page, events: [] };
      note(events);
      listener.onStory(page, events);
    },
    onEvent(event) {
      note([event]);
      listener.onEvent(event);
    },
  };
}

/** A link that tells the kept story again, if it is this member's and of this game.
 * @type {(teller: Teller) => OpenLink | undefined}
 */
export function keptStoryLink({ game, member }) {
  const story = rememberedInTab.get('story');
  if (story?.game !== game || story.member !== member) return undefined;
  return (listener) => {
    // A view takes its story only once it has been made.
    queueMicrotask(() => listener.onStory(story.page, story.events));
    return () => {};
  };
}
