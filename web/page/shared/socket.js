// The link to a seat or a big screen. It dials again until the node says that it has stopped.

/** @import { Failure, Page, PlayerEvent, Send } from '../events.js' */
import { moveSeat, rememberSeat } from './guest-seat.js';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
/** A network can fail without closing anything, so a quiet link is asked for a sign of life. */
const QUIET_MS = 5000;
const ANSWER_MS = 9000;

/** @typedef {{up: boolean, stopped?: Failure}} Link */

/**
 * @template {PlayerEvent} [Event=PlayerEvent]
 * @typedef {object} Listener
 * @property {(page: Page, events: Event[]) => void} onStory the game so far, after each dial: start afresh
 * @property {(event: Event) => void} onEvent a live event
 * @property {(link: Link) => void} onLink
 * @property {(url: string) => void} [onGoTo] instead of opening the rematch
 */

/**
 * @template {PlayerEvent} [Event=PlayerEvent]
 * @param {string} pageUrl the address of the seat's page
 * @param {Listener<Event>} listener
 * @returns {Send} drops the command while the link is down
 */
export function connect(pageUrl, listener) {
  const url = new URL(pageUrl, location.href);
  const address = `${url.protocol.replace('http', 'ws')}//${url.host}${url.pathname.replace(/\/$/, '')}/socket`;
  let retryMs = FIRST_RETRY_MS;
  let watchdog = 0;
  let socket = dial();

  /** @type {Send} */
  function send(command) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  }

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      send({ ping: true });
      watchdog = setTimeout(redial, ANSWER_MS);
    }, QUIET_MS);
  }

  function hangUp() {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function redial() {
    hangUp();
    listener.onLink({ up: false });
    setTimeout(() => (socket = dial()), retryMs);
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
  }

  function dial() {
    const dialled = new WebSocket(address);
    /** @type {Page} */
    let page;
    /** @type {Event[] | undefined} */
    let story = [];
    dialled.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      watch();
      if (message.pong) return;
      if (message.page) {
        page = message.page;
      } else if (message.caughtUp || message.stopped) {
        if (story?.length) listener.onStory(page, story);
        story = undefined;
        retryMs = FIRST_RETRY_MS;
        if (message.stopped) {
          hangUp();
          moveSeat();
        }
        listener.onLink({ up: !message.stopped, stopped: message.stopped });
      } else if (message.goTo) {
        moveSeat(message.goTo.url);
        if (listener.onGoTo) listener.onGoTo(message.goTo.url);
        else location.assign(message.goTo.url);
      } else if (story) {
        story.push(message);
        if (message.joined && page.role === 'guest') rememberSeat(message.joined.game, url.pathname);
      } else {
        listener.onEvent(message);
      }
    };
    dialled.onclose = redial;
    watch();
    return dialled;
  }

  return send;
}
