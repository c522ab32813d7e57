// A press in a room does what was meant: nothing comes up over a control, or moves it.

import { button, confirmRandom, expectTurn, fire, headline, region } from './battleship.js';
import { PHONE, expect, expectNoSidewaysScroll, test } from './fixtures.js';
import { KEPT, enter, member, openRoom, say } from './room.js';

const SIZES = [
  [1280, 800],
  [1366, 657],
  [1920, 950],
  [360, 560],
  [360, 640],
];

/** At each size: where a button is, and whether a press anywhere on it reaches it. */
async function layouts(page, name) {
  const found = [];
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await expectNoSidewaysScroll(page);
    found.push(
      await page.getByRole('button', { name }).evaluate((element) => {
        element.scrollIntoView({ block: 'nearest' });
        const { x, y, width, height } = element.getBoundingClientRect();
        const shares = [0.15, 0.5, 0.85];
        const points = shares.flatMap((across) =>
          shares.map((down) => [x + across * width, y + down * height]),
        );
        const isFree = points.every((point) => element.contains(document.elementFromPoint(...point)));
        return { x, y: y + scrollY, isFree };
      }),
    );
  }
  return found;
}

test('the wait for a player covers and moves neither Confirm nor Fire, and Drop asks', async ({
  page,
  newPage,
  broadside,
}) => {
  await page.clock.install();
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  const bo = await enter(await newPage(), link, 'Bo', KEPT);
  const prompt = button(page, 'Bo is not there');
  async function expectUndisturbed(name) {
    const before = await layouts(page, name);
    await button(bo, 'How to play').click();
    await expect(page.locator('.state.offline')).toBeVisible();
    await page.clock.fastForward(10_000);
    await expect(prompt).toBeVisible();
    expect(await layouts(page, name)).toEqual(before.map((layout) => ({ ...layout, isFree: true })));
  }
  await button(page, 'Start').click();
  await button(page, 'Random').click();
  await expect(headline(bo)).toHaveText('Place your fleet');
  await expectUndisturbed('Confirm');
  await bo.keyboard.press('Escape');
  await confirmRandom(bo);
  await button(page, 'Confirm').click();
  await expectTurn(page, 1);
  await page.locator('[data-cell=A1]').click();
  await expectUndisturbed(/^Fire/);

  await prompt.click();
  await button(page, 'Drop').click();
  await expect(page.getByRole('dialog')).toContainText('Go on without Bo?');
  await button(page, 'Cancel').click();
  await expectTurn(bo, 1);
});

test('a toast keeps off the control that is in use', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(PHONE), link, 'Bo');
  await button(bo, 'Chat').focus();
  await say(page, 'a line that is long enough to fill the whole header');
  const control = await button(bo, 'Chat').boundingBox();
  await expect
    .poll(async () => (await bo.locator('.toast').boundingBox()).y)
    .toBeGreaterThan(control.y + control.height);
});

test('a double click opens one room with one game', async ({ page, broadside }) => {
  const sent = [];
  page.on('websocket', (socket) => {
    if (socket.url().endsWith('/rooms'))
      socket.on('framesent', ({ payload }) => sent.push(JSON.parse(payload)));
  });
  await page.goto((await broadside('serve')).url);
  await page.getByRole('radio', { name: 'Against bots' }).check();
  await button(page, 'Play').dblclick();
  await expect(headline(page)).toHaveText('Place your fleet');
  expect(sent.flatMap((request) => (request.hello?.open ? 'open' : request.start ? 'start' : []))).toEqual([
    'open',
    'start',
  ]);
});

test('a double click on Start asks once', async ({ page, broadside }) => {
  const starts = [];
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => payload.includes('"start"') && starts.push(payload)),
  );
  await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  await button(page, 'Add a bot').click();
  await button(page, 'Start').dblclick();
  await expect(headline(page)).toHaveText('Place your fleet');
  expect(starts).toHaveLength(1);
});

test('long names that differ at their ends are whole beside their buttons', async ({
  page,
  newPage,
  broadside,
}) => {
  await page.setViewportSize(PHONE.viewport);
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const name = 'Alexandra Wilhelmina W K';
  await enter(await newPage(), link, name, KEPT);
  const expectWhole = async (list) =>
    expect(await list.getByText(name).evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
  await expectWhole(member(page, name));
  await button(page, 'Start').click();
  await expect(button(page, `Start without ${name}`)).toBeVisible();
  await expectWhole(region(page, 'Seats'));
});

test('“Start without” drops nobody once round 1 has begun', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  const bo = await enter(await newPage(), link, 'Bo', KEPT);
  await button(page, 'Start').click();
  await confirmRandom(page);
  await button(page, 'Start without Bo').click();
  await confirmRandom(bo);
  for (const each of [bo, page]) await expect(headline(each)).toHaveText('Round 1: your shot');
  await button(page.getByRole('dialog'), 'Drop').click();
  await expect(page.getByRole('log')).toContainText('The game has moved on, so Bo was not dropped.');
  for (const each of [page, bo]) {
    await fire(each, 1, 'A1');
    await each.getByRole('button', { name: /^Fire/ }).click();
  }
  await expectTurn(bo, 2);
});
