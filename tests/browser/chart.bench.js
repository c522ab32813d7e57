// What a round among ten costs a cheap phone's main thread: its taps, the landing and its effects.
// BENCH=1 npm test -- chart.bench.js

import { cell, centre, confirmRandom, expectTurn } from './battleship.js';
import { test } from './fixtures.js';
import { CHEAP_PHONE, medianText } from './phone.js';

const ROUNDS = 11;
const MS = { tap: 300, effects: 2500 };

for (const rules of ['party', 'storm']) {
  test(`a round of ${rules}`, async ({ newPage, broadside }) => {
    const page = await newPage(CHEAP_PHONE);
    await page.goto((await broadside('play', '--players', '10', '--level', 'medium', '--rules', rules)).url);
    await confirmRandom(page);
    await expectTurn(page, 1);
    await page.waitForTimeout(MS.effects);
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    // The browser slows a thread by keeping it busy, which CPU time would count even while the page is idle.
    await session.send('Emulation.setCPUThrottlingRate', { rate: Number(process.env.SLOWER ?? 1) });
    const read = async (name) =>
      (await session.send('Performance.getMetrics')).metrics.find((each) => each.name === name).value * 1000;
    const metric = process.env.SLOWER ? 'TaskDuration' : 'ThreadTime';
    const costs = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const targets = ['D', 'K'].map((column) => cell(page, `${column}${round + 2}`));
      const taps = await Promise.all([...targets, page.locator('.fire-button')].map(centre));
      const before = await read(metric);
      for (const { x, y } of taps) {
        await page.touchscreen.tap(x, y);
        await page.waitForTimeout(MS.tap);
      }
      await page.waitForTimeout(MS.effects);
      costs.push(Math.round((await read(metric)) - before));
      await expectTurn(page, round + 1);
    }
    console.log(`${rules}, ms: ${medianText(costs)}`);
  });
}
