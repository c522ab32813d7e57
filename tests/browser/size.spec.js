// No page has a browser fetch more than 300 KB of scripts and styles, as they are sent.

import { button, confirmRandom, resign } from './battleship.js';
import { expect, test } from './fixtures.js';
import { openRoom } from './room.js';

const MOST_BYTES = 300_000;
/** Its words are the longest. */
const FRENCH = { locale: 'fr' };

/** Weighs all that `page` has fetched by the time it shows `selector`, and gives the files' names. */
async function expectLight(page, selector) {
  await expect(page.locator(selector)).toBeVisible();
  const fetched = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name, encodedBodySize }) => ({ name, size: encodedBodySize })),
  );
  const files = fetched.filter(({ name }) => /\.(js|css)$/.test(name));
  const names = files.map(({ name }) => name).join(' ');
  expect(files.filter(({ size }) => size === 0)).toEqual([]);
  expect(names).toContain('/words/fr.js');
  const bytes = files.reduce((total, { size }) => total + size, 0);
  console.log(
    `${bytes} bytes for ${selector} at ${new URL(page.url()).pathname.split('/')[1] || 'the root'}`,
  );
  expect.soft(bytes, `${page.url()} with ${selector}`).toBeLessThan(MOST_BYTES);
  return names;
}

async function expectLightAt(newPage, url, selector) {
  const page = await newPage(FRENCH);
  await page.goto(url);
  await expectLight(page, selector);
  await page.close();
}

test('at home, the front page, a seat and a replay are light', async ({ page, newPage, broadside }) => {
  const { url } = await broadside();
  const replayLink = () => page.getByRole('link', { name: 'Watch the replay' }).getAttribute('href');
  await page.goto(url);
  await expectLightAt(newPage, page.url(), 'form');
  await button(page, 'Play').click();
  await confirmRandom(page);
  await expectLightAt(newPage, page.url(), '[role=grid]');
  await resign(page);
  await expectLightAt(newPage, await replayLink(), '.scrubber');

  await page.goto(url);
  await page.getByRole('radio', { name: 'Curuk' }).check();
  await button(page, 'Play').click();
  await expect(page.locator('.board')).toBeVisible();
  await expectLightAt(newPage, page.url(), '.board');
  await resign(page);
  await expectLightAt(newPage, await replayLink(), '.scrubber');
});

test('the front page, a room and its TV are light, and fetch a game only to show it', async ({
  page,
  newPage,
  broadside,
}) => {
  const site = await broadside('serve');
  await expectLightAt(newPage, site.url, '.hero');
  const link = await openRoom(page, site, 'Ana');

  // The heaviest way: in by the door, through the room, and into a game with a node of one's own.
  const bo = await newPage(FRENCH);
  await bo.goto(link);
  await bo.getByRole('textbox').fill('Bo');
  await bo.keyboard.press('Enter');
  expect(await expectLight(bo, '.hall')).not.toMatch(/\/(battleship|curuk)\/.*view/);
  await button(page, 'Start').click();
  await confirmRandom(page);
  for (const name of ['Hasard', 'Valider']) await button(bo, name).click();
  expect(await expectLight(bo, '.roster')).not.toMatch(/\/curuk\//);
  await expectLightAt(newPage, link.replace('/r/', '/tv/'), '.roster');
});
