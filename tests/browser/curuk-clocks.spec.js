// Curuk's clocks: when they start, when they stand, and what a player sees when a link breaks.

import {
  LONG_CLOCK,
  advice,
  button,
  chooseCuruk,
  clickMove,
  clock,
  expectFingers,
  expectTurn,
  hostCuruk,
  joinByPhone,
  moves,
  movesSentBy,
  order,
  prompt,
} from './curuk.js';
import { expect, test } from './fixtures.js';
import { KEPT, choose, enter } from './room.js';

/** Long enough for a clock that runs to show it. */
const A_WHILE_MS = 1500;

async function secondsLeft(page, fleet) {
  const [minutes, seconds] = (await clock(page, fleet).textContent()).split(':').map(Number);
  return minutes * 60 + seconds;
}

async function expectRunning(page, fleet) {
  const before = await secondsLeft(page, fleet);
  await expect.poll(() => secondsLeft(page, fleet)).toBeLessThan(before);
}

async function expectStanding(page, fleet) {
  // The page draws its clocks only so often.
  await page.waitForTimeout(A_WHILE_MS / 5);
  const before = await secondsLeft(page, fleet);
  await page.waitForTimeout(A_WHILE_MS);
  expect(await secondsLeft(page, fleet)).toBe(before);
}

/** A headless browser never hides a tab by itself. */
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

/** Collects the tables that the page hears. They hold the coordinator's own clocks. */
function tablesHeardBy(page) {
  const tables = [];
  const note = ({ story, gameEvent }) =>
    tables.push(...(story?.events ?? [gameEvent ?? {}]).flatMap(({ table }) => table ?? []));
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => note(JSON.parse(payload))));
  return tables;
}

const timeLeft = ({ seats }) => seats[0].clockMs + seats[1].clockMs;

for (const mode of ['Computer', 'One screen']) {
  test(`${mode}: the clocks stand while nobody can see the board`, async ({ page, broadside }) => {
    const tables = tablesHeardBy(page);
    const running = await broadside();
    await chooseCuruk(page, running.url, 'Ana', mode);
    await page.getByLabel('Clock').selectOption(LONG_CLOCK);
    await button(page, /^Play$/).click();
    await expect(prompt(page)).toContainText('choose one of your hands');
    const expectStopped = (stopped) => expect.poll(() => Boolean(tables.at(-1)?.stopped)).toBe(stopped);
    await expectStopped(false);

    for (const [leave, comeBack] of [
      [() => button(page, 'How to play').click(), () => button(page, 'Close').click()],
      [() => setHidden(page, true), () => setHidden(page, false)],
    ]) {
      await leave();
      await expectStopped(true);
      const [stood, heard] = [timeLeft(tables.at(-1)), tables.length];
      await page.waitForTimeout(A_WHILE_MS);
      await comeBack();
      await expectStopped(false);
      const restarted = tables.slice(heard).find(({ stopped }) => !stopped);
      expect(stood - timeLeft(restarted)).toBeLessThan(A_WHILE_MS);
    }

    await page.getByRole('link', { name: 'broadside' }).click();
    await expect(page.getByRole('link', { name: 'Resume' })).toBeVisible();
    // The page that has gone cannot hear when the coordinator has learnt of that.
    await page.waitForTimeout(A_WHILE_MS);
    tables.length = 0;
    await page.getByRole('link', { name: 'Resume' }).click();
    await expect(prompt(page)).toContainText('choose one of your hands');
    expect(tables[0].stopped).toBe(true);
    await expectStopped(false);
  });
}

for (const [where, keeper] of [
  ['a kept seat', KEPT],
  ['an own node', undefined],
]) {
  test(`in a TV’s room the computer waits for a member with ${where}`, async ({
    page: tv,
    newPage,
    broadside,
  }) => {
    await tv.goto((await broadside('serve')).url);
    await tv.getByRole('radio', { name: 'Curuk' }).click();
    await button(tv, 'Open on this TV').click();
    await choose(tv, 'Clock', LONG_CLOCK);
    const link = tv.url().replace('/tv/', '/r/');
    const ana = await enter(await newPage(), link, 'Ana', keeper);
    await button(tv, 'Add a bot').click();
    await button(tv, 'Start').click();
    await button(ana, 'Ready').click();
    await expect(prompt(ana)).toContainText('choose one of your hands');

    for (const [leave, comeBack] of [
      [() => button(ana, 'How to play').click(), () => button(ana, 'Close').click()],
      [() => ana.goto('about:blank'), () => ana.goto(link)],
    ]) {
      await expectRunning(tv, 'Ana');
      await leave();
      await expect(prompt(tv)).toHaveText('Ana is away.');
      await expectStanding(tv, 'Ana');
      await comeBack();
    }
    await expectRunning(ana, 'Ana');
  });
}

/** Another browser with the same storage as this guest's, at `link`. */
async function openTwinOf(guest, link, newPage) {
  const stored = await guest.evaluate(() => ({ ...localStorage }));
  const twin = await newPage();
  await twin.addInitScript((items) => Object.assign(localStorage, items), stored);
  await twin.goto(link);
  return twin;
}

test('between two people, no clock starts before both are at the board', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await hostCuruk(page, broadside);
  await expect(button(page, 'Ready')).toBeHidden();
  await setHidden(page, true);
  const phone = await joinByPhone(newPage, link, 'Bo');
  await expect(phone.getByRole('listitem').filter({ hasText: 'Ana' })).toContainText('away');
  await button(phone, 'Ready').tap();
  await phone.waitForTimeout(A_WHILE_MS);
  await phone.reload();
  await expect(phone.getByText('The game starts when both')).toBeVisible();
  await expect(button(phone, 'Ready')).toBeHidden();

  await setHidden(page, false);
  const [first] = await order(phone);
  await expectRunning(phone, first);
});

test('a guest whose link breaks sees the clock go on, and loses no move', async ({
  page,
  newPage,
  broadside,
  relay,
}) => {
  const direct = await hostCuruk(page, broadside);
  const link = await relay(direct);
  const phone = await joinByPhone(newPage, link.url, 'Bo');
  const sent = movesSentBy(phone);
  await button(phone, 'Ready').tap();
  const [first] = await order(page);
  let ply = 1;
  if (first === 'Ana') await clickMove(page, ply++);
  await expectTurn(phone, ply);

  await test.step('a move made while the link is down is sent when it is back', async () => {
    await expectRunning(phone, 'Bo');
    const before = await secondsLeft(phone, 'Bo');
    link.cut();
    await expect(advice(phone)).toHaveText('The link is down, but the clocks run on.');
    expect(await secondsLeft(phone, 'Bo')).toBeLessThanOrEqual(before);
    await expectRunning(phone, 'Bo');
    await expect(prompt(page)).toHaveText('Bo is away.');

    await clickMove(phone, ply);
    await expect(prompt(phone)).toHaveText('Your move is not confirmed yet…');
    await expectFingers(phone, 'Ana', [1 + ply, 1]);
    await expect(moves(page)).toHaveCount(ply - 1);
    link.mend();
    await expect(prompt(phone)).toHaveText('Ana is thinking…');
    await expectTurn(page, ply + 1);
    await expect(clock(phone, 'Bo')).toHaveText(await clock(page, 'Bo').textContent());
    expect(sent.map((move) => move.ply)).toEqual([ply]);
  });

  await test.step('a move whose turn has passed is not played in a later one', async () => {
    await clickMove(page, ++ply);
    await expectTurn(phone, ++ply);
    link.cut();
    await clickMove(phone, ply);
    await expect(prompt(phone)).toHaveText('Your move is not confirmed yet…');
    const laptop = await openTwinOf(phone, direct, newPage);
    await clickMove(laptop, ply);
    await clickMove(page, ++ply);
    await expectTurn(laptop, ++ply);
    link.mend();
    await expectTurn(phone, ply);
    expect(sent.filter((move) => move.ply === ply)).toEqual([]);
  });
});
