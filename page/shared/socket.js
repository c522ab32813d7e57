// The link to a seat or a big screen on the server. It dials again until the node says that it has stopped.

/** @import { PlayerEvent } from '../messages.js' */
/** @import { Page } from '../types.js' */
import { openLine } from './line.js';

/** @type {import('./link.js').OpenLink} */
export function openSocket(path, listener) {
  /** @type {Page} */
  let page;
  /** @type {PlayerEvent[] | undefined} */
  let story;

  const line = openLine(`${path}/socket`, {
    onOpen: () => (story = []),
    onDown: () => listener.onState({ up: false }),
    onMessage(message) {
      if (message.pong) return;
      if (message.page) {
        page = message.page;
      } else if (message.caughtUp || message.stopped) {
        if (story?.length) listener.onStory(page, story);
        story = undefined;
        if (message.stopped) line.stop();
        else line.settle();
        listener.onState({ up: !message.stopped, stopped: message.stopped });
      } else if (message.goTo) {
        listener.onGoTo(message.goTo.url);
      } else if (story) {
        story.push(message);
      } else {
        listener.onEvent(message);
      }
    },
  });
  return line.send;
}
