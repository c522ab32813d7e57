// Several shots a round: choosing, taking back and sending them.

import {
  button,
  cell,
  confirmRandom,
  detail,
  expectTurn,
  headline,
  heard,
  peg,
  region,
} from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, stopClock, test } from './fixtures.js';

const PARTY = ['play', '--bots', 'easy', '--rules', 'party'];

const fireButton = (page) => page.getByRole('button', { name: /^Fire/ });
const shots = (page) => page.locator('.logbook .shot');

async function expectChosen(page, cells) {
  const chosen = page.locator('.sea [data-at]:has(.chosen)');
  await expect.poll(() => chosen.evaluateAll((all) => all.map(({ dataset }) => dataset.at))).toEqual(cells);
}

async function begin(page, url) {
  await page.goto(url);
  await confirmRandom(page);
  await expectTurn(page, 1);
}

test('the front page offers Party and Classic, each with its length at this table', async ({
  page,
  broadside,
}) => {
  await page.goto((await broadside()).url);
  const [party, classic] = [/^Party/, /^Classic/].map((name) => page.getByRole('radio', { name }));
  const minutes = async (radio) => Number(/About (\d+) min/.exec(await radio.locator('..').textContent())[1]);
  await page.getByRole('combobox', { name: 'Bots' }).selectOption('9');
  await expect(party).toHaveAccessibleName(/About \d+ min 18 × 18, 2 shots$/);
  expect(await minutes(classic)).toBeGreaterThan(3 * (await minutes(party)));

  await party.check();
  await page.getByRole('combobox', { name: 'Bots' }).selectOption('1');
  await page.getByRole('combobox', { name: 'Shots a round' }).selectOption('3');
  await expect(party).toHaveAccessibleName(/10 × 10, 3 shots$/);
  await expectAccessible(page);
  await page.reload();
  await expect(party).toBeChecked();
  await button(page, 'Play').click();
  await expect(page.getByRole('grid')).toHaveAccessibleName('The sea, 10 by 10');
  await expect(region(page, 'How to play')).toContainText(/up to 3 cells.*ghost/);
});

test('a volley by mouse is final only when it is fired', async ({ page, broadside }) => {
  await begin(page, (await broadside(...PARTY, '--shots', '3')).url);
  await expect(fireButton(page)).toBeDisabled();
  await cell(page, 'A1').dblclick();
  for (const name of ['B2', 'C3', 'D4']) await cell(page, name).click();
  await expectChosen(page, ['A1', 'B2', 'D4']);
  await cell(page, 'B2').click();
  await expect(detail(page)).toHaveText('A1 and D4. Choose 1 more, or press Fire.');

  await page.reload();
  await expectChosen(page, ['A1', 'D4']);
  await button(page, 'Fire 2/3').dblclick();
  await expectTurn(page, 2);
  await expect(shots(page)).toHaveText([/^A1: /, /^D4: /]);
  for (const name of ['A1', 'D4']) await expect(peg(page, name)).toHaveClass(/peg (hit|miss)/);
  await expectChosen(page, []);
});

test('a volley by touch at 360 x 640 is sent again after the link was down', async ({
  newPage,
  broadside,
}) => {
  const page = await newPage(PHONE);
  let [isLosing, cut] = [false, undefined];
  await page.routeWebSocket(/rooms$/, (toPage) => {
    const toServer = toPage.connectToServer();
    toPage.onMessage((message) => isLosing || toServer.send(message));
    cut = () => toPage.close();
  });
  await begin(page, (await broadside(...PARTY)).url);
  for (const name of ['B2', 'C3']) await cell(page, name).tap();
  await button(page, 'Take back').tap();
  await cell(page, 'E5').tap();
  await expect(button(page, 'Fire 2/2')).toBeInViewport({ ratio: 1 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  isLosing = true;
  await fireButton(page).tap();
  await expect(detail(page)).toHaveText('Your shots at B2 and E5 are not confirmed yet. Sending…');
  await expect(page.locator('.unconfirmed .picked')).toHaveCount(2);
  isLosing = false;
  await cut();
  await expectTurn(page, 2);
  await expect(shots(page)).toHaveText([/^B2: /, /^E5: /]);
});

test('on the small cells of a table of ten, a tap lands where the finger is', async ({
  newPage,
  broadside,
}) => {
  const page = await newPage(PHONE);
  await begin(page, (await broadside(...PARTY, '--side', '18', '--shots', '5')).url);
  const neighbours = ['C13', 'B13', 'B12', 'C12', 'D12'];
  for (const name of neighbours) await cell(page, name).tap();
  await expectChosen(page, neighbours);
});

test('a volley by keys, heard by a screen reader', async ({ page, broadside }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await begin(page, (await broadside(...PARTY)).url);
  await cell(page, 'A1').focus();
  await press('f', 'Enter', 'ArrowRight', 'Enter', 'Backspace');
  await expect(heard(page)).toContainText('Taken back: B1. A1. Choose 1 more, or press Fire.');
  await expect(cell(page, 'A1')).toHaveAccessibleName(/^A1, chosen, not fired yet/);
  await press('ArrowDown', 'Space', 'f', 'f');
  await expectTurn(page, 2);
  await expect(heard(page)).toContainText(/A1: (hit|miss).* B2: (hit|miss)/);

  await press('Enter', 'Escape', 'f', 'ArrowDown', 'Enter');
  await button(page, 'Fire 1/2').press('Enter');
  await expectTurn(page, 3);
  await expect(shots(page)).toHaveText([/^B3: /, /^A1: /, /^B2: /]);
  await expect(cell(page, 'B3')).toBeFocused();
});

test('what is chosen is fired before the time runs out, but not during a pause', async ({
  page,
  broadside,
}) => {
  await page.clock.install();
  await begin(page, (await broadside(...PARTY, '--turn-seconds', '120')).url);
  const timer = page.getByRole('timer');
  await button(page, 'Pause').click();
  await expect(timer).toHaveText('paused');
  await cell(page, 'C3').click();
  await expectChosen(page, ['C3']);
  await page.clock.fastForward(120_000);
  await expect(headline(page)).toHaveText('Round 1: your shot');
  await expectChosen(page, ['C3']);

  // Only the test moves the page's time from here, so the margin is the same on any machine.
  await stopClock(page);
  await button(page, 'Resume').click();
  const timeAfterStep = () => page.clock.runFor(200).then(() => timer.textContent());
  await expect.poll(timeAfterStep, { intervals: [50] }).toMatch(/^1:/);
  const seconds = 60 + Number((await timer.textContent()).slice(2));
  await page.clock.fastForward((seconds - 5) * 1000);
  let lastSeen;
  while ((await headline(page).textContent()) === 'Round 1: your shot') {
    lastSeen = await timer.textContent();
    await page.clock.runFor(200);
  }
  expect(lastSeen).toBe('0:02');

  // A click that was on its way as the clock fired is no choice for the next round.
  await expect
    .poll(() => page.clock.runFor(20).then(() => headline(page).textContent()), { intervals: [100] })
    .toBe('Round 2: your shot');
  await cell(page, 'D4').click();
  await page.clock.runFor(1000);
  await expectChosen(page, []);
  await cell(page, 'E5').click();
  await page.clock.resume();
  await expectChosen(page, ['E5']);
  await expect(shots(page)).toHaveText([/^C3: /]);
  await expect(region(page, 'Logbook')).not.toContainText('ran out of time');
});
