// A room's big screen: it fits, and stays for the whole end of a game.

import { button, fire, headline, region, resign } from './battleship.js';
import { expect, test } from './fixtures.js';
import { KEPT, enter, openRoom, pressAndConfirm, rewriteEvents, situation, startGame } from './room.js';

const TV = { viewport: { width: 960, height: 540 } };

async function expectToFit(tv) {
  const size = await tv
    .locator('html')
    .evaluate((all) => ({ width: all.scrollWidth, height: all.scrollHeight }));
  expect.soft(size).toEqual(TV.viewport);
}

/** Plays a game to its end, which then waits for Bo's device. */
async function endWithoutBo(page, newPage, broadside) {
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  await page.getByRole('radio', { name: /^Classic/ }).click();
  const [bo, cy] = [await enter(await newPage(), link, 'Bo'), await enter(await newPage(), link, 'Cy', KEPT)];
  const tv = await newPage(TV);
  await tv.clock.install();
  await tv.goto(link.replace('/r/', '/tv/'));
  await startGame(page, bo, cy);
  // A carrier fills a row or a column, so it lies on the diagonal.
  for (const [index, name] of ['A1', 'B2', 'C3', 'D4', 'E5'].entries())
    for (const each of [page, bo, cy]) await fire(each, index + 1, name);
  await expect(headline(tv)).toHaveText('Round 6');
  await expectToFit(tv);
  await bo.goto('about:blank');
  for (const each of [cy, page]) await resign(each);
  await expect(headline(tv)).not.toHaveText(/^Round/);
  return { link, bo, tv };
}

test('it waits for a slow reveal, and then shows the titles and the awards', async ({
  page,
  newPage,
  broadside,
}) => {
  const { link, bo, tv } = await endWithoutBo(page, newPage, broadside);
  await expect(button(page, 'Play again')).toBeVisible();
  await tv.clock.fastForward(60_000);
  await bo.goto(link);
  for (const name of ['Top scorer', 'Awards']) await expect(region(tv, name)).toBeInViewport({ ratio: 1 });
  await expect(region(tv, 'Tonight')).toBeVisible();
  await expectToFit(tv);
  await tv.clock.fastForward(55_000);
  await expect(situation(tv)).toBeVisible();
});

test('the owner ends the wait for a reveal, and the game counts', async ({ page, newPage, broadside }) => {
  await page.clock.install();
  const { tv } = await endWithoutBo(page, newPage, broadside);
  await expect(button(page, 'Play again')).toBeVisible();
  await page.clock.fastForward(10_000);
  await button(page, 'The result is held up').click();
  await pressAndConfirm(page, 'Stop waiting');
  await expect(region(tv, 'Tonight').getByRole('row')).toHaveCount(4);
});

test('it fits 960 x 540, and shows every row of a long list of standings', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const tv = await newPage(TV);
  await tv.clock.install();
  let count = 0;
  await rewriteEvents(tv, (event) => {
    const players = Array.from({ length: count }, (_, index) => {
      return { id: 100 + index, name: `Player ${index + 1}`, gamesTonight: 1, placePoints: 500 - index };
    });
    event.room?.members.push(...players.slice(0, -1));
    return event.room ? { room: { ...event.room, games: count, former: players.slice(-1) } } : event;
  });
  const last = () => tv.getByRole('row', { name: `Player ${count}` });
  for (count of [0, 16, 30]) {
    await tv.goto(link.replace('/r/', '/tv/'));
    await expect(tv.getByRole('img', { name: 'QR code' })).toBeInViewport({ ratio: 1 });
    await expectToFit(tv);
    if (count === 16) await expect(last()).toBeInViewport({ ratio: 0.9 });
  }
  await expect(last()).toContainText('left');
  await tv.clock.fastForward(8000);
  await expect(last()).toBeInViewport({ ratio: 0.9 });
});
