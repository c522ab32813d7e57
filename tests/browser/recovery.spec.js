// The process or the network fails, and the game goes on.

import {
  button,
  confirmRandom,
  detail,
  expectTurn,
  fire,
  host,
  joinAsGuest,
  peg,
  playBots,
  region,
} from './battleship.js';
import { expect, test } from './fixtures.js';

test.beforeEach(({ allowedErrors }) => allowedErrors.push(/WebSocket connection .* failed/));

test('open pages reconnect to a restarted host, with the pending shot', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const running = await host(ana, broadside, 'Ana', { Players: '2', Grid: '8' });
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

test('the start page offers an unfinished game', async ({ page, broadside }) => {
  const running = await broadside();
  await page.goto(running.url);
  await button(page, 'Play').click();
  await confirmRandom(page);
  await fire(page, 1, 'B2');
  await expectTurn(page, 2);
  await page.goto('about:blank');

  await running.kill();
  await page.goto(await running.restart());
  await expect(region(page, 'Unfinished games')).toContainText('Battleship · 3 players');
  await button(page, 'Resume').click();
  await fire(page, 2, 'C3');
  await expectTurn(page, 3);
  await expect(peg(page, 'B2')).toBeVisible();
});

test('a link that dies in silence is dialled again, and a quiet one is kept', async ({ page, broadside }) => {
  const links = [];
  await page.routeWebSocket(/socket$/, (toPage) => {
    const link = { pongs: 0, dead: false };
    links.push(link);
    toPage.connectToServer().onMessage((message) => {
      if (!link.dead) toPage.send(message);
      if (JSON.parse(message).pong) link.pongs++;
    });
  });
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
  await page.clock.runFor(15_000);
  await expectTurn(page, 3);
  expect(links).toHaveLength(2);
});
