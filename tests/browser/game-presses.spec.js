// A press does what was meant, and what is pressed can be seen and read.

import { button, cell, confirmRandom, expectTurn, headline, playBots, region, resign } from './battleship.js';
import { PHONE, expect, stopClock } from './fixtures.js';
import { KEPT, asOwner, enterAs, openRoomAs, start, test, twoAtRoundOne } from './own-node.js';

test('Enter on a button that has then done its job leaves the focus on the chart', async ({
  page,
  broadside,
}) => {
  await playBots(page, broadside, 'easy', 10);
  await confirmRandom(page);
  await expectTurn(page, 1);
  await cell(page, 'A1').press('Enter');
  await button(page, 'Fire A1').press('Enter');
  await expectTurn(page, 2);
  await expect(cell(page, 'A1')).toBeFocused();
});

test('a press at Fire just as the game ends is no Play again', async ({ page, newPage, broadside }) => {
  await page.clock.install();
  const { bo } = await twoAtRoundOne(page, newPage, broadside, { shots: 2, keeper: KEPT });
  await cell(page, 'E5').click();
  await expect(button(page, 'Fire 1/2')).toBeEnabled();
  await stopClock(page);
  await resign(bo);
  const step = () => page.clock.runFor(20).then(() => headline(page).textContent());
  await expect.poll(step, { intervals: [200] }).toBe('Victory!');
  await button(page, 'Play again').click({ force: true });
  await page.clock.resume();
  await button(page, 'Play again').click();
  await expect(page.locator('.hall')).toBeVisible();
});

test('Play that is pressed again before the page has gone makes one game', async ({ page, broadside }) => {
  const { url } = await broadside();
  await page.goto(url);
  // An answer with no content leaves the page where it is, as a slow one does for a while.
  const asked = page.waitForRequest((request) => request.isNavigationRequest());
  await page.route(/./, (route) =>
    route.request().isNavigationRequest() ? route.fulfill({ status: 204 }) : route.continue(),
  );
  await button(page, 'Play').click();
  await asked;
  const posts = await button(page, 'Play').evaluate((play) => {
    let posts = 0;
    window.fetch = () => new Promise(() => posts++);
    play.click();
    return posts;
  });
  expect(posts).toBe(0);
});

test('a full table shows whole names and a clear chart on small screens, and fits a TV', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana', KEPT, '0');
  await asOwner(page, { set: { rules: 'party' } });
  const others = [
    await enterAs(await newPage(PHONE), link, 'Alexandra K', KEPT),
    await enterAs(await newPage(), link, 'Alexandra M', KEPT),
  ];
  for (let bots = 0; bots < 7; bots++) await asOwner(page, { addBot: 'easy' });
  const tv = await newPage({ viewport: { width: 960, height: 540 } });
  await tv.goto(link.replace('/r/', '/tv/'));
  await start(page, 10);
  for (const each of [page, ...others]) await confirmRandom(each);
  await expectTurn(page, 1);

  for (const [width, height] of [
    [360, 560],
    [360, 640],
    [1280, 800],
    [1366, 657],
    [1920, 950],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    await expect(button(page, 'Fire 0/2')).toBeInViewport({ ratio: 1 });
    const cut = await region(page, 'Fleets')
      .locator('bdi')
      .evaluateAll((names) => names.filter((name) => name.scrollWidth > name.clientWidth).length);
    expect(cut, `names that are cut at ${width} x ${height}`).toBe(0);
  }

  const overflow = () => tv.evaluate(() => document.documentElement.scrollHeight - innerHeight);
  await expect(headline(tv)).toHaveText('Round 1');
  expect(await overflow()).toBe(0);
  for (const each of [page, ...others]) await resign(each);
  await expect(region(tv, 'Awards')).toBeVisible();
  expect(await overflow()).toBe(0);
});
