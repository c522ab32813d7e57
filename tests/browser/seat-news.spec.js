// What a player is told of their own seat in a room, and what they keep.

import {
  SHIPS,
  banner,
  button,
  cell,
  confirmStack,
  detail,
  expectShips,
  expectTurn,
  fire,
  headline,
  heard,
  openReplay,
  region,
  resign,
} from './battleship.js';
import { expect } from './fixtures.js';
import { KEPT, ON_DEVICE, asOwner, enterAs, openRoomAs, start, test, twoAtRoundOne } from './own-node.js';
import { recordTexts } from './passing.js';
import { member, pressAndConfirm, startGame } from './room.js';
import { withSource } from './source.js';

const stackAt = (name) => SHIPS.map((ship) => `${ship} ${name} h`);

test('a game that is made again shows no ending and keeps each placement, but an abandoned one gives none', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana');
  const bo = await enterAs(await newPage(), link, 'Bo', KEPT);
  const cy = await enterAs(await newPage(), link, 'Cy', KEPT);
  await start(page, 3);
  const seen = [];
  for (const each of [page, bo]) {
    await confirmStack(each, 'A2');
    await expect(headline(each)).toHaveText('Your fleet is ready');
    seen.push(await recordTexts(each, '.banner, .toast.bad, [data-phase=over]'));
  }
  await pressAndConfirm(cy, 'Sit this one out');
  for (const [index, each] of [page, bo].entries()) {
    await expectTurn(each, 1);
    await expectShips(each, stackAt('A2'));
    expect(await seen[index]()).toEqual([]);
  }

  await bo.goto('about:blank');
  await pressAndConfirm(page, 'Abandon the game');
  await bo.goto(link);
  for (const each of [page, bo]) await button(each, 'I’m ready').click();
  await start(page, 2);
  for (const each of [page, bo]) {
    await expect(headline(each)).toHaveText('Place your fleet');
    await expectShips(each, []);
  }
});

test('a fleet that was confirmed is not offered to a seat that lacks it', async ({ page, broadside }) => {
  await page.goto((await broadside('play', '--bots', 'easy')).url);
  await button(page, 'Random').click();
  await expect(button(page, 'Confirm')).toBeEnabled();
  // As a page leaves it that slept through its game, before the site was restored.
  await page.evaluate(() => {
    const [draft] = JSON.parse(localStorage['drafts-1']);
    localStorage['drafts-1'] = JSON.stringify([{ ...draft, confirmed: true }]);
  });
  await page.reload();
  await expect(headline(page)).toHaveText('Place your fleet');
  await expectShips(page, []);
});

test('a member who watches a replay stays in the room, and is dealt into the next game', async ({
  page,
  newPage,
  broadside,
}) => {
  const { bo } = await twoAtRoundOne(page, newPage, broadside);
  await resign(bo);
  const replay = await openReplay(bo);
  await expect(replay.locator('.scrubber')).toBeVisible();
  for (const each of [page, bo]) await button(each, 'Play again').click();
  await expect(member(page, 'Bo')).toContainText('ready');
  await start(page, 2);
  await expect(headline(bo)).toHaveText('Place your fleet');
  await Promise.all([
    replay.waitForEvent('close'),
    replay
      .getByRole('link', { name: 'Back to the room' })
      .evaluate((link) => void setTimeout(() => link.click())),
  ]);
  await expect(banner(bo)).toBeHidden();
});

for (const [seat, keeper, set, reason] of [
  ['an own node', ON_DEVICE, { graceSeconds: 2 }, 'You forfeited: your device was offline for too long.'],
  ['a kept seat', KEPT, {}, 'You forfeited: you were dropped from the game.'],
]) {
  test(`whoever returns to ${seat} after a forfeit is told why`, async ({ page, newPage, broadside }) => {
    const link = await openRoomAs(page, await broadside('serve'), 'Ana');
    await asOwner(page, { set: { graceSeconds: 60, ...set } });
    const bo = await enterAs(await newPage(), link, 'Bo', keeper);
    const cy = await enterAs(await newPage(), link, 'Cy', KEPT);
    await start(page, 3);
    for (const each of [page, bo, cy]) await confirmStack(each, 'A2');
    await expectTurn(bo, 1);
    await bo.goto('about:blank');
    if (keeper === KEPT) {
      await button(page, 'Skip or drop Bo').click();
      await button(page.getByRole('dialog'), 'Drop from the game').click();
    }
    for (const each of [page, cy]) await fire(each, 1, 'E5');
    await expectTurn(page, 2);
    await bo.goto(link);
    await expect(detail(bo)).toHaveText(reason);

    await bo.goto('about:blank');
    await resign(cy);
    await expect(headline(page)).toHaveText('Victory!');
    await bo.goto(link);
    await expect(headline(bo)).toHaveText('Game over');
    await expect(detail(bo)).toHaveText(reason);

    // A new tab was at no game, and shows the room.
    await bo.evaluate(() => sessionStorage.clear());
    await bo.reload();
    await expect(bo.locator('.hall .last-forfeit')).toContainText(reason);

    for (const each of [page, cy]) await button(each, 'Play again').click();
    await start(page, 2);
    for (const each of [page, cy]) await confirmStack(each, 'A2');
    await expect(region(bo, 'Your last game')).toContainText(reason);
  });
}

test('a shot that went into a dead link is not confirmed, until it has arrived', async ({
  page,
  newPage,
  broadside,
  relay,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Bo');
  const line = await relay(link);
  const ana = await enterAs(await newPage(), line.url, 'Ana');
  await start(page, 2);
  for (const each of [page, ana]) await confirmStack(each, 'A2');
  await expectTurn(ana, 1);
  const said = await recordTexts(ana, '.status p');
  line.silence();
  await fire(ana, 1, 'E5');
  await expect(banner(ana)).toHaveText('Reconnecting…');
  await expect(detail(ana)).toHaveText('Your shot at E5 is not confirmed yet. Sending…');
  expect(await said()).not.toContain('Waiting for Bo');
  line.mend();
  await expect(detail(ana)).toHaveText('Waiting for Bo');
  await expect(region(page, 'Fleets')).toContainText('fired');
});

test('a displaced tab does not say that it has fired', async ({ page, newPage, broadside }) => {
  const { link, bo } = await twoAtRoundOne(page, newPage, broadside, { shots: 2 });
  // A second copy of the module is another tab to the store, and does not dial.
  await withSource(
    page,
    async (room) => {
      await (await import('/source/node/seat-store.js')).seatsOfRoom(room).claim();
    },
    link.split('/').at(-1),
  );
  for (const each of [page, bo]) {
    await cell(each, 'E5').click();
    await button(each, 'Fire 1/2').click();
  }
  await expect(heard(bo)).toContainText('You fired at E5.');
  await expect(banner(page)).toContainText('You are playing in another tab');
  await expect(detail(page)).toBeEmpty();
  await expect(heard(page)).not.toContainText('You fired');
});

test('during a game, an earlier replay opens for a kept seat, and is not offered to an own node', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana');
  const bo = await enterAs(await newPage(), link, 'Bo', KEPT);
  const replayOf = (each) => each.getByRole('link', { name: 'Replay 1' });
  await startGame(page, bo);
  await resign(bo);
  for (const each of [page, bo]) await button(each, 'Play again').click();
  await expect(replayOf(page)).toBeVisible();
  await startGame(page, bo);
  for (const each of [page, bo]) await button(each, 'Room').click();
  await expect(
    region(page, 'Finished games').getByText('replays wait until your game is over'),
  ).toBeVisible();
  await expect(replayOf(page)).toHaveCount(0);
  const [replay] = await Promise.all([bo.waitForEvent('popup'), replayOf(bo).click()]);
  await expect(replay.locator('.scrubber')).toBeVisible();
  for (const each of [page, bo]) await button(each, 'Back to the game').click();
  for (const each of [page, bo]) await fire(each, 1, 'A1');
  await expectTurn(bo, 2);
});
