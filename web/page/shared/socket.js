// The link to a seat or a big screen on the server. It dials again until the node says that it has stopped.

/** @import { Page, PlayerEvent } from '../events.js' */
import { siteUrl } from './address.js';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
/** A network can fail without closing anything, so a quiet link is asked for a sign of life. */
const PATIENCE = {
  idle: { quietMs: 5000, answerMs: 9000 },
  afterCommand: { quietMs: 1000, answerMs: 3000 },
  afterWaking: { quietMs: 0, answerMs: 2000 },
  dialling: { quietMs: 1000, answerMs: 3000 },
};
/** A dial into a dead network is soon given up, but every few dials one waits long enough for a slow one. */
const PATIENT_DIAL_EVERY = 4;

/** @type {import('./link.js').OpenLink} */
export function openSocket(path, listener) {
  const address = siteUrl(`${path}/socket`).replace(/^http/, 'ws');
  let retryMs = FIRST_RETRY_MS;
  /** For the next ping, the next dial, or the end of the wait for an answer. */
  let timer = 0;
  /** When a link that stays silent is given up. */
  let deadline = Infinity;
  let dials = 0;
  let stopped = false;
  /** @type {WebSocket} */
  let socket;

  const isOpen = () => socket.readyState === WebSocket.OPEN;

  /** @type {(ms: number, act: () => void) => void} */
  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  /** Only a message puts the deadline off, however many commands are sent.
   * @param {{quietMs: number, answerMs: number}} patience
   */
  function watch({ quietMs, answerMs }) {
    const wanted = performance.now() + quietMs + answerMs;
    if (wanted >= deadline) return;
    deadline = wanted;
    after(quietMs, () => {
      if (isOpen()) socket.send(JSON.stringify({ ping: true }));
      after(answerMs, redial);
    });
  }

  function watchAfresh(patience = PATIENCE.idle) {
    deadline = Infinity;
    watch(patience);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function redial() {
    hangUp();
    listener.onState({ up: false });
    after(retryMs, dial);
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
  }

  function dial() {
    socket = new WebSocket(address);
    /** @type {Page} */
    let page;
    /** @type {PlayerEvent[] | undefined} */
    let story = [];
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      watchAfresh();
      if (message.pong) return;
      if (message.page) {
        page = message.page;
      } else if (message.caughtUp || message.stopped) {
        if (story?.length) listener.onStory(page, story);
        story = undefined;
        [retryMs, dials] = [FIRST_RETRY_MS, 0];
        stopped = Boolean(message.stopped);
        if (stopped) hangUp();
        listener.onState({ up: !stopped, stopped: message.stopped });
      } else if (message.goTo) {
        listener.onGoTo(message.goTo.url);
      } else if (story) {
        story.push(message);
      } else {
        listener.onEvent(message);
      }
    };
    socket.onclose = redial;
    watchAfresh(++dials % PATIENT_DIAL_EVERY ? PATIENCE.dialling : PATIENCE.idle);
  }

  /** A phone that slept, or changed its network, holds a socket that only looks open. */
  function checkNow() {
    if (stopped || document.hidden) return;
    if (isOpen()) {
      watchAfresh(PATIENCE.afterWaking);
    } else {
      hangUp();
      dial();
    }
  }
  document.addEventListener('visibilitychange', checkNow);
  addEventListener('online', checkNow);
  dial();

  return (command) => {
    if (!isOpen()) return;
    socket.send(JSON.stringify(command));
    watch(PATIENCE.afterCommand);
  };
}
