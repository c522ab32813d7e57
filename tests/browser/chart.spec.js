import { button, cell, centre, confirmRandom, expectTurn, fire, peg, playBots, swipe } from './battleship.js';
import { PHONE, expect, test } from './fixtures.js';

const cellWidth = async (page) => (await cell(page, 'A1').boundingBox()).width;

test('23 x 23 is playable on a phone by pinch, pan and buttons', async ({ newPage, broadside }) => {
  const page = await newPage(PHONE);
  await playBots(page, broadside, 'easy', 23);
  await confirmRandom(page);
  await expectTurn(page, 1);
  const whole = await cellWidth(page);
  const { x, y } = await centre(cell(page, 'L12'));

  const finger = (direction) => [
    { x: x + 30 * direction, y },
    { x: x + 120 * direction, y },
  ];
  await swipe(page, finger(-1), finger(1));
  await expect.poll(() => cellWidth(page)).toBeGreaterThan(40);
  await expect(cell(page, 'L12')).toBeInViewport();
  await expect(cell(page, 'R12')).not.toBeInViewport();
  await swipe(page, [
    { x: x + 120, y },
    { x: x - 120, y },
  ]);
  await expect(cell(page, 'R12')).toBeInViewport();
  await expect(button(page, 'Fire')).toBeDisabled();

  await cell(page, 'R12').tap();
  await button(page, 'Fire R12').tap();
  await expectTurn(page, 2);
  await expect(peg(page, 'R12')).toBeInViewport();

  for (let presses = 0; presses < 4; presses++) await button(page, 'Zoom out').tap();
  expect(await cellWidth(page)).toBeCloseTo(whole);
  await button(page, 'Zoom in').tap();
  expect(await cellWidth(page)).toBeGreaterThan(whole * 1.5);
});

test('the wheel zooms at the pointer, and a drag pans without firing', async ({ page, broadside }) => {
  await playBots(page, broadside, 'easy', 15);
  await confirmRandom(page);
  await expectTurn(page, 1);
  const whole = await cellWidth(page);
  const { x, y } = await centre(cell(page, 'H8'));
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -400);
  await expect.poll(() => cellWidth(page)).toBeGreaterThan(2 * whole);

  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 3 });
  await page.mouse.up();
  expect(Math.abs((await centre(cell(page, 'H8'))).x - (x - 100))).toBeLessThan(3);
  await fire(page, 1, 'I8');
  await expectTurn(page, 2);
  await expect(peg(page, 'H8')).toHaveCount(0);
});

test('against bots, a heat map follows the shots, and the fleet can be hidden', async ({
  page,
  broadside,
}) => {
  await playBots(page, broadside, 'easy', 8);
  await confirmRandom(page);
  await expectTurn(page, 1);
  await button(page, 'Heat map').click();
  await expect(cell(page, 'D4')).toHaveAccessibleName(/heat (9\d|100)%/);
  await expect(cell(page, 'A1')).toHaveAccessibleName(/heat [1-5]\d%/);
  await fire(page, 1, 'D4');
  await expect(cell(page, 'D4')).toHaveAccessibleName(/heat 0%/);
  await button(page, 'Heat map').click();
  await expect(page.locator('.heat rect')).toHaveCount(0);

  await button(page, 'Hide my fleet').click();
  await expect(page.locator('.ships .ship')).toHaveCount(0);
});
