// What a game of ten costs a browser whose CPU is slowed four times. After `.ci/browser`, on a quiet machine:
//
//     BENCH=1 npx playwright test --config tests/browser

import { confirmStack, expectTurn } from './battleship.js';
import { openRoomAs, start, test, ticketForProgram } from './own-node.js';

const SLOWDOWN = 4;
const ROUNDS = Number(process.env.ROUNDS ?? 150);
const RELOADS = 5;
const SIDE = 26;
const SCRIPT_EVENTS = ['v8.callFunction', 'RunMicrotasks'];

/** Below the first row, where all ships lie, so that nobody is sunk. */
const water = (place) =>
  String.fromCharCode(65 + (place % SIDE)) + (2 + (Math.floor(place / SIDE) % (SIDE - 1)));
const shotsOf = (seat) => Array.from({ length: ROUNDS }, (_, round) => water(seat * 65 + round));
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** In the page: `turn(round)` resolves when that round is offered, and `nodeMs` adds up the time inside the module. */
async function instrument() {
  window.turn = (round) =>
    new Promise((resolve) => {
      const look = () => {
        if (document.querySelector('.status h2')?.textContent !== `Round ${round}: your shot`) return;
        observer.disconnect();
        resolve(performance.now());
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true });
      look();
    });
  window.reloaded = window.turn(Number(sessionStorage.round));
  window.nodeMs = 0;
  const { instantiate } = WebAssembly;
  const timed =
    (exported) =>
    (...args) => {
      const began = performance.now();
      const result = exported(...args);
      window.nodeMs += performance.now() - began;
      return result;
    };
  WebAssembly.instantiate = async (...args) => {
    const { instance, module } = await instantiate(...args);
    const exports = Object.entries(instance.exports).map(([name, value]) => [
      name,
      name.startsWith('browser') ? timed(value) : value,
    ]);
    return { module, instance: { exports: Object.fromEntries(exports) } };
  };
}

/**
 * How long the busiest thread of a trace was in script. Chromium's own ScriptDuration leaves out all
 * that follows an `await`, and so the whole node.
 */
function scriptMs({ traceEvents }) {
  const calls = traceEvents.filter(({ name, dur }) => dur && SCRIPT_EVENTS.includes(name));
  const threads = new Map();
  for (const { pid, tid, ts, dur } of calls.toSorted((one, other) => one.ts - other.ts)) {
    const { total = 0, end = 0 } = threads.get(`${pid} ${tid}`) ?? {};
    // A call may lie within another.
    if (ts + dur > end)
      threads.set(`${pid} ${tid}`, { total: total + ts + dur - Math.max(ts, end), end: ts + dur });
  }
  return Math.max(...[...threads.values()].map(({ total }) => total)) / 1000;
}

test('a ten-player round, and a late reload', async ({ browser, page, newPage, broadside, run }) => {
  test.setTimeout(0);
  const site = await broadside('serve');
  await page.addInitScript(instrument);
  const link = await openRoomAs(page, site, 'Ana', undefined, String(SIDE));
  const others = await newPage();
  await others.goto(site.url);
  for (let seat = 1; seat < 10; seat++) {
    ticketForProgram(others, link, `Fleet ${seat}`).then((ticket) =>
      run('stranger', new URL(site.url).host, ticket, shotsOf(seat).join(' ')),
    );
  }
  await start(page, 10);
  await confirmStack(page, 'A1');
  await expectTurn(page, 1);

  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const spent = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const ms = (name) => 1000 * metrics.find((metric) => metric.name === name).value;
    return {
      node: await page.evaluate(() => window.nodeMs),
      thread: ms('TaskDuration'),
    };
  };
  await browser.startTracing(page, { categories: ['v8', 'v8.execute'] });
  const before = await spent();
  await page.evaluate(
    async (shots) => {
      for (const [index, cell] of shots.entries()) {
        document.querySelector(`[data-cell=${cell}]`).click();
        await window.turn(index + 2);
      }
      sessionStorage.round = shots.length + 1;
    },
    shotsOf(0).slice(0, -1),
  );
  const after = await spent();
  const costs = {
    'the node': after.node - before.node,
    'all script': scriptMs(JSON.parse(await browser.stopTracing())),
    'the main thread': after.thread - before.thread,
  };
  for (const [part, ms] of Object.entries(costs)) {
    console.log(`a round costs ${part} ${(ms / (ROUNDS - 1)).toFixed(1)} ms on average`);
  }

  const reloads = [];
  for (let count = 0; count < RELOADS; count++) {
    await page.reload();
    reloads.push(Math.round(await page.evaluate(() => window.reloaded)));
  }
  console.log(`a reload in round ${ROUNDS} takes ${median(reloads)} ms, the median of ${reloads.join(', ')}`);
});
