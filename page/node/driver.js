// Drives one seat's node: one input at a time, and after each first the storage, then the link, then the view.
// No step of a round waits for a timer, so a tab in the background keeps up.

/** @import { PlayerEvent, SeatTicket } from '../messages.js' */
/** @import { Failure } from '../types.js' */
/** @import { BrowserNode } from './module/core.js' */
/** @import { SeatStore } from './seat-store.js' */
import { ownFailure } from '../shared/failure.js';
import { canHoldSeats } from './ability.js';
import { failureFrom, loadCore } from './core.js';
import { openPlayLine } from './play-line.js';
import { Displaced } from './seat-store.js';
import { createTelling } from './telling.js';

const SEED_BYTES = 32;
const STORE_RETRY_MS = 500;
const STORAGE_FULL = ownFailure('storageFull');

/** @type {(thrown: unknown) => Failure} */
const failureOfStep = (thrown) =>
  thrown instanceof Displaced ? ownFailure('otherTab') : failureFrom(thrown);

/**
 * @param {SeatTicket & {token: string}} ticket
 * @param {SeatStore} store
 * @param {{isListed: () => boolean, onEnd: () => void}} room
 */
export function startNode(ticket, store, room) {
  /** @type {BrowserNode} */
  let node;
  /** @type {ReturnType<typeof openPlayLine> | undefined} */
  let line;
  /** @type {Uint8Array | undefined} */
  let transcript;
  /** @type {PlayerEvent[]} */
  const untold = [];
  let hasStopped = false;
  let steps = Promise.resolve();

  /** @type {(json?: string) => PlayerEvent | undefined} */
  const parsed = (json) => (json === undefined ? undefined : JSON.parse(json));
  const telling = createTelling(() => parsed(node?.table(performance.now())));

  /** @param {Failure} failure */
  function stop(failure) {
    hasStopped = true;
    line?.stop();
    telling.setFailure(failure);
    room.onEnd();
  }

  /** @param {() => unknown} step runs when those before it have finished */
  function enqueue(step) {
    steps = steps
      .then(async () => void (hasStopped || (await step())))
      .catch((thrown) => stop(failureOfStep(thrown)));
  }

  /** A storage that is full is tried until it works or the seat is given up, and meanwhile nothing leaves.
   * @template Result
   * @param {() => Promise<Result>} use
   */
  async function withStore(use) {
    for (let failures = 0; ; failures++) {
      try {
        const result = await use();
        if (failures > 1) telling.setFailure(undefined);
        return result;
      } catch (error) {
        if (error instanceof Displaced || !room.isListed()) throw error;
        // A database that was closed opens again at the next try.
        if (failures > 0) telling.setFailure(STORAGE_FULL);
        await new Promise((resolve) => setTimeout(resolve, STORE_RETRY_MS));
      }
    }
  }

  function save() {
    const seat = node.saved();
    return withStore(() => store.save(ticket.token, seat));
  }

  /** The node takes a fleet or a shot for done once it is saved, but the link may have died. So what it says
   * of a command is held back until the link has shown a sign of life.
   */
  async function carryOut(isCommand = false) {
    const outputs = node.take_outputs(performance.now());
    if (outputs.save) await save();
    for (let request; (request = outputs.next_request());) line?.send(request);
    const hasTable = outputs.has_table || untold.length > 0;
    const refused = parsed(outputs.refused);
    untold.push(...JSON.parse(outputs.story));
    transcript ??= outputs.transcript;
    outputs.free();
    if (transcript) line?.stop();
    if (!isCommand || untold.length === 0) telling.goOn(untold.splice(0), hasTable);
    if (refused) telling.tell(refused);
    if (transcript) room.onEnd();
  }

  /** @param {() => unknown} input of the link, which has no more to say once the log has closed */
  const hear = (input) =>
    enqueue(async () => {
      if (transcript) return;
      await input();
      if (!hasStopped) await carryOut();
    });

  enqueue(async () => {
    if (!(await canHoldSeats())) return stop(ownFailure('noOwnNode'));
    const core = await loadCore().catch(() => undefined);
    if (!core) return stop(ownFailure('noOwnNode'));
    // It is dialled while the seat is read. What it brings waits for this step.
    line = openPlayLine(core, {
      onOpen: (greet) =>
        hear(async () => {
          await withStore(store.checkClaim);
          greet(node.hello());
        }),
      onMessage: (message) => hear(() => message.length > 0 && node.receive(message)),
      onDown: () =>
        hear(async () => {
          await withStore(store.checkClaim);
          node.link_lost();
          telling.tellDown();
        }),
      onEnd: (failure) => hear(() => stop(failure)),
      isExpected: room.isListed,
    });
    const saved = await withStore(() => store.load(ticket.token));
    const seed = crypto.getRandomValues(new Uint8Array(SEED_BYTES));
    const { resume, sit_down } = core.BrowserNode;
    node = saved ? resume(saved, seed) : sit_down(JSON.stringify(ticket), seed);
    if (!saved) await save();
  });

  return {
    game: ticket.game,
    isPlaying: () => !hasStopped && !transcript,
    transcript: () => transcript,
    /** @type {typeof telling.show} */
    show(view) {
      telling.show(view);
      // The step under way may not be saved yet.
      steps = steps.then(telling.tellStory).catch(reportError);
    },
    /** @param {object} command */
    command: (command) =>
      enqueue(async () => {
        const answer = parsed(node.command(JSON.stringify(command)));
        await carryOut(true);
        if (answer) telling.tell(answer);
      }),
  };
}
