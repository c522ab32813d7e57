// Play's stream, over a WebSocket: its greeting, its heartbeats, and which of its endings are for good.

/** @import { Failure } from '../types.js' */
/** @import { Core } from './core.js' */
import { openLine } from '../shared/line.js';

/** gRPC's numbers. */
const [NOT_FOUND, ABORTED] = [5, 10];
/** These would meet every later hello too. Any other end is a broken link. */
const FINAL = [3, 6, 7, 9, 11, 15, 16];
/** A stale hello can displace the live one. A copy of this seat does so again and again. */
const TAKEOVERS = { tolerated: 3, withinMs: 10_000 };

/**
 * @typedef {object} PlayListener
 * @property {(greet: (hello: Uint8Array) => void) => void} onOpen nothing else is sent before the greeting
 * @property {(message: Uint8Array) => void} onMessage an empty one only answers a heartbeat
 * @property {() => void} onDown
 * @property {(failure: Failure) => void} onEnd
 * @property {() => boolean} isExpected the room lists the game, so its table may be only a moment away
 */

/** @type {(core: Core, listener: PlayListener) => {send: (request: Uint8Array) => void, stop: () => void}} */
export function openPlayLine(core, listener) {
  let [sockets, greeted] = [0, -1];
  /** @type {number[]} */
  let takeovers = [];

  /** What an earlier socket was owed is dropped: the node sends it again after its next hello.
   * @param {Uint8Array} request
   */
  const send = (request) => void (greeted === sockets && line.send(request));

  /** @param {number} status */
  function isFinal(status) {
    if (status === NOT_FOUND) return !listener.isExpected();
    if (status !== ABORTED) return FINAL.includes(status);
    takeovers = [...takeovers.filter((time) => Date.now() - time < TAKEOVERS.withinMs), Date.now()];
    return takeovers.length > TAKEOVERS.tolerated;
  }

  const line = openLine(`/play?protocol=${core.newest_protocol()}`, {
    onOpen() {
      const socket = ++sockets;
      listener.onOpen((hello) => {
        greeted = socket;
        send(hello);
      });
    },
    onMessage(message) {
      if (message instanceof Uint8Array) {
        line.settle();
        listener.onMessage(message);
      } else if (isFinal(message.status)) {
        line.stop();
        listener.onEnd({ code: message.code ?? 'other', message: message.message });
      }
    },
    onDown: listener.onDown,
    ping: () => send(core.heartbeat()),
  });
  return { send, stop: line.stop };
}
