// A browser's node whose storage is full: it says so, sends nothing unsaved, and offers a way on.

import { banner, button, confirmRandom, expectTurn, fire, headline } from './battleship.js';
import { PHONE, expect } from './fixtures.js';
import { enterAs, openRoomAs, record, start, test, twoAtRoundOne } from './own-node.js';
import { pressAndConfirm } from './room.js';

const FULL = 'its storage is full';

/** Every write fails until `window.hasSpace` is set, also after a reload. */
async function fillStorage(page) {
  function fill() {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...record) {
      if (window.hasSpace) return put.apply(this, record);
      throw new DOMException('full', 'QuotaExceededError');
    };
  }
  await page.addInitScript(fill);
  await page.evaluate(fill);
}

/** The browser itself then refuses what would take more space. */
async function limitToOneByte(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 1 });
}

const freeSpace = (page) => page.evaluate(() => (window.hasSpace = true));

test('with no space from the start, one takes a kept seat and one sits out', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana');
  const [bo, cy] = [await newPage(PHONE), await newPage()];
  for (const [each, name] of [
    [bo, 'Bo'],
    [cy, 'Cy'],
  ]) {
    await each.goto(link);
    await limitToOneByte(each);
    await enterAs(each, link, name);
  }
  await start(page, 3);
  await expect(banner(bo)).toContainText(FULL);
  await button(bo, 'Let the site keep my fleet').tap();
  await expect(headline(bo)).toHaveText('Place your fleet');
  await button(cy, 'Sit this one out').click();
  for (const each of [page, bo]) await expect(each.locator('.lobby .seat')).toHaveCount(2);
  for (const each of [page, bo]) await confirmRandom(each);
  await expectTurn(bo, 1);
  await expect(headline(cy)).toHaveText('Round 1');
  for (const each of [bo, cy]) await expect(banner(each)).toBeHidden();
});

test('a storage that fills in a game holds the shot back, until there is space or the game is given up', async ({
  page,
  newPage,
  broadside,
}) => {
  const { sent } = record(page);
  const { bo } = await twoAtRoundOne(page, newPage, broadside);
  await fillStorage(page);
  const before = sent.length;
  await fire(page, 1, 'E5');
  await expect(banner(page)).toContainText(FULL);
  expect(Buffer.concat(sent.slice(before)).includes('E5')).toBe(false);
  await freeSpace(page);
  await fire(bo, 1, 'E5');
  await expectTurn(page, 2);

  await page.reload();
  await expect(banner(page)).toContainText(FULL);
  await freeSpace(page);
  await expectTurn(page, 2);

  await page.evaluate(() => (window.hasSpace = false));
  await fire(page, 2, 'D5');
  await pressAndConfirm(page, 'Give up this game');
  await expect(button(bo, 'Play again')).toBeVisible();
  await expect(banner(page)).toBeHidden();
});
