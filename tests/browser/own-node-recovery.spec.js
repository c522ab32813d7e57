// A browser's node that is reloaded, frozen, closed, doubled or robbed of its storage.

import { readFileSync } from 'node:fs';
import {
  banner,
  button,
  cell,
  confirmRandom,
  confirmStack,
  detail,
  expectShips,
  expectTurn,
  fire,
  headline,
  region,
  resign,
  SHIPS,
} from './battleship.js';
import { expect } from './fixtures.js';
import {
  cellOfRound,
  downloadTranscript,
  enterAs,
  freeze,
  hasTurn,
  openRoomAs,
  record,
  start,
  test,
  twoAtRoundOne,
} from './own-node.js';
import { pressAndConfirm } from './room.js';
import { withSource } from './source.js';

const SEED = Number(process.env.SEED ?? 1);

/** Numbers from 0 up to `end`, by the Park-Miller generator. */
function seeded(state) {
  return (end) => (state = (state * 48271) % 2147483647) % end;
}

test(`reloads, freezes, closed tabs and restarts lose nothing (SEED=${SEED})`, async ({
  page,
  newPage,
  broadside,
  watch,
  allowedErrors,
  run,
}) => {
  allowedErrors.push(/WebSocket connection .* failed/, /ERR_CONNECTION/);
  const { site, link, bo } = await twoAtRoundOne(page, newPage, broadside);
  const random = seeded(SEED);
  let ana = page;
  const mishaps = [
    () => ana.reload(),
    () => freeze(ana, () => bo.waitForTimeout(random(1000))),
    async () => {
      await ana.close();
      ana = watch(await page.context().newPage());
      await ana.goto(link);
    },
    async () => {
      await site.kill();
      await site.restart();
    },
  ];
  const first = random(mishaps.length);
  let round = 1;
  for (; await hasTurn(ana, round); round++) {
    await cell(ana, cellOfRound(round)).click();
    await expect(headline(ana)).not.toContainText('your shot');
    await expect(region(bo, 'Fleets')).toContainText('fired');
    // Bo's shot sets Ana's report off, and the mishap comes in the midst of it.
    await fire(bo, round, round <= 5 ? cellOfRound(round) : cellOfRound(round + 5));
    await bo.waitForTimeout(random(40));
    // After the last salvo there is no seat to come back to, but only a game to watch.
    if (round < 10) await mishaps[(first + round) % mishaps.length]();
  }
  for (const each of [ana, bo])
    await expect(region(each, 'Standings')).toContainText('everybody played fair');
  const [anas, bos] = await Promise.all([ana, bo].map(downloadTranscript));
  expect(readFileSync(anas)).toEqual(readFileSync(bos));
  const { stories } = JSON.parse(await run('referee', anas));
  const shots = stories.Ana.map(({ roundResolved }) => roundResolved.cell);
  expect(shots).toEqual(Array.from({ length: 10 }, (_, index) => cellOfRound(index + 1)));
});

test('the newer tab takes the seat, and the older says so and keeps still', async ({
  page,
  newPage,
  broadside,
  watch,
}) => {
  const older = record(page);
  const { link, bo } = await twoAtRoundOne(page, newPage, broadside);
  await fire(page, 1, 'E5');
  await expect(region(bo, 'Fleets')).toContainText('fired');
  const newer = watch(await page.context().newPage());
  await newer.goto(link);
  await expect(banner(page)).toContainText('You are playing in another tab');
  const sockets = older.playSockets;
  await expectShips(
    newer,
    SHIPS.map((ship) => `${ship} A2 h`),
  );
  await fire(bo, 1, 'A2');
  await expectTurn(newer, 2);
  await newer.close();
  await fire(bo, 2, 'B2');
  await expect(detail(bo)).toContainText('Ana (offline)');
  expect(older.playSockets).toBe(sockets);
  await button(page, 'Play here').click();
  await expectTurn(page, 2);
});

test('a tab that has lost its claim sends nothing that it could not save', async ({
  page,
  newPage,
  broadside,
}) => {
  const { sent } = record(page);
  const { link } = await twoAtRoundOne(page, newPage, broadside);
  // A second copy of the module is another tab to the store, and does not dial.
  await withSource(
    page,
    async (room) => {
      await (await import('/source/node/seat-store.js')).seatsOfRoom(room).claim();
    },
    link.split('/').at(-1),
  );
  const before = sent.length;
  await fire(page, 1, 'E5');
  await expect(banner(page)).toContainText('You are playing in another tab');
  expect(Buffer.concat(sent.slice(before)).includes('E5')).toBe(false);
});

test('a seat in play waits for a storage that cannot be read after a reload', async ({
  page,
  newPage,
  broadside,
}) => {
  await twoAtRoundOne(page, newPage, broadside);
  await page.addInitScript(() => {
    const { get } = IDBObjectStore.prototype;
    window.failuresLeft = 6;
    IDBObjectStore.prototype.get = function (key) {
      if (window.failuresLeft === 0) return get.call(this, key);
      window.failuresLeft--;
      throw new DOMException('busy', 'UnknownError');
    };
  });
  await page.reload();
  await expectTurn(page, 1);
  expect(await page.evaluate(() => window.failuresLeft)).toBe(0);
});

test('a tab without timers reports, and the table names a device that sleeps', async ({
  page,
  newPage,
  broadside,
}) => {
  await page.addInitScript(() => {
    WakeLock.prototype.request = async () => {
      window.lock = { released: false, release: async () => (window.lock.released = true) };
      return window.lock;
    };
  });
  const { bo } = await twoAtRoundOne(page, newPage, broadside);
  expect(await page.evaluate(() => window.lock.released)).toBe(false);

  await fire(page, 1, 'E5');
  await expect(region(bo, 'Fleets')).toContainText('fired');
  await freeze(page, async () => {
    await fire(bo, 1, 'A2');
    await expect(detail(bo)).toContainText('Waiting for Ana’s device');
    await expect(bo.getByRole('timer')).toHaveText(/^\d+:\d\d$/);
  });

  await fire(page, 2, 'D5');
  await expect(region(bo, 'Fleets')).toContainText('fired');
  await page.evaluate(
    () => void (window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0),
  );
  await fire(bo, 2, 'B2');
  await expectTurn(bo, 3);
  await resign(bo);
  await expect(region(bo, 'Standings')).toContainText('everybody played fair');
  await expect.poll(() => page.evaluate(() => window.lock.released)).toBe(true);
});

async function loseFleet(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', {
    origin: new URL(page.url()).origin,
    storageTypes: 'indexeddb',
  });
  await page.reload();
  await expect(banner(page)).toContainText('This device does not have your fleet');
}

test('whoever has lost their fleet is told so, is not accused, and plays the next game', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana');
  const bo = await enterAs(await newPage(), link, 'Bo');
  const cy = await enterAs(await newPage(), link, 'Cy');
  await start(page, 3);
  for (const each of [page, bo, cy]) await confirmStack(each, 'A2');
  await expectTurn(page, 1);

  await loseFleet(bo);
  await pressAndConfirm(bo, 'Give up this game');
  await expect(headline(bo)).toHaveText('Round 1');
  await resign(cy);
  for (const each of [page, bo, cy]) {
    await expect(region(each, 'Standings')).toBeVisible();
    await expect(each.locator('main')).not.toContainText(/cheated|lied/);
  }

  for (const each of [page, bo, cy]) await button(each, 'Play again').click();
  await start(page, 3);
  for (const each of [page, bo, cy]) await confirmRandom(each);
  await expectTurn(bo, 1);
});

test('a lost fleet can be given up after the last round, too', async ({ page, newPage, broadside }) => {
  const { bo } = await twoAtRoundOne(page, newPage, broadside);
  await loseFleet(bo);
  await resign(page);
  await expect(button(page, 'Play again')).toBeVisible();
  await pressAndConfirm(bo, 'Give up this game');
  await expect(button(bo, 'Play again')).toBeVisible();
  await expect(banner(bo)).toBeHidden();
});

test('a device that comes back opens its fleet, though the next game has begun', async ({
  page,
  newPage,
  broadside,
}) => {
  const { link, bo } = await twoAtRoundOne(page, newPage, broadside);
  await bo.goto('about:blank');
  await resign(page);
  await button(page, 'Play again').click();
  await button(page, 'Add a bot').click();
  await start(page, 2);
  await expect(headline(page)).toHaveText('Place your fleet');
  await bo.goto(link);
  await button(page, 'Room').click();
  await expect(region(page, 'Finished games')).toContainText('Survivor: Bo');
});
