// Whole games against bots: by mouse, by touch and by keyboard.

import {
  SHIPS,
  boat,
  button,
  cell,
  centre,
  confirmRandom,
  detail,
  drag,
  expectSameAfterRefresh,
  expectShips,
  expectTurn,
  heard,
  headline,
  peg,
  playBots,
  playToTheEnd,
  region,
  swipe,
} from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';

test('a whole game by mouse, with drag and drop and every animation', async ({ page, broadside }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await playBots(page, broadside, 'easy', 5);
  await expect(region(page, 'Dock').getByRole('button')).toHaveCount(10);
  await expect(button(page, 'Confirm')).toBeDisabled();

  // A boat from the dock is carried by its middle.
  for (const [index, ship] of SHIPS.entries())
    await drag(page, boat(page, ship), cell(page, `C${index + 1}`));
  await expectShips(page, [
    'carrier A1 h',
    'battleship B2 h',
    'cruiser B3 h',
    'submarine B4 h',
    'destroyer C5 h',
  ]);
  await drag(page, cell(page, 'D5'), cell(page, 'B5'));
  await drag(page, cell(page, 'B4'), region(page, 'Dock'));
  await expectShips(page, ['carrier A1 h', 'battleship B2 h', 'cruiser B3 h', 'destroyer A5 h']);
  await drag(page, boat(page, 'submarine', 'vertical'), cell(page, 'E4'));
  await button(page, 'Confirm').click();

  await expectTurn(page, 1);
  await expect(region(page, 'Dock')).toHaveCount(0);
  await expectShips(page, [
    'carrier A1 h',
    'battleship B2 h',
    'cruiser B3 h',
    'submarine E3 v',
    'destroyer A5 h',
  ]);
  await playToTheEnd(page, (name) => cell(page, name).click());
  await expect(page.locator('.ships [data-ship]')).toHaveCount(10);

  await button(page, 'Play again').click();
  await confirmRandom(page);
  await expectTurn(page, 1);
});

test('a whole game by touch at 360 x 640', async ({ newPage, broadside }) => {
  const page = await newPage({ ...PHONE, colorScheme: 'dark' });
  await playBots(page, broadside, 'easy', 5);
  await expect(button(page, 'Confirm')).toBeInViewport({ ratio: 1 });
  for (const [index, ship] of SHIPS.entries()) {
    await boat(page, ship).tap();
    await cell(page, `A${index + 1}`).tap();
  }
  await cell(page, 'A5').tap();
  await cell(page, 'D4').tap();
  await button(page, 'Turn').tap();
  await expectShips(page, [
    'carrier A1 h',
    'battleship A2 h',
    'cruiser A3 h',
    'submarine A4 h',
    'destroyer D4 v',
  ]);
  await swipe(page, [await centre(cell(page, 'A4')), await centre(cell(page, 'A5'))]);
  await expectShips(page, [
    'carrier A1 h',
    'battleship A2 h',
    'cruiser A3 h',
    'submarine A5 h',
    'destroyer D4 v',
  ]);
  await expectAccessible(page);
  await button(page, 'Confirm').tap();
  await expectTurn(page, 1);

  await test.step('one tap only aims, and scrolling fires no shot', async () => {
    await cell(page, 'C4').tap();
    await expect(detail(page)).toHaveText('Tap C4 again to fire.');
    await swipe(page, [await centre(cell(page, 'C4')), await centre(cell(page, 'C1'))]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(button(page, 'Fire C4')).toBeEnabled();
    await expect(peg(page, 'C4')).toHaveCount(0);
    await expectAccessible(page);
  });

  await playToTheEnd(page, async (name) => {
    await cell(page, name).tap();
    await (name.startsWith('A') ? button(page, `Fire ${name}`) : cell(page, name)).tap();
  });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test('a whole game by keyboard alone, heard by a screen reader', async ({ page, broadside }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    for (
      let tabs = 0;
      tabs < 30 && !(await target.evaluate((element) => element.matches(':focus')));
      tabs++
    ) {
      await press('Tab');
    }
    await expect(target).toBeFocused();
  };
  await page.goto((await broadside()).url);
  await tabTo(page.getByRole('radio', { name: /^Storm/ }));
  await press('ArrowRight', 'ArrowRight');
  await tabTo(page.getByRole('combobox', { name: 'Grid' }));
  await press('ArrowDown', 'ArrowDown');
  await tabTo(button(page, 'Play'));
  await press('Enter');

  await tabTo(boat(page, 'carrier'));
  await press('Enter', 'Enter');
  await expect(heard(page)).toContainText('carrier: A1 to E1.');
  await press('Enter', 'ArrowDown', 'r', 'Enter');
  for (let ship = 0; ship < 3; ship++) await press('Enter', 'ArrowDown', 'ArrowRight', 'Enter');
  await expectShips(page, [
    'carrier A1 h',
    'battleship A2 v',
    'cruiser B3 h',
    'submarine C4 h',
    'destroyer D5 h',
  ]);
  await expect(button(page, 'Confirm')).toBeFocused();

  await tabTo(cell(page, 'D5'));
  await press('Enter', 'Home', 'ArrowRight', 'Enter');
  await expect(cell(page, 'B5')).toHaveAccessibleName('B5, your destroyer');
  await tabTo(button(page, 'Confirm'));
  await press('Enter');

  await expectTurn(page, 1);
  await playToTheEnd(page, async (name) => {
    if (name === 'A1') await press('Home', 'PageUp');
    else if (name.startsWith('A')) await press('Home', 'ArrowDown');
    else await press('ArrowRight');
    await expect(cell(page, name)).toBeFocused();
    await press('Enter');
    await expect(page.locator('.logbook')).toContainText(`${name}: `);
    if (name === 'A1') await expect(heard(page)).toContainText(/A1: (hit|miss)/);
  });
  await expect(heard(page)).toContainText(/Game over\. Survivor: .* Top scorer: /);
  await expectSameAfterRefresh(page);
});

test('a double click fires once', async ({ page, broadside }) => {
  await playBots(page, broadside, 'easy', 10);
  await confirmRandom(page);
  await expectTurn(page, 1);
  await cell(page, 'B2').click();
  await expectTurn(page, 2);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await cell(page, 'C3').click();
  await expectTurn(page, 3);
  await expect(detail(page)).toContainText('C3: ');
});

test('Enter fires only at the reticle, so a second Enter fires nothing', async ({ page, broadside }) => {
  await playBots(page, broadside, 'easy', 10);
  const enter = () => page.keyboard.press('Enter');
  await button(page, 'Random').click();
  await expect(button(page, 'Confirm')).toBeEnabled();
  await button(page, 'Confirm').press('Enter');
  await expectTurn(page, 1);
  await enter();
  await expect(detail(page)).toHaveText('Press Enter to fire at A1.');

  await page.keyboard.press('ArrowRight');
  await enter();
  await expectTurn(page, 2);
  await enter();
  await expect(detail(page)).toHaveText('Press Enter to fire at B1.');
  await expect(headline(page)).toHaveText('Round 2: your shot');

  await cell(page, 'C3').click();
  await expectTurn(page, 3);
  await cell(page, 'G7').hover();
  await expect(page.locator('[data-at=G7] .reticle')).toBeVisible();
  await enter();
  await expectTurn(page, 4);
  await expect(page.locator('.logbook .shot')).toHaveText([/^G7/, /^C3/, /^B1/]);
});

test('a click that slides 10 px within a cell still fires, zoomed or not', async ({ page, broadside }) => {
  await playBots(page, broadside, 'easy', 10);
  await confirmRandom(page);
  for (const [index, name] of ['E5', 'F6'].entries()) {
    await expectTurn(page, index + 1);
    const { x, y } = await centre(cell(page, name));
    await page.mouse.move(x - 5, y);
    await page.mouse.down();
    await page.mouse.move(x + 5, y);
    await page.mouse.up();
    await expect(peg(page, name)).toBeVisible();
    await button(page, 'Zoom in').click();
  }
});

test('no phase is wider than a phone on its side', async ({ newPage, broadside }) => {
  const page = await newPage({ viewport: { width: 640, height: 360 }, locale: 'fr-FR' });
  await playBots(page, broadside, 'easy', 10);
  for (const name of ['Hasard', 'Valider', 'Abandonner']) {
    await expect(button(page, name)).toBeEnabled();
    await expectNoSidewaysScroll(page);
    await button(page, name).click();
  }
  await button(page.getByRole('dialog'), 'Abandonner').click();
  const replay = page.getByRole('link', { name: 'Revoir la partie' });
  await expect(replay).toBeVisible();
  await expectNoSidewaysScroll(page);
  await page.goto(await replay.getAttribute('href'));
  await expect(page.getByRole('slider')).toBeVisible();
  await expectNoSidewaysScroll(page);
});
