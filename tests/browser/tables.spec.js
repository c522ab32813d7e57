// A room with more players than one table seats.

import { button, confirmRandom, headline, region } from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import {
  KEPT,
  choose,
  chooseRules,
  concedeTo,
  enter,
  openRoom,
  pressAndConfirm,
  rewriteEvents,
} from './room.js';

test('two tables end apart, and their winners play a final', async ({ page, newPage, broadside }) => {
  test.slow();
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  const pages = { Ana: page };
  for (const name of ['Bo', 'Cy', 'Di']) pages[name] = await enter(await newPage(PHONE), link, name, KEPT);
  const tv = await newPage({ viewport: { width: 1920, height: 1080 } });
  await tv.goto(link.replace('/r/', '/tv/'));
  await choose(page, 'Most at a table', '2');
  await page.getByLabel('Title of the room').fill('<b>Fridays');
  await page.keyboard.press('Enter');
  await expect(pages.Bo).toHaveTitle('<b>Fridays · broadside');
  await expect(page.getByText('Next: 2 tables of 2 players.')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Start').click();
  for (const each of Object.values(pages)) await confirmRandom(each);
  for (const each of Object.values(pages)) await expect(headline(each)).toHaveText('Round 1: your shot');

  const tables = region(tv, 'Tables').getByRole('listitem');
  const [own, other] = [tables.filter({ hasText: 'Ana' }), tables.filter({ hasNotText: 'Ana' })];
  await expect(tables).toHaveCount(2);
  await expectAccessible(tv);
  const rival = (await own.locator('bdi').allTextContents()).find((name) => name !== 'Ana');
  const [winner, loser] = await other.locator('bdi').allTextContents();
  const otherName = await other.locator('> b').textContent();
  await concedeTo(page, pages[rival]);
  await button(pages[rival], 'Play again').tap();
  await expect(region(pages[rival], 'Tonight').getByRole('row', { name: 'Ana' })).toContainText('100');
  await expectAccessible(pages[rival]);
  await expectNoSidewaysScroll(pages[rival]);
  await button(pages[rival], `Watch ${otherName}`).tap();
  await expect(headline(pages[rival])).toHaveText('Round 1');

  // The owner reaches the other table from her own ending, which stays.
  await button(page, `Manage ${otherName}`).click();
  await expectAccessible(page);
  await button(page.getByRole('group', { name: loser }), 'Drop').click();
  await button(page.getByRole('dialog').filter({ has: button(page, 'Cancel') }), 'Drop').click();
  await expect(headline(pages[winner])).toHaveText('Victory!');
  await expect(headline(page)).toHaveText('Victory!');

  for (const each of [pages[winner], page]) await button(each, 'Play again').click();
  await expect(region(page, 'In the room').locator('.state.ready')).toHaveCount(3);
  await pressAndConfirm(page, 'Final');
  for (const each of [page, pages[winner]]) await confirmRandom(each);
  await expect(headline(page)).toHaveText('Round 1: your shot');
  await concedeTo(page, pages[winner]);
  await button(page, 'Play again').click();
  await expect(region(page, 'Tonight').getByRole('row').nth(1).getByRole('cell')).toHaveText(['2', '200']);
  await expect(region(page, 'Finished games')).toContainText('3. Battleship · Final');
  await pressAndConfirm(page, 'New season');
  await expect(button(page.getByRole('main'), 'New season')).toBeHidden();
});

test('a TV fits a title and the plan, on a later night too, and names all who are awaited', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  for (const name of ['Bo', 'Cy']) await enter(await newPage(PHONE), link, name, KEPT);
  await chooseRules(page, 'Storm');
  await choose(page, 'Most at a table', '2');
  await page.getByLabel('Title of the room').fill('Fridays');
  await page.keyboard.press('Enter');
  const tv = await newPage({ viewport: { width: 1920, height: 1080 }, locale: 'id' });
  await rewriteEvents(tv, (event) => (event.room ? { room: { ...event.room, games: 9 } } : event));
  await tv.goto(link.replace('/r/', '/tv/'));
  await expect(page.getByText('Next: 2 tables of 2 players. A bot takes the free seat.')).toBeVisible();
  await expect(tv.getByText('Fridays')).toBeVisible();
  for (const part of ['.address', '.next-game li:last-child', '.chat'])
    await expect(tv.locator(part)).toBeInViewport({ ratio: 1 });
  expect((await tv.locator('.qr').boundingBox()).height).toBeGreaterThan(400);
  await expectAccessible(tv);
  await button(page, 'Start').click();
  for (const name of ['Ana', 'Bo', 'Cy'])
    await expect(tv.locator('.hall-head')).toContainText(new RegExp(`Menunggu .*${name}`));
});
