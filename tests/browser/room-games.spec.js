// The games of an evening, all behind one link.

import {
  SHIPS,
  button,
  confirmRandom,
  confirmStack,
  expectShips,
  expectTurn,
  headline,
  region,
  resign,
} from './battleship.js';
import { LONG_CLOCK, clickMove, moves, order } from './curuk.js';
import { PHONE, expect, expectAccessible, test } from './fixtures.js';
import { recordTexts } from './passing.js';
import {
  KEPT,
  answerPrompt,
  choose,
  concedeTo,
  enter,
  knock,
  member,
  openRoom,
  pressAndConfirm,
  say,
  situation,
  startGame,
} from './room.js';

const fleets = (page) => region(page, 'Fleets').locator('bdi');
const tallyOf = (page, name) => page.getByRole('row', { name }).getByRole('cell');

async function expectFleets(page, names) {
  await expect.poll(async () => (await fleets(page).allTextContents()).sort()).toEqual(names);
}

test('a rematch has one more, and the next one fewer', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(PHONE), link, 'Bo', KEPT);
  await startGame(page, bo);

  const cy = await newPage();
  await knock(cy, link, 'Cy');
  await expect(headline(cy)).toHaveText('Round 1');
  await expect(cy.getByText('You are watching, and ready for the next game.')).toBeVisible();
  await button(bo, 'Chat').tap();
  await say(bo, 'I give up');
  await expect(button(page, 'Chat')).toHaveAttribute('data-unread', '1');
  await expectAccessible(bo);
  await button(bo, 'Close').tap();
  await concedeTo(page, bo);
  await expect(headline(cy)).toHaveText('Game over');
  await expect(cy.getByRole('link', { name: 'Watch the replay' })).toBeVisible();
  await expectAccessible(cy);

  for (const each of [page, bo]) await button(each, 'Play again').click();
  await startGame(page, bo, cy);
  await expectFleets(page, ['Ana', 'Bo', 'Cy']);
  await concedeTo(page, bo, cy);

  for (const each of [page, cy]) await button(each, 'Play again').click();
  await expect(tallyOf(page, 'Ana')).toHaveText(['2', /^\d+$/]);
  await expect(tallyOf(page, 'Cy')).toHaveText(['1', /^\d+$/]);
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Transcript 2' }).click();
  expect((await download).suggestedFilename()).toMatch(/^\w{6}\.transcript$/);
  // Whoever looks at a replay is still there for the next game.
  const opened = cy.context().waitForEvent('page');
  await cy.getByRole('link', { name: 'Replay 1' }).click();
  await expect(region(await opened, 'Standings').getByRole('button')).toHaveCount(2);

  const toasts = await recordTexts(bo, '.toast');
  await startGame(page, cy);
  expect(await toasts()).toContain('The next game has begun');
  await expectFleets(bo, ['Ana', 'Cy']);
  await expect(button(bo, 'Play the next game')).toBeVisible();
  expect(bo.url()).toBe(link);
});

test('a game that is made again keeps a confirmed fleet, through a reload and a restart', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/WebSocket connection .* failed/, /Failed to load resource/);
  const site = await broadside('serve');
  const link = await openRoom(page, site, 'Ana', KEPT);
  await page.getByRole('radio', { name: /^Classic/ }).click();
  const bo = await enter(await newPage(), link, 'Bo');
  await button(page, 'Add a bot').click();
  await expect(member(page, 'Medium')).toContainText('ready');
  await button(page, 'Start').click();
  await confirmStack(page, 'A2');
  await expect(headline(page)).toHaveText('Your fleet is ready');
  await expectAccessible(page);
  await pressAndConfirm(bo, 'Sit this one out');
  await expectTurn(page, 1);
  await expect(headline(bo)).toHaveText('Round 1');
  const stack = SHIPS.map((ship) => `${ship} A2 h`);
  await expectShips(page, stack);

  await page.reload();
  await expectTurn(page, 1);
  await site.kill();
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await page.locator('[data-cell=E5]').click();
  await site.restart();
  await expectTurn(page, 2);
  await expectShips(page, stack);
  await expect(headline(bo)).toHaveText('Round 2');

  await pressAndConfirm(page, 'Abandon the game');
  await expect(region(bo, 'Chat')).toContainText('Ana abandoned the game.');
  await expect(situation(page)).toHaveText('Play the next game?');
});

test('a TV owns the room, and steers a game that waits for somebody', async ({
  page: tv,
  newPage,
  broadside,
}) => {
  await tv.clock.install();
  await tv.goto((await broadside('serve')).url);
  await button(tv, 'Open on this TV').click();
  await tv.getByRole('radio', { name: /^Classic/ }).click();
  await choose(tv, 'Grid', '5');
  await choose(tv, 'Time for a round', '120');
  const link = tv.url().replace('/tv/', '/r/');
  const [ana, bo] = [
    await enter(await newPage(), link, 'Ana'),
    await enter(await newPage(), link, 'Bo', KEPT),
  ];
  await button(tv, 'Start').click();
  for (const page of [ana, bo]) await confirmRandom(page);
  await button(tv, 'Pause').click();
  await expect(ana.getByRole('timer')).toHaveText('paused');
  await button(tv, 'Resume').click();
  await expect(tv.getByRole('img', { name: 'QR code' })).toBeInViewport();
  await expectAccessible(tv);

  await bo.close();
  await expect(region(tv, 'Fleets')).toContainText('away');
  await ana.locator('[data-cell=A1]').click();
  await tv.clock.fastForward(10_000);
  await answerPrompt(tv, 'Bo is not there', 'Skip this round');
  await expectTurn(ana, 2);
  await expect(headline(tv)).toHaveText('Round 2');
  await button(tv, 'Bo is not there').click();
  await pressAndConfirm(tv, 'Drop');
  await expect(headline(ana)).toHaveText('Victory!');
  await expect(tallyOf(tv, 'Ana').first()).toHaveText('1');
  await tv.clock.fastForward(55_000);
  await expect(situation(tv)).toHaveText('Waiting for players');
});

test('Curuk is played in the room, and its TV shows it', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(PHONE), link, 'Bo', KEPT);
  await page.getByRole('radio', { name: 'Curuk' }).click();
  await choose(page, 'Clock', LONG_CLOCK);
  await expect(region(bo, 'Next game')).toContainText('Curuk');
  await button(page, 'Start').click();
  await button(bo, 'Ready').tap();
  // In the owner's own browser, it is still no seat.
  const tv = await page.context().newPage();
  await tv.goto(link.replace('/r/', '/tv/'));
  await expect(tv.locator('.prompt')).toContainText('is thinking');
  await expect(button(tv, 'Resign')).toBeHidden();
  await expectAccessible(tv);
  await tv.setViewportSize({ width: 960, height: 540 });
  const players = (await order(tv))[0] === 'Ana' ? [page, bo] : [bo, page];
  for (let ply = 1; ply <= 6; ply++) await clickMove(players[(ply - 1) % 2], ply);
  await expect(moves(tv).nth(5)).toBeInViewport({ ratio: 0.9 });
  await resign(bo);
  await expect(region(tv, 'Result')).toContainText('Ana wins!');
  await expect(tallyOf(tv, 'Ana')).toHaveText(['1', '100']);
  await button(bo, 'Play again').tap();
  await expect(member(bo, 'Bo').locator('.state')).toHaveText('ready');
});
