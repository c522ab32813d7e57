// How the page's files reach a browser, also after an upgrade of the site.

import { button, confirmRandom, expectTurn } from './battleship.js';
import { expect, test } from './fixtures.js';
import { enter, knock, member, openRoom } from './room.js';

const MOST = { requests: 12, bytes: 140_000 };

test('a guest fetches a few light files of one version, and none at Start', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await newPage();
  const asked = [];
  bo.on('request', (request) => asked.push(new URL(request.url()).pathname));
  const hasModule = bo.waitForEvent('requestfinished', (request) => request.url().endsWith('.wasm'));
  await enter(bo, link, 'Bo');
  await hasModule;
  await expect(bo.locator('svg.qr')).toBeAttached();
  const beforeStart = [...asked];
  await button(page, 'Start').click();
  for (const each of [page, bo]) await confirmRandom(each);
  await expectTurn(bo, 1);

  expect(asked).toEqual(beforeStart);
  expect(asked.length).toBeLessThanOrEqual(MOST.requests);
  const folders = new Set(
    asked.filter((path) => path.startsWith('/assets')).map((path) => path.split('/')[1]),
  );
  expect([...folders]).toEqual([expect.stringMatching(/^assets-\w+$/)]);
  const sizes = await bo.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap(({ name, encodedBodySize }) => (/\.(js|css)$/.test(name) ? encodedBodySize : [])),
  );
  expect(Math.min(...sizes)).toBeGreaterThan(0);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(MOST.bytes);
});

test('a tab that lacks its node after an upgrade loads the new page', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 410/);
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await newPage();
  const held = new Promise((resolve) => bo.route('**/core.wasm', resolve, { times: 1 }));
  await knock(bo, link, 'Bo');
  await expect(member(bo, 'Bo')).toContainText('you');
  await Promise.all([bo.waitForEvent('load'), (await held).fulfill({ status: 410 })]);
  await expect(member(bo, 'Bo')).toContainText('you');
});
