// The front page, and what the header offers on every page.

import { button, confirmRandom, expectTurn, fire, headline, region, resign } from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { chooseRules } from './room.js';

test('three presses lead from the front page to the first shot', async ({ page, broadside }) => {
  await page.goto((await broadside()).url);
  await expect(page.getByLabel('Your name')).not.toBeEmpty();
  await expectAccessible(page);
  for (const name of ['Play', 'Random', 'Confirm']) await button(page, name).click();
  await expectTurn(page, 1);
  await expect(region(page, 'Logbook')).toContainText('Hit: 10 points for each ship');
});

test('the number of bots, their level and a quick grid can be chosen', async ({ page, broadside }) => {
  await page.goto((await broadside()).url);
  await chooseRules(page, 'Classic');
  await page.getByRole('combobox', { name: 'Bots' }).selectOption('9');
  await page.getByRole('combobox', { name: 'Level' }).selectOption('Mixed');
  const grid = page.getByRole('combobox', { name: 'Grid' });
  await expect(grid.locator(':checked')).toHaveText('Automatic, 23 × 23');
  await grid.selectOption('quick');
  const side = Number(/\d+/.exec(await grid.locator(':checked').textContent()));
  expect(side).toBeLessThan(23);

  const sent = page.waitForRequest(/\/start$/);
  await button(page, 'Play').click();
  expect((await sent).postDataJSON().bots.join(' ')).toBe(
    'easy medium hard easy medium hard easy medium hard',
  );
  await expect(region(page, 'Seats').getByRole('button')).toHaveText(['Leave the game']);
  await confirmRandom(page);
  await expect(page.getByRole('gridcell')).toHaveCount(side * side);
  await expect(region(page, 'Fleets').getByText('bot', { exact: true })).toHaveCount(9);
});

test('a bad name or invitation is explained, and the form keeps its values', async ({
  page,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 4\d\d/);
  await page.goto((await broadside()).url);
  const name = page.getByLabel('Your name');
  await name.fill('x'.repeat(25));
  await button(page, 'Play').click();
  await expect(page.locator('form')).toContainText('A name has 1 to 24 characters.');
  await expect(name).toHaveValue('x'.repeat(25));

  await name.fill('Ana');
  await page.getByRole('radio', { name: 'Join' }).check();
  await page.getByLabel('Invitation or address').fill('127.0.0.1:port?');
  await button(page, 'Join').click();
  await expect(page.locator('form')).toContainText('That is not an invitation or an address.');
});

for (const [locale, language, play, place] of [
  ['fr-CA', 'fr', 'Jouer', 'Placez votre flotte'],
  ['id-ID', 'id', 'Main', 'Tempatkan armadamu'],
  ['de-DE', 'en', 'Play', 'Place your fleet'],
]) {
  test(`a browser set to ${locale} gets the page in ${language}`, async ({ newPage, broadside }) => {
    const page = await newPage({ ...PHONE, locale });
    await page.goto((await broadside()).url);
    await expect(button(page, play)).toBeInViewport();
    await expectNoSidewaysScroll(page);
    await button(page, play).tap();
    await expect(headline(page)).toHaveText(place);
    await expect(page.locator('html')).toHaveAttribute('lang', language);
    await expectNoSidewaysScroll(page);
  });
}

test('theme, sound and language are remembered, and the rules are one press away', async ({
  page,
  broadside,
}) => {
  await page.goto((await broadside()).url);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  await button(page, 'Dark theme').click();
  await button(page, 'Sound').click();
  await button(page, 'How to play').click();
  await expect(page.getByRole('dialog')).toContainText('All shots land at once');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await button(page, 'Language').click();
  await button(page, 'Français').click();
  await expect(button(page, 'Son')).toHaveAttribute('aria-pressed', 'false');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(button(page, 'Jouer')).toBeVisible();
  await expectAccessible(page);
});

test('sound plays until it is muted', async ({ page, broadside }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (...args) {
      window.tones++;
      start.apply(this, args);
    };
  });
  await page.goto((await broadside('play')).url);
  const tones = () => page.evaluate(() => window.tones);
  const pickBoat = () => button(page, 'carrier, horizontal').click();
  await expect.poll(() => pickBoat().then(tones)).toBeGreaterThan(0);
  await button(page, 'Sound').click();
  const before = await tones();
  await pickBoat();
  expect(await tones()).toBe(before);
});

test('the form remembers its choices, and Curuk can be played without a clock', async ({
  page,
  broadside,
}) => {
  await page.goto((await broadside()).url);
  const list = (name) => page.getByRole('combobox', { name });
  await list('Bots').selectOption('5');
  await page.getByRole('radio', { name: 'Curuk' }).check();
  await list('Level').selectOption('Hard');
  await list('Clock').selectOption('No clock');
  await page.getByRole('checkbox').check();
  await page.reload();

  await expect(page.getByLabel('Your name')).toBeVisible();
  await expect(page.locator('main')).not.toContainText(/fleet|sea/, { useInnerText: true });
  await page.getByRole('radio', { name: 'Battleship' }).check();
  await expect(list('Bots')).toHaveValue('5');
  await page.getByRole('radio', { name: 'Curuk' }).check();
  const sent = page.waitForRequest(/\/start$/);
  await button(page, 'Play').click();
  expect((await sent).postDataJSON()).toMatchObject({
    bots: ['hard'],
    options: { clockSeconds: 86_400, cutoff: true },
  });
  await expect(page).toHaveURL(/\/r\//);
});

test('earlier games are in sight, and lead to a replay or the bin', async ({ newPage, broadside }) => {
  const page = await newPage({ viewport: PHONE.viewport });
  const { url } = await broadside();
  const [unfinished, recent] = [region(page, 'Unfinished games'), region(page, 'Recent games')];
  const link = (name) => page.getByRole('link', { name, exact: true });
  for (const finish of [true, false]) {
    await page.goto(url);
    // The name that the page suggests is random, and the lists must fit with the longest.
    await page.getByLabel('Your name').fill('Stormy Penguin');
    await chooseRules(page, 'Classic');
    await button(page, 'Play').click();
    await confirmRandom(page);
    await fire(page, 1, 'A1');
    await expectTurn(page, 2);
    if (!finish) break;
    await resign(page);
    await expect(headline(page)).toHaveText('Game over');
  }

  for (const viewport of [PHONE.viewport, { width: 1366, height: 650 }]) {
    await page.setViewportSize(viewport);
    await page.goto(url);
    await expect(unfinished).toContainText(/Battleship · 3 players · \d+ \w+.*Round 2/);
    await expect(recent).toContainText(/Place \d of 3 · \d+ points/);
    for (const control of [button(page, 'Play'), link('Resume'), button(page, 'Discard'), link('Replay')])
      await expect(control).toBeInViewport({ ratio: 1 });
    await expectNoSidewaysScroll(page);
  }
  await expectAccessible(page);

  await button(page, 'Discard').click();
  await button(page.getByRole('dialog'), 'Discard').click();
  await expect(unfinished).toHaveCount(0);

  await link('Replay').last().click();
  await expect(page.locator('.scrubber')).toBeVisible();
  await link('Start page').click();
  await expect(recent).toBeVisible();
});
