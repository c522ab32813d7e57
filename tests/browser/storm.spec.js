// A storm: its weapons on a phone and by keys, and a whole game on the browser's own node with a TV beside it.

import { readFileSync } from 'node:fs';
import {
  button,
  cell,
  cellsUnder,
  centre,
  confirmStack,
  detail,
  expectTurn,
  heard,
  openReplay,
  peg,
  region,
  score,
  swipe,
} from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { asOwner, enterAs, openRoomAs, savedSeats, start, twoAtRoundOne } from './own-node.js';
import { recordTexts } from './passing.js';

const weapon = (page, name) => page.getByRole('group', { name: 'Weapons' }).getByRole('button', { name });
const fireButton = (page) => page.getByRole('button', { name: /^Fire/ });
const expectAimed = (page, from, to) => expect(detail(page)).toContainText(`${from} to ${to}.`);

async function againstBots(page, broadside, players) {
  await page.goto((await broadside('play', '--rules', 'storm', '--players', players, '--level', 'easy')).url);
  await confirmStack(page, 'A1');
  await expectTurn(page, 1);
}

test('on a phone among ten, a weapon follows the finger, stays on the grid, and outlives a reload', async ({
  newPage,
  broadside,
}) => {
  const page = await newPage(PHONE);
  await againstBots(page, broadside, '10');
  const scores = page.getByRole('list', { name: 'Public scores' });
  await expect(scores.getByRole('listitem')).toHaveCount(10);
  for (const part of [scores, page.getByRole('grid'), weapon(page, 'Sonar'), fireButton(page)])
    await expect(part).toBeInViewport({ ratio: 1 });
  await expectNoSidewaysScroll(page);

  await weapon(page, 'Air strike').tap();
  await expect(page.locator('.tip')).toHaveText('Each weapon fires once, and sinks with its ship.');
  await cell(page, 'R18').tap();
  await expectAimed(page, 'P16', 'R18');
  await swipe(page, [await centre(cell(page, 'Q17')), await centre(cell(page, 'E9'))]);
  await expectAimed(page, 'D8', 'F10');
  await expectAccessible(page);
  await page.reload();
  await expectAimed(page, 'D8', 'F10');
  await weapon(page, 'Air strike').tap();
  await expect(fireButton(page)).toBeDisabled();

  await weapon(page, 'Broadside').tap();
  await cell(page, 'H18').tap();
  await expectAimed(page, 'F18', 'J18');
  await expect(page.locator('.tip')).toHaveCount(0);
  await button(page, 'Turn').tap();
  await expectAimed(page, 'H14', 'H18');
  await fireButton(page).dblclick();
  await expectTurn(page, 2);
  await expect(weapon(page, 'Broadside used')).toBeDisabled();
  for (const name of ['H14', 'H18']) await expect(peg(page, name)).toHaveClass(/peg (hit|miss)/);

  await expect(page.locator('.dots path')).toHaveCount(0);
  await button(page, 'Who fired where').tap();
  await expect(page.locator('.dots path').first()).toBeVisible();
});

test('a weapon follows the keys, and the mouse until it clicks', async ({ page, broadside }) => {
  const tips = readFileSync(new URL('../fixtures/tips-1/local-storage.json', import.meta.url), 'utf8');
  await page.addInitScript((tips) => Object.assign(localStorage, JSON.parse(tips)), tips);
  await againstBots(page, broadside, '2');
  await page.keyboard.press('3');
  await expectAimed(page, 'D4', 'H8');
  await expect(page.locator('.tip')).toHaveCount(0);
  await cell(page, 'A1').hover();
  await expectAimed(page, 'A1', 'E5');
  await cell(page, 'J10').click();
  await cell(page, 'B9').hover();
  await expectAimed(page, 'F6', 'J10');
  for (const key of ['Escape', '2', 'r', 'ArrowLeft', 'ArrowUp', 'f']) await page.keyboard.press(key);
  await expectTurn(page, 2);
  await expect(heard(page)).toContainText('Fired: broadside, E3 to E7.');
  await page.keyboard.press('2');
  await expect(fireButton(page)).toBeDisabled();
  // On a French keyboard, without Shift.
  await page.locator('body').dispatchEvent('keydown', { key: '&', code: 'Digit1' });
  await expect(weapon(page, 'Air strike')).toHaveAttribute('aria-pressed', 'true');
});

test('a storm that ends in round 4 announces no second wave', async ({ page: ana, newPage, broadside }) => {
  const { bo } = await twoAtRoundOne(ana, newPage, broadside, { rules: 'storm' });
  const waves = await recordTexts(ana, '.moment-wave');
  for (const [index, name] of ['Air strike', 'A2', 'E5', 'E2'].entries()) {
    await expectTurn(ana, index + 1);
    await (index ? cell(ana, name) : weapon(ana, name)).click();
    await fireButton(ana).click();
    await expectTurn(bo, index + 1);
    await cell(bo, 'E5').click();
    await fireButton(bo).click();
  }
  await expect(region(ana, 'Survivor')).toHaveText('SurvivorAna');
  expect(await waves()).toEqual([]);
  await expect(region(ana, 'Logbook')).not.toContainText('Wave 2');
});

test("the browser's own nodes play a whole storm with all three weapons, and the TV tells only what is public", async ({
  page: ana,
  newPage,
  broadside,
  watch,
}) => {
  const link = await openRoomAs(ana, await broadside('serve'), 'Ana', undefined, '10');
  await asOwner(ana, { set: { rules: 'storm' } });
  const bo = await enterAs(await newPage(PHONE), link, 'Bo');
  const tv = await newPage({ viewport: { width: 960, height: 540 }, reducedMotion: 'no-preference' });
  await tv.goto(link.replace('/r/', '/tv/'));
  await start(ana, 2);
  await confirmStack(ana, 'A1');
  await confirmStack(bo, 'A5');
  await expectTurn(bo, 1);
  for (const page of [ana, bo]) expect(await savedSeats(page)).toHaveLength(1);
  const [tips, waves, leaders, sinkers] = [
    await recordTexts(ana, '.tip'),
    await recordTexts(bo, '.moment-wave'),
    await recordTexts(tv, '.moment-leader'),
    await recordTexts(tv, '.sunk-by'),
  ];
  const publicScore = (name) => tv.locator('.roster .seat', { hasText: name }).locator('.public');

  let round = 1;
  /** Each order is the names of a weapon and of cells, in the order in which they are pressed. */
  async function play(...orders) {
    for (const [index, page] of [ana, bo].entries()) {
      await expectTurn(page, round);
      for (const name of orders[index].split(' '))
        await (/\d/.test(name) ? cell(page, name) : weapon(page, name)).click();
      await fireButton(page).click();
    }
    if (++round <= 12) await expectTurn(ana, round);
  }

  await test.step('a sonar tells its player alone', async () => {
    await play('Sonar C5', 'E1');
    await expect(ana.locator('.sea .contact')).toHaveCount(5);
    await expect(cell(ana, 'C4')).toHaveAccessibleName('C4, no sonar contact');
    await expect(weapon(ana, 'strike')).toHaveAccessibleName(/burns: 4 left$/);
    await expect(region(tv, 'Logbook')).toContainText('Ana: sonar, A3 to E7.');
    for (const page of [bo, tv]) await expect(page.locator('.sea .contact')).toHaveCount(0);
    expect(await cellsUnder(tv, '.shade')).toEqual(['E1']);
    await expect(score(bo)).toHaveText('10');
    await expect(publicScore('Bo')).toHaveText('0');
  });

  await test.step('a wreck makes its points public', async () => {
    await play('strike A5', 'J10');
    await expect(score(ana)).toHaveText('230');
    await expect(publicScore('Ana')).toHaveText('170');
    await expect(ana.locator('.score .secret')).toHaveText('60 secret');
    await expect(cell(tv, 'B5')).toHaveAccessibleName(/wreck of Bo’s destroyer, fired at by Ana$/);
    await expect(bo.locator('.score-strip .rank')).toHaveText('#2');
    await expect.poll(sinkers).toContain('Ana');
    await expect.poll(leaders).toEqual(['Ana takes the lead!']);
    await expect(ana.locator('.sea .contact')).toHaveCount(2);
    for (const page of [ana, bo, tv]) await expectAccessible(page);
  });

  await test.step('the waves rise, and a weapon sinks with its ship', async () => {
    await play('A5', 'J10');
    await play('A5', 'J10');
    await play('D5 J9', 'J9 J8');
    await expect(weapon(bo, 'Broadside sunk')).toBeDisabled();
    expect(await tips()).toEqual(
      [/^Each weapon/, /^A wreck/, /^Too late/].map((text) => expect.stringMatching(text)),
    );
    await expect(score(ana)).toHaveText('330');
    await ana.reload();
    await expect(weapon(ana, 'Sonar used')).toBeDisabled();
    while (round < 9) await play('J9', 'J9');
    await play('Broadside C8', 'D1 C1 J1');
    await expect(score(bo)).toHaveText('190');
    while (round <= 12) await play('J1 J2 J3', 'J9');
    expect(await waves()).toEqual([expect.stringMatching(/^Wave 2×2/), expect.stringMatching(/^Wave 3×3/)]);
  });

  await test.step('the logbook adds up, and the secret points come last place first', async () => {
    const reveals = await recordTexts(tv, '.track em:not(:empty)');
    await expect(region(ana, 'Standings')).toContainText('everybody played fair');
    await expect(detail(bo)).toHaveText('Place 2 of 2, with 190 points.');
    const logged = (await region(ana, 'Logbook').textContent()).matchAll(/(?:\+|Bonus: )(\d+)\./g);
    expect([...logged].reduce((sum, [, points]) => sum + Number(points), 0)).toBe(330);
    await expect.poll(reveals).toEqual(['+190', '+50']);
    await expect(region(tv, 'Top scorer')).toHaveText('Top scorerAna');
  });

  await test.step('the replay has the weapons and the contacts', async () => {
    const replay = watch(await openReplay(ana));
    await button(replay, 'Step forward').click();
    await expect(replay.locator('.sea .contact')).toHaveCount(5);
    await expect(replay.locator('.turns')).toContainText('Contacts at A5, B5, C5, D5, and E5.');
    await button(replay, 'Step forward').click();
    await expect(replay.locator('.area')).toHaveCount(1);
    await expect(replay.locator('.turns')).toContainText('Fired: air strike, A4 to C6.');
  });
});
