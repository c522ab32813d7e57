// How the page's files reach a browser, also after an upgrade of the site.

import { banner, button, confirmRandom, expectTurn } from './battleship.js';
import { expect, test } from './fixtures.js';
import { KEPT, knock, member, openRoom, pressAndConfirm } from './room.js';

/** Until the page is loaded again, the site answers for its files as after an upgrade. */
async function outdate(page, allowedErrors) {
  allowedErrors.push(/status of 410/);
  let isOutdated = true;
  page.on('request', (request) => request.isNavigationRequest() && (isOutdated = false));
  await page.route('**/assets-*/**', (route) =>
    isOutdated ? route.fulfill({ status: 410 }) : route.continue(),
  );
}

async function openRoomWithBot(page, broadside) {
  await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  await button(page, 'Add a bot').click();
  await expect(page.locator('.state.ready')).toHaveCount(2);
}

test('a page names all its first modules at once, and takes every file from its own version', async ({
  page,
  newPage,
  broadside,
}) => {
  const bo = await newPage();
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const asked = [];
  bo.on('request', (request) => request.url().includes('/assets') && asked.push(request.url()));
  await bo.goto(link);
  await expect(bo.getByLabel('Your name')).toBeVisible();
  const named = await bo
    .locator('link[rel=modulepreload]')
    .evaluateAll((links) => links.map(({ href }) => href));
  const modules = asked.filter((url) => url.endsWith('.js') && !/\/words\/|theme\.js/.test(url));
  expect(new Set(modules)).toEqual(new Set(named));

  await bo.getByLabel('Your name').fill('Bo');
  await bo.keyboard.press('Enter');
  await expect(member(page, 'Bo')).toContainText('ready');
  await button(page, 'Start').click();
  for (const each of [page, bo]) await confirmRandom(each);
  await expectTurn(bo, 1);
  const folders = new Set(asked.map((url) => new URL(url).pathname.split('/')[1]));
  expect([...folders]).toEqual([expect.stringMatching(/^assets-\w+$/)]);
});

test('a tab that lacks a game’s view after an upgrade loads the new page', async ({
  page,
  broadside,
  allowedErrors,
}) => {
  await openRoomWithBot(page, broadside);
  await outdate(page, allowedErrors);
  await button(page, 'Start').click();
  await confirmRandom(page);
  await expectTurn(page, 1);
});

test('a tab that lacks its node after an upgrade loads the new page', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await newPage();
  const held = new Promise((resolve) => bo.route('**/core.wasm', resolve, { times: 1 }));
  await knock(bo, link, 'Bo');
  const module = await held;
  await outdate(bo, allowedErrors);
  await Promise.all([bo.waitForEvent('load'), module.fulfill({ status: 410 })]);
  await expect(member(bo, 'Bo')).toContainText('you');
});

test('a tab that fails to fetch its view while it is reloaded tries again', async ({
  page,
  broadside,
  allowedErrors,
}) => {
  await openRoomWithBot(page, broadside);
  await button(page, 'Start').click();
  await confirmRandom(page);
  await expectTurn(page, 1);
  allowedErrors.push(/ERR_FAILED/);
  await page.route('**/battleship/seat-view.js', (route) => route.abort(), { times: 1 });
  await page.reload({ waitUntil: 'commit' });
  await expectTurn(page, 1);
});

test('a tab is not reloaded for a view that it no longer needs', async ({
  page,
  broadside,
  allowedErrors,
}) => {
  await openRoomWithBot(page, broadside);
  allowedErrors.push(/ERR_FAILED/);
  await page.route('**/battleship/seat-view.js', (route) => route.abort());
  const asked = new Promise((resolve) => page.route('**/site', resolve, { times: 1 }));
  await button(page, 'Start').click();
  const site = await asked;
  await button(page, 'Room').press('Enter');
  await pressAndConfirm(page, 'Abandon the game');
  await expect(banner(page)).toBeHidden();
  await page.evaluate(() => (window.isSamePage = true));
  await Promise.all([page.waitForResponse('**/site'), site.continue()]);
  await button(page, 'I’m ready').click();
  await expect(button(page, 'Start')).toBeEnabled();
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});
