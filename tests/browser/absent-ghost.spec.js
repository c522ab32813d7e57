// A ghost whose node stays on the site when its page is closed.

import { button, cell, confirmStack, expectTurn, region } from './battleship.js';
import { expect, test } from './fixtures.js';
import { KEPT, choose, enter, openRoom } from './room.js';

async function fireVolley(page, round, ...cells) {
  await expectTurn(page, round);
  for (const name of cells) await cell(page, name).click();
  await page.getByRole('button', { name: /^Fire/ }).click();
}

test('no round waits for a ghost with a kept seat and a closed page', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const link = await openRoom(ana, await broadside('serve'), 'Ana');
  await choose(ana, 'Shots a round', '5');
  await expect(ana.getByRole('radio', { name: /^Party/ })).toHaveAccessibleName(/5 × 5, 5 shots$/);
  const bo = await enter(await newPage(), link, 'Bo', KEPT);
  const cy = await enter(await newPage(), link, 'Cy', KEPT);
  await button(ana, 'Start').click();
  for (const [index, page] of [ana, bo, cy].entries()) await confirmStack(page, `A${2 * index + 1}`);
  await fireVolley(ana, 1, 'A5', 'B5', 'C5', 'D5', 'E5');
  for (const page of [bo, cy]) await fireVolley(page, 1, 'A2');
  await expect(region(cy, 'You are a ghost')).toBeVisible();

  await cy.close();
  for (const round of [2, 3]) for (const page of [ana, bo]) await fireVolley(page, round, 'B2');
  await expectTurn(ana, 4);
  await fireVolley(ana, 4, 'C2');
  const seat = (name) => region(bo, 'Fleets').getByRole('listitem').filter({ hasText: name });
  await expect(seat('Ana')).toContainText('fired');
  await expect(seat('Cy')).toContainText('ghostaway');
});

test('an offline ghost can be skipped, and an offline fleet cannot', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const link = await openRoom(ana, await broadside('serve'), 'Ana');
  await choose(ana, 'Shots a round', '5');
  await expect(ana.getByRole('radio', { name: /^Party/ })).toHaveAccessibleName(/5 × 5, 5 shots$/);
  const [bo, cy] = [await enter(await newPage(), link, 'Bo'), await enter(await newPage(), link, 'Cy')];
  await button(ana, 'Start').click();
  for (const [index, page] of [ana, bo, cy].entries()) await confirmStack(page, `A${2 * index + 1}`);
  await fireVolley(ana, 1, 'A5', 'B5', 'C5', 'D5', 'E5');
  for (const page of [bo, cy]) await fireVolley(page, 1, 'A2');
  await expectTurn(ana, 2);
  for (const page of [bo, cy]) await page.close();
  // A closing page is first away, and can still be skipped then.
  await expect(region(ana, 'Fleets').locator('.state.offline')).toHaveText(['offline', 'offline']);

  await button(ana, 'Skip or drop Bo').click();
  await expect(button(ana, 'Drop from the game')).toBeVisible();
  await expect(button(ana, 'Skip this round')).toHaveCount(0);
  await ana.keyboard.press('Escape');
  await button(ana, 'Skip or drop Cy').click();
  await button(ana, 'Skip this round').click();
  await expect(ana.getByRole('log')).toContainText('Cy was skipped.');
});
