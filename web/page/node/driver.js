// Drives one seat's node: one input at a time, and after each first the storage, then the link, then the view.
// No step of a round waits for a timer, so a tab in the background keeps up.

/** @import { Failure, PlayerEvent } from '../events.js' */
/** @import { SeatTicket } from '../rooms.js' */
/** @import { BrowserNode } from './module/core.js' */
/** @import { SeatStore } from './seat-store.js' */
import { canHoldSeats } from './ability.js';
import { failureFrom, loadCore } from './core.js';
import { openPlayLine } from './play-line.js';
import { Displaced } from './seat-store.js';
import { createTelling } from './telling.js';

const SEED_BYTES = 32;
const STORE_RETRY_MS = 500;
/** A seat in play tries for ever. A new one has nothing to lose, and no table to say that it is waiting. */
const NEW_SEAT_RETRIES = 4;

class Unstorable extends Error {}

/** @type {(thrown: unknown) => Failure} */
function failureOfStep(thrown) {
  if (thrown instanceof Displaced) return { code: 'otherTab', message: '' };
  if (thrown instanceof Unstorable) return { code: 'noOwnNode', message: '' };
  return failureFrom(thrown);
}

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
  /** @type {PlayerEvent | undefined} */
  let savedTable;
  let hasStopped = false;
  let steps = Promise.resolve();

  /** @type {(json?: string) => PlayerEvent | undefined} */
  const parsed = (json) => (json === undefined ? undefined : JSON.parse(json));
  const telling = createTelling(() => (savedTable = parsed(node?.table(performance.now()))));

  /** @param {Failure} failure */
  function stop(failure) {
    hasStopped = true;
    line?.stop();
    telling.stop(failure);
    room.onEnd();
  }

  /** @param {() => unknown} step runs when those before it have finished */
  function enqueue(step) {
    steps = steps
      .then(async () => void (hasStopped || (await step())))
      .catch((thrown) => stop(failureOfStep(thrown)));
  }

  /** A storage that is full is tried until it works, and meanwhile nothing leaves.
   * @template Result
   * @param {() => Promise<Result>} use
   */
  async function withStore(use, isNewSeat = false) {
    const table = savedTable?.table;
    for (let failures = 0; ; failures++) {
      try {
        const result = await use();
        if (failures > 0 && table) telling.tell({ table });
        return result;
      } catch (error) {
        if (error instanceof Displaced) throw error;
        if (table) telling.tell({ table: { ...table, cannotSave: true, mayAct: false } });
        else if (isNewSeat && failures === NEW_SEAT_RETRIES) throw new Unstorable();
        await new Promise((resolve) => setTimeout(resolve, STORE_RETRY_MS));
      }
    }
  }

  function save(isNewSeat = false) {
    const seat = node.saved();
    return withStore(() => store.save(ticket.token, seat), isNewSeat);
  }

  async function carryOut() {
    const outputs = node.take_outputs(performance.now());
    if (outputs.save) await save();
    for (let request; (request = outputs.next_request());) line?.send(request);
    const [events, refused, hasTable] = [
      JSON.parse(outputs.story),
      parsed(outputs.refused),
      outputs.has_table,
    ];
    transcript ??= outputs.transcript;
    outputs.free();
    if (transcript) line?.stop();
    telling.goOn(events, hasTable);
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
    if (!(await canHoldSeats())) return stop({ code: 'noOwnNode', message: '' });
    const core = await loadCore().catch(() => undefined);
    if (!core) return stop({ code: 'noOwnNode', message: '' });
    // It is dialled while the seat is read. What it brings waits for this step.
    line = openPlayLine(core, {
      onOpen: (greet) =>
        hear(async () => {
          await withStore(store.checkClaim);
          greet(node.hello());
        }),
      onMessage: (message) => hear(() => node.receive(message)),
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
    if (!saved) await save(true);
  });

  return {
    game: ticket.game,
    isPlaying: () => !hasStopped && !transcript,
    transcript: () => transcript,
    /** @type {typeof telling.show} */
    show(view) {
      view.listener.onState({ up: false });
      // A node that has stopped says why, too.
      steps = steps.then(() => telling.show(view)).catch(reportError);
    },
    /** @param {object} command */
    command: (command) =>
      enqueue(async () => {
        const answer = parsed(node.command(JSON.stringify(command)));
        await carryOut();
        if (answer) telling.tell(answer);
      }),
  };
}
