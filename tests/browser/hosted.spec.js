// Several people in one game, each with a browser of their own.

import {
  askForSeat,
  button,
  cell,
  confirmRandom,
  confirmStack,
  detail,
  expectSameAfterRefresh,
  expectShips,
  expectTurn,
  fire,
  headline,
  heard,
  host,
  joinAsGuest,
  peg,
  playByScript,
  region,
  resign,
  score,
  SHIPS,
} from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { enter, startGame } from './room.js';

test('a host, a friend with a node and a guest play a whole game', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const { link, line } = await host(ana, broadside, 'Ana', { players: 3, side: 5 });
  const [bo, cy, screen] = [await newPage(), await newPage({ viewport: PHONE.viewport }), await newPage()];
  const salvo = async (round, ...cells) => {
    for (const [index, name] of cells.entries()) await fire([ana, bo, cy][index], round, name);
  };

  await test.step('the lobby', async () => {
    await expect(ana.getByRole('img', { name: 'QR code of the link' })).toBeVisible();
    await screen.goto(link.replace('/r/', '/tv/'));
    await expect(screen.getByText(link.replace('http://', ''))).toBeVisible();
    await bo.goto((await broadside()).url);
    await bo.getByLabel('Your name').fill('Bo');
    await bo.getByRole('radio', { name: 'Join' }).check();
    await bo.getByLabel('Invitation or address').fill(line);
    await button(bo, 'Join').click();
    await confirmStack(bo, 'A3');
    await joinAsGuest(cy, link, 'Cy');
    await expect(cy.getByRole('button', { name: /Start without|Abandon/ })).toHaveCount(0);
    await confirmStack(ana, 'A1');
    await expect(detail(ana)).toHaveText('Waiting for Cy');
    await expect(region(ana, 'Seats').getByRole('listitem')).toHaveText([
      'Anayouready',
      'Boready',
      'Cygetting ready',
    ]);
    await expectSameAfterRefresh(ana);
    await expectAccessible(ana);
    await confirmStack(cy, 'A5');
  });

  await test.step('a pick is grey, secret and safe from five refreshes', async () => {
    await fire(ana, 1, 'A5');
    await expect(peg(ana, 'A5')).toHaveClass('peg picked');
    await expect(detail(ana)).toHaveText('Waiting for Bo and Cy');
    for (let refreshes = 0; refreshes < 5; refreshes++) await expectSameAfterRefresh(ana);
    await expect(region(bo, 'Fleets').getByRole('listitem')).toHaveText([
      'Anafired',
      'Boyouaiming',
      'Cyaiming',
    ]);
    await expect(cell(bo, 'A5')).toHaveAccessibleName('A5');
    await expect(cell(screen, 'A5')).toHaveAccessibleName('A5');
    await expect(button(ana, 'Heat map')).toBeHidden();
    await fire(bo, 1, 'A2');
    await fire(cy, 1, 'A4');
  });

  await test.step('one cell three times: too late twice, and the hit’s mark stays', async () => {
    await expect(peg(ana, 'A5')).toHaveClass('peg hit');
    await expect(peg(bo, 'A2')).toHaveClass('peg miss');
    await expect(region(ana, 'Your victims').getByRole('listitem')).toHaveCount(5);
    await expect(region(cy, 'Your fleet')).toContainText('carrier 4/5hit by Ana');
    await expect(heard(cy)).toContainText('Ana hit your carrier at A5.');
    await salvo(2, 'A5', 'B2', 'B4');
    await expectTurn(ana, 3);
    await expect(peg(ana, 'A5')).toHaveClass('peg hit');
    await fire(ana, 3, 'A5');
    await expect(peg(ana, 'A5')).toHaveClass(['peg hit', 'peg picked']);
    await fire(bo, 3, 'C2');
    await fire(cy, 3, 'C4');
    await expectTurn(ana, 4);
    await expect(detail(ana)).toContainText('A5: too late');
    await expect(score(ana)).toHaveText('50');
    for (const page of [bo, screen])
      await expect(cell(page, 'A4')).toHaveAccessibleName('A4, fired at by Cy');
    await expectShips(screen, []);
    await expectAccessible(ana);
    await expectAccessible(screen);
  });

  await test.step('a sunk player is told so, and watches', async () => {
    await salvo(4, 'B5', 'A1', 'D4');
    await expect(region(ana, 'Logbook')).toContainText('Cy’s destroyer sank. Bonus: 30.');
    await expect(region(ana, 'Your victims').getByText('sunk +30')).toHaveCount(1);
    await expect(cell(cy, 'A5')).toHaveAccessibleName(/your submarine, your destroyer \(sunk\)/);
    await salvo(5, 'C5', 'B1', 'E4');
    await salvo(6, 'D5', 'C1', 'D2');
    await salvo(7, 'E5', 'D1', 'E2');
    await expect(headline(cy)).toHaveText('You are out, and watching');
    await expect(region(cy, 'Fleets').getByRole('listitem')).toHaveText([
      'Anaaiming',
      'Boaiming',
      'Cyyousunk',
    ]);
    await expectSameAfterRefresh(cy);
    await salvo(8, 'A3', 'E1');
  });

  await test.step('the end', async () => {
    for (const page of [ana, bo, cy, screen]) {
      await expect(region(page, 'Survivor')).toHaveText('SurvivorBo');
      await expect(region(page, 'Top scorer')).toHaveText('Top scorerAna');
      await expect(page.locator('.standing')).toHaveText([/^Ana\D*370$/, /^Bo\D*320$/, /^Cy\D*0$/]);
      await expectShips(
        page,
        ['A1', 'A3', 'A5'].flatMap((name) => SHIPS.map((ship) => `${ship} ${name} h`)),
      );
    }
    await expectSameAfterRefresh(bo);
    await expectAccessible(bo);
    await bo.getByRole('button', { name: /^Cy/ }).click();
    await expectShips(
      bo,
      SHIPS.map((ship) => `${ship} A5 h`),
    );
  });

  await test.step('all play again, and the host stays in charge', async () => {
    for (const page of [bo, ana, cy]) await button(page, 'Play again').click();
    await button(ana, 'Start').click();
    for (const page of [ana, bo, cy]) await confirmRandom(page);
    await expectTurn(cy, 1);
    await expect(region(cy, 'Fleets').locator('bdi')).toHaveCount(3);
    await expect(headline(screen)).toHaveText('Round 1');
    await expect(button(ana, 'Skip or drop Bo')).toBeVisible();
    await expect(bo.getByRole('button', { name: /Skip or drop/ })).toHaveCount(0);
    await cy.goto(link.replace('/r/', '/join/'));
    await expectTurn(cy, 1);
  });
});

test('when the last two fleets sink together, nobody survives', async ({ page: ana, newPage, broadside }) => {
  const { link } = await host(ana, broadside, 'Ana', { players: 2, side: 5 });
  const bo = await joinAsGuest(await newPage(), link, 'Bo');
  for (const page of [ana, bo]) await confirmStack(page, 'A1');
  for (const [index, column] of [...'ABCDE'].entries()) {
    for (const page of [ana, bo]) await fire(page, index + 1, `${column}1`);
  }
  await expect(region(ana, 'Survivor')).toHaveText('SurvivorNobody');
  await expect(region(ana, 'Top scorer').locator('bdi')).toHaveText(['Ana', 'Bo']);
});

test('a guest gets their seat back, and can sit down again after the host has freed it', async ({
  page,
  newPage,
  broadside,
}) => {
  const { link } = await host(page, broadside, 'Ana');
  const guest = await newPage(PHONE);
  await askForSeat(guest, link.replace('/r/', '/join/'), ' ANA ');
  await expect(guest.locator('form')).toContainText('Somebody here is called Ana.');
  await expectAccessible(guest);
  await joinAsGuest(guest, link, 'Bo');
  await guest.goto(link.replace('/r/', '/join/'));
  await expect(headline(guest)).toHaveText('Place your fleet');

  // The seat's state changes in the midst of the press.
  await page.getByRole('button', { name: /without Bo/ }).hover();
  await page.mouse.down();
  await confirmRandom(guest);
  await expect(region(page, 'Seats').getByRole('listitem').last()).toHaveText('Boready');
  await page.mouse.up();
  await button(page.getByRole('dialog'), 'Drop').click();
  await guest.getByRole('button', { name: /ready/ }).tap();
  await expect(headline(guest)).toHaveText('Place your fleet');
});

test('the front page opens a room with no head count, and leads back to it', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  // The bare address of the user's own page is not found, and the browser goes on to the one that it knows.
  allowedErrors.push(/status of 404/);
  const running = await broadside();
  await page.goto(running.url);
  await page.getByLabel('Your name').fill('Ana');
  await page.getByRole('radio', { name: 'Host', exact: true }).check();
  await expect(page.getByRole('combobox')).toHaveCount(0);
  await button(page, 'Open a room').click();
  await expect(region(page, 'Invite friends')).toContainText('This link works only on this computer.');
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  const bo = await newPage(PHONE);
  await bo.goto(new URL(link).origin);
  await expect(button(bo, 'Join')).toBeVisible();
  await expect(bo.getByRole('radio')).toHaveCount(0);
  await enter(bo, link, 'Bo');

  await page.goto(new URL(running.url).origin);
  await expect(region(page, 'Your rooms')).toContainText(link.slice(-6));
  await expectAccessible(page);
  await region(page, 'Your rooms').getByRole('link').click();
  await startGame(page, bo);
});

test('the host pauses, skips and drops, and a guest resigns', async ({ page: ana, newPage, broadside }) => {
  const { link } = await host(ana, broadside, 'Ana', { players: 3, side: 5, turnSeconds: 120 });
  const bo = await joinAsGuest(await newPage(), link, 'Bo');
  const cy = await joinAsGuest(await newPage(), link, 'Cy');
  for (const page of [ana, bo, cy]) await confirmRandom(page);
  await expect(bo.getByRole('timer')).toHaveText(/^[01]:\d\d$/);
  await expect(bo.getByRole('button', { name: /Pause|Skip or drop/ })).toHaveCount(0);

  await button(ana, 'Pause').click();
  await expect(bo.getByRole('timer')).toHaveText('paused');
  await button(ana, 'Resume').click();
  await fire(ana, 1, 'A1');
  await expect(detail(ana)).toHaveText('Waiting for Bo and Cy');
  await button(ana, 'Skip or drop Cy').click();
  await button(ana, 'Skip this round').click();
  await expect(headline(cy)).toHaveText('Round 1: you pass');
  await expect(region(bo, 'Fleets').getByRole('listitem')).toHaveText([
    'Anafired',
    'Boyouaiming',
    'Cypassed',
  ]);
  await fire(bo, 1, 'B1');
  await expectTurn(cy, 2);
  await expect(detail(cy)).toHaveText('You were skipped. 2 more passes in a row mean a forfeit.');
  await button(ana, 'Skip or drop Cy').click();
  await button(ana, 'Drop from the game').click();
  await expect(headline(cy)).toHaveText('You are out, and watching');
  await expect(bo.locator('.logbook .news')).toHaveText([
    'Cy was dropped.',
    'Cy was skipped. 2 more passes in a row mean a forfeit.',
    'The clocks run again.',
    'The clocks are stopped.',
  ]);

  await resign(bo);
  await expect(region(ana, 'Survivor')).toHaveText('SurvivorAna');
});

test('ten of the longest and oddest names stay text and keep the page’s shape', async ({
  page,
  newPage,
  broadside,
}) => {
  const names = [
    'W'.repeat(24),
    '<img src=x onerror=f()>',
    'أسطول البحر الأبيض الكبر',
    'צי הים התיכון הגדול מאוד',
    '艦'.repeat(24),
    '🚢'.repeat(24),
    '{fleet} $& </bdi> &amp;',
    '__proto__',
    'The Most Serene Republic',
    'M'.repeat(24),
  ];
  const { link } = await host(page, broadside, names[0], { players: 10, side: 5 });
  const phone = await joinAsGuest(await newPage({ viewport: PHONE.viewport }), link, names[1]);
  for (const name of names.slice(2)) await playByScript(phone, link, ['C3'], name);
  const expectShape = async (list) => {
    for (const each of [page, phone]) {
      await expect
        .poll(async () => (await region(each, list).locator('bdi').allTextContents()).sort())
        .toEqual([...names].sort());
      await expect(each.locator('main img')).toHaveCount(0);
      await expectNoSidewaysScroll(each);
    }
  };

  await expectShape('Seats');
  for (const each of [page, phone]) await confirmRandom(each);
  for (const each of [page, phone]) await fire(each, 1, 'C3');
  await expectTurn(page, 2);
  await expectShape('Fleets');
  for (const name of names.slice(1)) {
    await page.locator('.roster li:not(.gone)').filter({ hasText: name }).getByRole('button').click();
    await button(page, 'Drop from the game').click();
  }
  await expectShape('Standings');
});
