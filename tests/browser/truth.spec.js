// What the page tells a player is so.

import {
  confirmRandom,
  confirmStack,
  expectTurn,
  headline,
  host,
  joinAsGuest,
  playByScript,
  playBots,
  region,
  resign,
  score,
} from './battleship.js';
import { PHONE, expect, expectAccessible, test } from './fixtures.js';
import { recordTexts } from './passing.js';

test('a logbook of 70 rounds adds up to the score, live and after a refresh', async ({
  page,
  newPage,
  broadside,
}) => {
  const { link, url } = await host(page, broadside, 'Ana', { players: 2, side: 10 });
  await confirmStack(page, 'A1');
  await expect(headline(page)).toHaveText('Your fleet is ready');
  const hits = { 1: 'A3', 2: 'B3', 35: 'C3', 70: 'D3' };
  await playByScript(
    page,
    url,
    Array.from({ length: 70 }, (_, index) => hits[index + 1] ?? 'J10'),
  );
  const guest = await newPage();
  await guest.goto(link);
  await playByScript(guest, link, Array(70).fill('J9'), 'Bo');

  for (const arrive of [() => {}, () => page.reload()]) {
    await arrive();
    await expectTurn(page, 71);
    const entries = await page.locator('.logbook li').allTextContents();
    const points = entries.join(' ').match(/(?<=\+|Bonus: )\d+/g);
    expect(entries.map((entry) => parseInt(entry))).toEqual(
      Array.from({ length: 70 }, (_, index) => 70 - index),
    );
    expect(points.reduce((sum, each) => sum + Number(each), 0)).toBe(280);
    await expect(score(page)).toHaveText('280');
  }
  const logbook = page.getByRole('list', { name: 'Logbook' });
  const entries = logbook.getByRole('listitem');
  await expect(entries).toHaveCount(70);
  await logbook.focus();
  await expect(entries.last()).toBeVisible();
  await page.keyboard.press('End');
  await expect(entries.last()).toBeInViewport();
  await expectAccessible(page);
});

test('a player who resigns before round 1 has no victory', async ({ page, broadside }) => {
  await playBots(page, broadside, 'easy', 5);
  await confirmRandom(page);
  await resign(page);
  await expect(region(page, 'Standings')).toBeVisible();
  await expect(headline(page)).toHaveText('Game over');
});

test('a player who runs out of time is told, in a toast that leaves the round in sight', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const { link } = await host(ana, broadside, 'Ana', { turnSeconds: 2 });
  const bo = await joinAsGuest(await newPage(PHONE), link, 'Bo');
  await bo.evaluate(() => {
    // A toast passes too soon for a slow machine to ask about it.
    new MutationObserver((_, observer) => {
      const [toasts, round] = ['.toasts', '.status h2'].map((name) =>
        document.querySelector(name).getBoundingClientRect(),
      );
      window.clearance = round.top - toasts.bottom;
      observer.disconnect();
    }).observe(document.querySelector('.toasts'), { childList: true });
  });
  const details = await recordTexts(bo, '.status p');
  for (const page of [ana, bo]) await confirmRandom(page);
  await expect.poll(details).toContainEqual(expect.stringContaining('You ran out of time.'));
  await expect(region(bo, 'Logbook')).toContainText(
    'You ran out of time. 2 more passes in a row mean a forfeit.',
  );
  await expect(region(bo, 'Logbook')).toContainText(
    'You ran out of time. One more pass in a row means a forfeit.',
  );
  expect(await bo.evaluate(() => window.clearance)).toBeGreaterThanOrEqual(0);
});

test('a refusal is told in the page’s language, and in English only if its code is unknown', async ({
  newPage,
  broadside,
}) => {
  const page = await newPage({ locale: 'fr-FR' });
  let link;
  await page.routeWebSocket(/rooms$/, (toPage) => (link = { toPage, toServer: toPage.connectToServer() }));
  await playBots(page, broadside, 'easy', 5);
  const said = page.getByRole('log').locator('p').last();
  link.toServer.send(JSON.stringify({ play: { fireIn: { round: 1, cell: 'A1' } } }));
  await expect(said).toHaveText('La partie n’a pas encore commencé.');
  link.toPage.send(JSON.stringify({ refused: { code: 'fromTheFuture', reason: 'the tide is out' } }));
  await expect(said).toHaveText('Cela n’a pas fonctionné. the tide is out');
});

test('an invitation offers the other addresses, and warns if it reaches nobody', async ({
  page,
  broadside,
}) => {
  await page.route(/invitation\?/, async (route) => {
    const invitation = await (await route.fetch()).json();
    await route.fulfill({ json: { ...invitation, others: ['http://192.0.2.7:7466/join/CODE'] } });
  });
  await host(page, broadside, 'Ana');
  await expect(region(page, 'Invite friends')).toContainText('This link works only on this computer.');
  await page.getByText('Try another address').click();
  await expect(page.getByRole('textbox', { name: '192.0.2.7' })).toHaveValue(
    'http://192.0.2.7:7466/join/CODE',
  );
});
