// What follows when a member leaves a room.

import { button, expectTurn } from './battleship.js';
import { expect, test } from './fixtures.js';
import { KEPT, enter, member, openRoom, pressAndConfirm, startGame } from './room.js';

test('whoever leaves in the middle of a game resigns it, on either kind of seat', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const leavers = {
    Bo: await enter(await newPage(), link, 'Bo'),
    Cy: await enter(await newPage(), link, 'Cy', KEPT),
  };
  await startGame(page, leavers.Bo, leavers.Cy);
  for (const [name, leaver] of Object.entries(leavers)) {
    await expectTurn(leaver, 1);
    await button(leaver, 'Room').click();
    await pressAndConfirm(leaver, 'Leave');
    await expect(leaver.getByText('You have left the room.')).toBeVisible();
    await expect(page.locator('.logbook')).toContainText(`${name} resigned.`);
  }
});

test('whoever leaves while their link is down resigns when it is back', async ({
  page,
  newPage,
  broadside,
  relay,
}) => {
  const link = await relay(await openRoom(page, await broadside('serve'), 'Ana'));
  const bo = await enter(await newPage(), link.url, 'Bo', KEPT);
  await startGame(page, bo);
  await expectTurn(bo, 1);
  await button(bo, 'Room').click();
  // Its wait for the game must not run out first.
  await bo.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (act, ms) => setTimeout(act, ms === 5000 ? 60_000 : ms);
  });
  link.cut();
  await pressAndConfirm(bo, 'Leave');
  link.mend();
  await expect(page.locator('.logbook')).toContainText('Bo resigned.');
  await expect(bo.getByText('You have left the room.')).toBeVisible();
});

test('a muted member who leaves and enters again is still muted', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(), link, 'Bo');
  await button(page, 'Manage Bo').click();
  await button(page, 'Mute').click();
  await expect(member(bo, 'Bo')).toContainText('muted');
  await pressAndConfirm(bo, 'Leave');
  await expect(bo.getByText('You have left the room.')).toBeVisible();
  await enter(bo, link, 'Cy');
  await expect(member(page, 'Cy')).toContainText('muted');
});
