// Fog: a storm goes on without a tab that sleeps, and tells the truth about it meanwhile.

import {
  button,
  cell,
  confirmStack,
  detail,
  expectTurn,
  headline,
  openReplay,
  peg,
  region,
  score,
} from './battleship.js';
import { PHONE, expect, expectAccessible } from './fixtures.js';
import {
  asOwner,
  downloadTranscript,
  enterAs,
  freeze,
  openRoomAs,
  savedSeats,
  start,
  test,
} from './own-node.js';
import { recordTexts } from './passing.js';
import { answerPrompt, chooseRules, member } from './room.js';

const row = (page, name) => page.locator('.roster .seat', { hasText: name });
const logbook = (page) => region(page, 'Logbook');

/** `order` names a weapon and cells, in the order in which they are pressed. */
async function shoot(page, round, order) {
  await expectTurn(page, round);
  for (const name of order.split(' '))
    await (/\d/.test(name) ? cell(page, name) : page.locator('.weapon', { hasText: name })).click();
  await page.getByRole('button', { name: /^Fire/ }).click();
}

async function loggedPoints(page) {
  const logged = (await logbook(page).textContent()).matchAll(/(?:\+|Bonus: )(\d+)\./g);
  return [...logged].reduce((sum, [, points]) => sum + Number(points), 0);
}

/** Everybody has a node of their own. The stacks lie at A1, A3, A5 and A7. */
async function stormAmong(names, { page, newPage, broadside }) {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana', undefined, '10');
  await asOwner(page, { set: { rules: 'storm' } });
  const pages = [page];
  for (const name of names) pages.push(await enterAs(await newPage(PHONE), link, name));
  await start(page, pages.length);
  for (const [index, each] of pages.entries()) await confirmStack(each, `A${2 * index + 1}`);
  return { link, pages };
}

test('one of four tabs is frozen for four rounds, wakes, and ends honest', async ({
  page,
  newPage,
  broadside,
  run,
}) => {
  const { link, pages } = await stormAmong(['Bo', 'Cy', 'Di'], { page, newPage, broadside });
  const [ana, bo, cy, di] = pages;
  const tv = await newPage({ viewport: { width: 1280, height: 720 } });
  await tv.goto(link.replace('/r/', '/tv/'));
  const play = (round, ...orders) =>
    Promise.all(orders.map((order, index) => shoot(pages[index], round, order)));
  await play(1, 'J10', 'J10', 'J10', 'J10');
  await bo.emulateMedia({ reducedMotion: 'no-preference' });
  await di.emulateMedia({ reducedMotion: 'no-preference' });
  const [sinkers, replayed] = [
    await recordTexts(tv, '.sunk-by'),
    await recordTexts(di, '.effects .blast, .moment-wave'),
  ];
  await shoot(di, 2, 'J9');
  await expect(row(ana, 'Di')).toContainText('fired');

  let gains;
  await freeze(di, async () => {
    await play(2, 'J9', 'A7', 'Sonar C8');
    await expect(detail(tv)).toHaveText('Waiting for Di’s device');
    await expect(row(tv, 'Di')).toContainText('in fog');
    const statuses = await recordTexts(tv, '.status p');
    await play(3, 'J8', 'B7', 'J8');
    await play(4, 'E7', 'H8', 'J7');
    await play(5, 'J6', 'C7 A5', 'J6');
    await expectTurn(bo, 6);
    expect((await statuses()).filter((text) => text.includes('Di'))).toEqual([]);

    await bo.reload();
    for (const name of ['A7', 'H8']) await expect(peg(bo, name)).toHaveClass('peg fog');
    await expect(peg(bo, 'J10')).toHaveClass('peg miss');
    await expect(logbook(bo)).toContainText('A7: no hit so far.');
    await expect(score(bo)).toHaveText('100');
    await expect(bo.locator('.score-strip .fogged')).toHaveAttribute('title', 'Di');
    await expect(cell(cy, 'B9')).toHaveAccessibleName(/may still change/);
    await expect(cy.locator('.sea .contact')).toHaveCount(0);
    for (const each of [bo, tv]) await expectAccessible(each);
    gains = await recordTexts(bo, '.effects .points');
  });

  await expectTurn(di, 6);
  await expect(detail(di)).toHaveText('Rounds in fog: 4. Hits on your ships meanwhile: 15.');
  await expect(logbook(di)).toContainText('Bo hit your destroyer at B7.');
  expect(await replayed()).toEqual([]);
  await expect.poll(gains).toEqual(['+50', '+80']);
  await expect.poll(sinkers).toEqual(['Bo']);
  for (const isReloaded of [false, true]) {
    if (isReloaded) for (const each of [bo, cy]) await each.reload();
    await expect(score(bo)).toHaveText('430');
    await expect.poll(() => loggedPoints(bo)).toBe(430);
    await expect(peg(bo, 'A7')).toHaveClass('peg hit');
    await expect(peg(bo, 'H8')).toHaveClass('peg miss');
    await expect(cell(bo, 'A7')).toHaveAccessibleName(/wreck of Di’s destroyer/);
    // Di's other cells have been fired at since.
    await expect(cy.locator('.sea :not(.faded) > .contact')).toHaveCount(1);
    await expect(peg(cy, 'D7')).toHaveClass('peg contact');
    await expect(cy.locator('.sea .fog')).toHaveCount(0);
  }

  for (let round = 6; round <= 12; round++) await play(round, 'J1', 'J1', 'J1', round === 6 ? 'A1' : 'J1');
  for (const each of pages) await expect(region(each, 'Standings')).toContainText('everybody played fair');
  expect((await logbook(ana).textContent()).match(/is in fog/g)).toHaveLength(1);
  const { standings } = JSON.parse(await run('referee', await downloadTranscript(di)));
  expect(standings.map(({ verdict }) => verdict)).toEqual(Array(4).fill('VERDICT_HONEST'));
  for (const each of pages) {
    await expect(each.locator('.standing bdi')).toHaveText(standings.map(({ fleet }) => fleet));
    await expect(each.locator('.standing > b')).toHaveText(standings.map(({ score = 0 }) => String(score)));
  }
});

test('Skip puts a missing fleet into fog, and the owner may end without it', async ({
  page: ana,
  newPage,
  broadside,
  watch,
}) => {
  const { pages } = await stormAmong(['Bo'], { page: ana, newPage, broadside });
  await expectTurn(ana, 1);
  await button(ana, 'Pause').click();
  await expect(button(ana, 'Resume')).toBeVisible();
  await pages[1].close();
  await expect(row(ana, 'Bo')).toContainText('offline');
  await button(ana, 'Skip or drop Bo').click();
  await button(ana, 'Skip, into the fog').click();
  await expect(row(ana, 'Bo')).toContainText('in fog');
  await button(ana, 'Resume').click();
  await expect(detail(ana)).toHaveText('In fog: Bo. Forfeit after 10 min.');
  await button(ana, 'Skip or drop Bo').click();
  await expect(ana.getByRole('dialog').getByRole('button', { name: /Skip/ })).toHaveCount(0);
  await ana.keyboard.press('Escape');
  for (let round = 1; round <= 12; round++) await shoot(ana, round, 'A3');

  await expect(headline(ana)).toHaveText('Play is over');
  await expect(detail(ana)).toHaveText('The end waits up to 10 min for Bo, in fog.');
  await expect(ana.getByRole('timer')).toBeVisible();
  await button(ana, 'Skip or drop Bo').click();
  await expect(ana.getByRole('dialog').getByRole('button')).toHaveText(['', 'Cancel', 'End without Bo']);
  await button(ana, 'Cancel').click();
  await answerPrompt(ana, 'Bo is not there', 'End without Bo');
  await button(ana.getByRole('dialog', { name: 'End without Bo' }), 'End without Bo').click();
  await expect(region(ana, 'Standings')).toContainText('unverified');
  await ana.locator('.standing').first().click();
  await expect(peg(ana, 'A3')).toHaveClass('peg miss');
  const replay = watch(await openReplay(ana));
  await button(replay, 'Step forward').click();
  await expect(replay.locator('.turns')).toContainText('Bo was in fog, and never answered.');
});

test('the TV says that a storm stands while its only person is away', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana', undefined, '10');
  await asOwner(page, { set: { rules: 'storm' } });
  await button(page, 'Add a bot').click();
  await start(page, 2);
  await confirmStack(page, 'A1');
  await expectTurn(page, 1);
  const tv = await newPage();
  await tv.goto(link.replace('/r/', '/tv/'));
  await page.close();
  await expect(detail(tv)).toHaveText('The storm waits for a person to play.');
});

test('on plain HTTP, a storm preselects the device, which can keep its seat', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  // The browser maps this name to loopback, but does not take it for a secure place.
  allowedErrors.push(/^fetched http:\/\/plain\.broadside\.test:/);
  const link = await openRoomAs(page, await broadside('serve'), 'Ana');
  const bo = await newPage(PHONE);
  await bo.goto(link.replace('127.0.0.1', 'plain.broadside.test'));
  expect(await bo.evaluate(() => [isSecureContext, 'wakeLock' in navigator])).toEqual([false, false]);
  await expect(bo.locator('.keeper summary')).toContainText('The site');
  await chooseRules(page, 'Storm');
  await expect(bo.locator('.keeper summary')).toContainText('This device');
  await enterAs(bo, bo.url(), 'Bo');
  await expect(member(page, 'Bo')).not.toContainText('kept');
  await start(page, 2);
  for (const each of [page, bo]) await confirmStack(each, 'A1');
  for (const each of [page, bo]) await shoot(each, 1, 'A1');
  await expectTurn(bo, 2);
  await bo.reload();
  await expect(score(bo)).toHaveText('50');
  expect(await savedSeats(bo)).toHaveLength(1);
});
