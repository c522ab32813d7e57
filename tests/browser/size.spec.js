// No page has a browser fetch more than 300 KB of scripts and styles, before any compression.

import { button, confirmRandom, resign } from './battleship.js';
import { expect, test } from './fixtures.js';
import { openRoom } from './room.js';

const MOST_BYTES = 300_000;
/** Its words are the longest. */
const FRENCH = { locale: 'fr' };

/** Loads `url` in a French browser that remembers what the browser of `page` does, until it shows `selector`. */
async function expectLight(newPage, page, selector, url = page.url()) {
  const fresh = await newPage({ ...FRENCH, storageState: await page.context().storageState() });
  await fresh.goto(url);
  await expect(fresh.locator(selector)).toBeVisible();
  const fetched = await fresh.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name, decodedBodySize }) => ({ name, decodedBodySize })),
  );
  await fresh.close();
  const files = fetched.filter(({ name }) => /\.(js|css)$/.test(name));
  const bytes = files.reduce((total, file) => total + file.decodedBodySize, 0);
  test
    .info()
    .annotations.push({ type: 'bytes', description: `${new URL(url).pathname} ${selector}: ${bytes}` });
  expect(files.filter((file) => file.decodedBodySize === 0)).toEqual([]);
  expect(files.some(({ name }) => name.endsWith('/words/fr.js'))).toBe(true);
  expect(bytes, `${url} with ${selector}`).toBeLessThan(MOST_BYTES);
  return files.map(({ name }) => name).join(' ');
}

test('the start page, a seat and a replay are light', async ({ page, newPage, broadside }) => {
  const { url } = await broadside();
  await page.goto(url);
  await expectLight(newPage, page, 'form');
  await button(page, 'Play').click();
  await confirmRandom(page);
  await expectLight(newPage, page, '[role=grid]');
  await resign(page);
  await page.getByRole('link', { name: 'Watch the replay' }).click();
  await expectLight(newPage, page, '.scrubber');

  await page.goto(url);
  await page.getByRole('radio', { name: 'Curuk' }).check();
  await button(page, 'Play').click();
  await expect(page.locator('.board')).toBeVisible();
  await expectLight(newPage, page, '.board');
  await resign(page);
  await page.getByRole('link', { name: 'Watch the replay' }).click();
  await expectLight(newPage, page, '.scrubber');
});

test('the front page, a room and its TV are light, and fetch a game only to show it', async ({
  page,
  newPage,
  broadside,
}) => {
  const site = await broadside('serve');
  const link = await openRoom(page, site, 'Ana');
  await expectLight(newPage, page, '.hero', site.url);
  expect(await expectLight(newPage, page, '.hall')).not.toMatch(/assets\/(battleship|curuk)\//);

  await button(page, 'Add a bot').click();
  await button(page, 'Start').click();
  await confirmRandom(page);
  expect(await expectLight(newPage, page, '.roster')).not.toMatch(/assets\/curuk\//);
  await expectLight(newPage, page, '.roster', link.replace('/r/', '/tv/'));
});
