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
