// A WebSocket with messages in JSON or in bytes, which notices when it has died and dials again.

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

/**
 * @typedef {object} LineListener
 * @property {() => void} [onOpen]
 * @property {(message: any) => void} onMessage
 * @property {() => void} onDown
 * @property {() => void} [ping] asks for a sign of life, where `{ping: true}` does not
 */

/** The one that early.js has dialled, unless the server has tired of its silence.
 * @param {string} address
 */
function takeEarlySocket(address) {
  const early = window.earlySocket;
  if (early?.url !== address) return undefined;
  delete window.earlySocket;
  return early.readyState <= WebSocket.OPEN ? early : undefined;
}

/**
 * @param {string} path from the site's root
 * @param {LineListener} listener
 */
export function openLine(path, listener) {
  const address = siteUrl(path).replace(/^http/, 'ws');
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

  /** @param {object} message */
  const write = (message) =>
    isOpen() && socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));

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
      after(answerMs, redial);
      if (listener.ping) listener.ping();
      else write({ ping: true });
    });
  }

  function watchAfresh(patience = PATIENCE.idle) {
    deadline = Infinity;
    watch(patience);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function redial() {
    hangUp();
    after(retryMs, dial);
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
    listener.onDown();
  }

  function dial() {
    socket = takeEarlySocket(address) ?? new WebSocket(address);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => listener.onOpen?.();
    socket.onmessage = ({ data }) => {
      watchAfresh();
      listener.onMessage(typeof data === 'string' ? JSON.parse(data) : new Uint8Array(data));
    };
    socket.onclose = redial;
    const dialled = socket;
    if (isOpen()) queueMicrotask(() => socket === dialled && listener.onOpen?.());
    watchAfresh(++dials % PATIENT_DIAL_EVERY ? PATIENCE.dialling : PATIENCE.idle);
  }

  function dialNow() {
    stopped = false;
    hangUp();
    dial();
  }

  /** A phone that slept, or changed its network, holds a socket that only looks open. */
  function checkNow() {
    if (stopped || document.hidden) return;
    if (isOpen()) watchAfresh(PATIENCE.afterWaking);
    else dialNow();
  }
  document.addEventListener('visibilitychange', checkNow);
  addEventListener('online', checkNow);
  dial();

  return {
    dialNow,
    /** The server has taken the call, so the next redial may be a quick one. */
    settle: () => void ([retryMs, dials] = [FIRST_RETRY_MS, 0]),
    stop() {
      stopped = true;
      hangUp();
    },
    /** @param {object} message lost if the line is down */
    send(message) {
      if (!isOpen()) return;
      write(message);
      watch(PATIENCE.afterCommand);
    },
  };
}
