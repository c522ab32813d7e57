import {
  SHIPS,
  boat,
  button,
  cell,
  centre,
  expectSameAfterRefresh,
  expectShips,
  expectTurn,
  playBots,
} from './battleship.js';
import { expect, expectAccessible, test } from './fixtures.js';

test.beforeEach(({ page, broadside }) => playBots(page, broadside, 'easy', 10));

async function place(page, ship, lying, name) {
  await boat(page, ship, lying).click();
  await cell(page, name).click();
}

test('nothing wraps or sticks out at an edge', async ({ page }) => {
  for (const [lying, name, line] of [
    ['horizontal', 'H1', 'cruiser H1 h'],
    ['horizontal', 'I2', 'cruiser H2 h'],
    ['vertical', 'A8', 'cruiser A8 v'],
    ['vertical', 'B9', 'cruiser B8 v'],
    ['horizontal', 'J10', 'cruiser H10 h'],
  ]) {
    await place(page, 'cruiser', lying, name);
    await expectShips(page, [line]);
  }
  await button(page, 'Turn').click();
  await expectShips(page, ['cruiser H8 v']);
  await button(page, 'Take back').click();
  await expectShips(page, []);
});

test('Random drops the ship in hand', async ({ page }) => {
  await boat(page, 'carrier').click();
  await button(page, 'Random').click();
  const ships = page.locator('.ships [data-ship]');
  await expect(ships).toHaveCount(5);
  const lines = await ships.evaluateAll((all) =>
    all.map(({ dataset }) => dataset.ship.replace(/^SHIP_(\w+)/, (_, ship) => ship.toLowerCase())),
  );
  await page
    .getByRole('gridcell', { name: /^[A-J]\d+$/ })
    .first()
    .click();
  await button(page, 'Confirm').click();
  await expectTurn(page, 1);
  await expectShips(page, lines);
});

test('a second press or Escape lets go of a boat', async ({ page }) => {
  await boat(page, 'carrier').click();
  await place(page, 'carrier', 'horizontal', 'A1');
  await boat(page, 'cruiser').click();
  await page.keyboard.press('Escape');
  await cell(page, 'A2').click();
  await place(page, 'destroyer', 'vertical', 'C3');
  await expectShips(page, ['destroyer C3 v']);
});

test('stacked ships stay visible, also after a refresh', async ({ page }) => {
  for (const ship of SHIPS) await place(page, ship, 'horizontal', 'B2');
  await expectShips(
    page,
    SHIPS.map((ship) => `${ship} B2 h`),
  );
  await expectAccessible(page);
  await page.reload();
  await expectShips(
    page,
    SHIPS.map((ship) => `${ship} B2 h`),
  );
  await expectSameAfterRefresh(page);

  const boxes = await page
    .locator('.ships [data-ship]')
    .evaluateAll((all) => all.map((ship) => ship.getBoundingClientRect().toJSON()));
  const keels = boxes.map(({ top, bottom }) => (top + bottom) / 2);
  for (const { top, bottom } of boxes)
    expect(keels.filter((keel) => top < keel && keel < bottom)).toHaveLength(1);
});

for (const lying of ['horizontal', 'vertical']) {
  test(`a ${lying} ship in a stack is dragged by its own lane`, async ({ page }) => {
    for (const ship of SHIPS) await place(page, ship, lying, 'B2');
    await expect(button(page, 'Confirm')).toBeEnabled();
    const [from, to] = [await centre(cell(page, 'B2')), await centre(cell(page, 'F6'))];
    const lane = await centre(page.locator('.ships [data-ship^=SHIP_BATTLESHIP] .hull'));
    await page.mouse.move(...(lying === 'vertical' ? [lane.x, from.y] : [from.x, lane.y]));
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
    await expectShips(
      page,
      SHIPS.map((ship) => `${ship} ${ship === 'battleship' ? 'F6' : 'B2'} ${lying[0]}`),
    );
  });
}

test('an unconfirmed placement survives its tab, and is forgotten once confirmed', async ({
  page,
  watch,
}) => {
  for (const ship of SHIPS) await place(page, ship, 'vertical', 'C3');
  await expect(button(page, 'Confirm')).toBeEnabled();
  const [url, next] = [page.url(), watch(await page.context().newPage())];
  await page.close();
  await next.goto(url);
  await expectShips(
    next,
    SHIPS.map((ship) => `${ship} C3 v`),
  );
  await button(next, 'Confirm').click();
  await expectTurn(next, 1);
  expect(await next.evaluate(() => JSON.stringify(localStorage))).not.toContain('C3');
});

test('R turns a ship on a Russian keyboard, and on Dvorak only where R is printed', async ({ page }) => {
  await place(page, 'cruiser', 'horizontal', 'A1');
  for (const [key, code, lying] of [
    ['к', 'KeyR', 'v'],
    ['r', 'KeyO', 'h'],
    ['p', 'KeyR', 'h'],
    ['R', 'KeyR', 'v'],
  ]) {
    await cell(page, 'A1').dispatchEvent('keydown', { key, code });
    await expectShips(page, [`cruiser A1 ${lying}`]);
  }
});
