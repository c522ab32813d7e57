// The process or the network fails, and the game goes on.

import {
  button,
  confirmRandom,
  cell,
  detail,
  headline,
  expectTurn,
  fire,
  host,
  joinAsGuest,
  peg,
  playBots,
  region,
} from './battleship.js';
import { expect, stopClock, test } from './fixtures.js';

test.beforeEach(({ allowedErrors }) => allowedErrors.push(/WebSocket connection .* failed/));

/** The page's links so far. One that is `dead` tells it nothing more, not even what was on its way. */
async function linksOf(page) {
  const links = [];
  await page.routeWebSocket(/rooms$/, (toPage) => {
    const link = { pongs: 0, dead: false };
    links.push(link);
    toPage.connectToServer().onMessage((message) => {
      if (!link.dead) toPage.send(message);
      if (JSON.parse(message).pong) link.pongs++;
    });
  });
  return links;
}

test('open pages reconnect to a restarted host, with the pending shot', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const running = await host(ana, broadside, 'Ana', { players: 2, side: 8 });
  const bo = await joinAsGuest(await newPage(), running.link, 'Bo');
  for (const page of [ana, bo]) await confirmRandom(page);
  await fire(bo, 1, 'C4');
  await expect(region(ana, 'Fleets').getByRole('listitem').last()).toContainText('fired');

  await running.kill();
  for (const page of [ana, bo]) await expect(page.getByRole('alert')).toContainText('Reconnecting');
  await expect(peg(bo, 'C4')).toHaveClass('peg picked');
  await running.restart();
  for (const page of [ana, bo]) await expect(page.getByRole('alert')).toBeEmpty();
  await fire(ana, 1, 'A1');
  await expectTurn(bo, 2);
  await expect(detail(bo)).toContainText('C4: ');
});

test('after a crash the front page offers each unfinished game, the last played first', async ({
  page,
  broadside,
}) => {
  const running = await broadside();
  const games = region(page, 'Unfinished games').getByRole('listitem');
  const resume = (game) => game.getByRole('link', { name: 'Resume' }).click();
  for (const bots of ['2', '1']) {
    await page.goto(running.url);
    await page.getByRole('radio', { name: /^Classic/ }).check();
    await page.getByRole('combobox', { name: 'Bots' }).selectOption(bots);
    await button(page, 'Play').dblclick();
    await confirmRandom(page);
    await expectTurn(page, 1);
  }
  await page.goto(running.url);
  await expect(games).toHaveText([/2 players/, /3 players/]);
  await resume(games.last());
  await fire(page, 1, 'B2');
  await expectTurn(page, 2);
  await page.goto('about:blank');

  await running.kill();
  await page.goto(await running.restart());
  await expect(games).toHaveText([/Battleship · 3 players.*Round 2/, /2 players/]);
  await resume(games.first());
  await fire(page, 2, 'C3');
  await expectTurn(page, 3);
  await expect(peg(page, 'B2')).toBeVisible();
});

test('a link that dies in silence is dialled again, and a quiet one is kept', async ({ page, broadside }) => {
  const links = await linksOf(page);
  await page.clock.install();
  await playBots(page, broadside, 'easy', 8);
  await confirmRandom(page);
  await expectTurn(page, 1);

  await page.clock.runFor(5000);
  await expect.poll(() => links[0].pongs).toBeGreaterThan(0);
  await fire(page, 1, 'A1');
  await expectTurn(page, 2);
  links[0].dead = true;
  await fire(page, 2, 'B2');
  // In steps, so that the new link is not given up for slow before it has had any real time.
  for (let ms = 0; ms < 15_000 && links.length < 2; ms += 250) await page.clock.runFor(250);
  await expectTurn(page, 3);
  expect(links).toHaveLength(2);
});

test('a guest whose link breaks is shown as away, and loses no fleet and no shot', async ({
  page: ana,
  newPage,
  broadside,
  relay,
}) => {
  const { link } = await host(ana, broadside, 'Ana', { players: 2, side: 8 });
  const network = await relay(link);
  const bo = await joinAsGuest(await newPage(), network.url, 'Bo');
  await confirmRandom(ana);

  await test.step('a fleet confirmed while the link is cut', async () => {
    await button(bo, 'Random').click();
    await expect(button(bo, 'Confirm')).toBeEnabled();
    network.cut();
    await button(bo, 'Confirm').click();
    await expect(headline(bo)).toHaveText('Sending your fleet…');
    network.mend();
    await expectTurn(bo, 1);
  });

  await test.step('a shot fired while the link is cut', async () => {
    network.cut();
    await expect(bo.getByRole('alert')).toContainText('Reconnecting');
    await fire(ana, 1, 'A1');
    await expect(detail(ana)).toHaveText('Waiting for Bo (away)');
    await expect(region(ana, 'Fleets').getByRole('listitem').last()).toHaveText('Boaway');
    await fire(bo, 1, 'C4');
    await expect(detail(bo)).toContainText('C4 is not confirmed yet');
    await expect(cell(bo, 'C4')).toHaveAccessibleName(/your pick, not confirmed/);
    network.mend();
    await expectTurn(bo, 2);
    await expect(detail(bo)).toContainText('C4: ');
    await expect(region(ana, 'Fleets').getByRole('listitem').last()).toHaveText('Boaiming');
  });

  await test.step('a shot fired into a link that has died in silence', async () => {
    network.silence();
    await fire(bo, 2, 'D5');
    await expect(detail(bo)).toContainText('D5 is not confirmed yet');
    network.mend();
    await expect(detail(bo)).toHaveText('Waiting for Ana');
    await expect(cell(bo, 'D5')).not.toHaveAccessibleName(/not confirmed/);
    await fire(ana, 2, 'A2');
  });

  await test.step('a shot whose round has passed is not fired in the next', async () => {
    await expectTurn(bo, 3);
    network.cut();
    await fire(bo, 3, 'E6');
    await fire(ana, 3, 'A3');
    await button(ana, 'Skip or drop Bo').click();
    await button(ana.getByRole('dialog'), 'Skip this round').click();
    await expectTurn(ana, 4);
    network.mend();
    await expectTurn(bo, 4);
    await expect(detail(bo)).toContainText('You were skipped.');
    await expect(peg(bo, 'E6')).toHaveCount(0);
  });

  await test.step('the rules hide the board', async () => {
    await button(bo, 'How to play').click();
    await expect(region(ana, 'Fleets').getByRole('listitem').last()).toHaveText('Boaway');
    await bo.keyboard.press('Escape');
    await expect(region(ana, 'Fleets').getByRole('listitem').last()).toHaveText('Boaiming');
  });
});

test('a phone that wakes, or comes back online, checks its link at once', async ({ page, broadside }) => {
  const links = await linksOf(page);
  await page.clock.install();
  await playBots(page, broadside, 'easy', 8);
  await expect(headline(page)).toHaveText('Place your fleet');
  // From here on, only the test moves the page's time, and never as far as an idle link is given.
  await stopClock(page);

  for (const wake of [
    () => dispatchEvent(new Event('online')),
    () => document.dispatchEvent(new Event('visibilitychange')),
  ]) {
    const before = links.length;
    links.at(-1).dead = true;
    await page.evaluate(wake);
    await page.clock.runFor(2500);
    await expect.poll(() => links.length).toBe(before + 1);
    await expect.poll(() => page.clock.runFor(20).then(() => page.getByRole('alert').textContent())).toBe('');
  }
});
