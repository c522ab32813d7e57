// Curuk on one phone: presses that were not meant, other keyboards, and the review.

import {
  LONG_CLOCK,
  advice,
  button,
  clickMove,
  expectFingers,
  expectTurn,
  followHint,
  hand,
  moves,
  order,
  prompt,
  resign,
  result,
} from './curuk.js';
import { PHONE, expect, expectNoSidewaysScroll, stopClock, test } from './fixtures.js';

const ON_ITS_SIDE = { width: 640, height: 360 };

async function shareScreen(page, broadside, ...options) {
  const players = ['--name', 'Ana', '--one-screen', 'Bo'];
  await page.goto((await broadside('curuk', ...players, '--clock-seconds', LONG_CLOCK, ...options)).url);
  await expectTurn(page, 1);
  return order(page);
}

test('a double tap on the target chooses nothing for the next player', async ({ newPage, broadside }) => {
  const page = await newPage(PHONE);
  await page.clock.install();
  const [first, second] = await shareScreen(page, broadside);
  await hand(page, first, 'left').tap();
  await expect(hand(page, second, 'left')).toHaveAttribute('data-state', 'target');
  const { x, y, width, height } = await hand(page, second, 'left').boundingBox();
  const tapTarget = () => page.touchscreen.tap(x + width / 2, y + height / 2);

  // The page's time stands, so the second tap is a quick one however slow this machine is.
  await stopClock(page);
  await tapTarget();
  await expect(async () => {
    await page.clock.runFor(20);
    expect(await prompt(page).textContent()).toBe(`${second}, choose one of your hands.`);
  }).toPass();
  await tapTarget();
  await page.keyboard.press('ArrowLeft');
  await page.clock.resume();
  await expectTurn(page, 2);
  await expect(button(page, 'My left')).toHaveAttribute('aria-pressed', 'false');
  await tapTarget();
  await expect(button(page, 'My left')).toHaveAttribute('aria-pressed', 'true');
});

test('cutoff is shown, and a French keyboard gives fingers without Shift', async ({ page, broadside }) => {
  await page.setViewportSize(ON_ITS_SIDE);
  const [first] = await shareScreen(page, broadside, '--cutoff');
  await expect(page.getByRole('region', { name: 'Hands' })).toContainText('Cutoff: five or more is a fist');
  await expect(page.getByRole('region', { name: 'Hands' })).toBeInViewport({ ratio: 1 });
  await expectNoSidewaysScroll(page);
  for (const ply of [1, 2, 3, 4]) await clickMove(page, ply);
  await expectTurn(page, 5);
  for (const key of ['ArrowLeft', 'ArrowDown']) await page.keyboard.press(key);
  await page.locator('body').dispatchEvent('keydown', { key: 'é', code: 'Digit2' });
  await expectTurn(page, 6);
  await expectFingers(page, first, [2, 2]);
});

test('the review names each fault under its own move, beside the board', async ({ newPage, broadside }) => {
  const page = await newPage(PHONE);
  const [first, second] = await shareScreen(page, broadside);
  for (const ply of [1, 2]) await clickMove(page, ply);
  await expectTurn(page, 3);
  for (const name of ['My left', 'Their right']) await button(page, name).tap();
  await expectTurn(page, 4);
  await followHint(page);
  await expectTurn(page, 5);
  await resign(page);
  await expect(result(page)).toContainText(`${first} resigned.`);
  await expect(page.locator('main')).not.toContainText('lost the game');
  await expect(moves(page).nth(2)).toContainText('turned a win into a loss');

  for (const [ply, fault] of [
    [1, ''],
    [2, 'risked the game'],
    [3, 'turned a win into a loss'],
  ]) {
    const row = moves(page).nth(ply - 1);
    await row.getByRole('button').tap();
    await expect(prompt(page)).toHaveText(`Move ${ply} of 4`);
    await expect(advice(page)).toHaveText(fault);
    await expect(row).toBeInViewport();
    await expect(page.getByRole('region', { name: 'Hands' })).toBeInViewport({ ratio: 0.99 });
  }
  await expectFingers(page, second, [2, 4]);
  await button(page, 'Better move').tap();
  await expect(prompt(page)).toHaveText('Instead of move 3');
  await expectFingers(page, second, [2, 1]);

  await page.setViewportSize(ON_ITS_SIDE);
  await expectNoSidewaysScroll(page);
});
