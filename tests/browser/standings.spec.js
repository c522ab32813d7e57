// The standings pages, and the front page's lists of rooms.

import { region } from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { concedeTo, enter, openRoom, rewriteEvents, startGame } from './room.js';

const TV = { viewport: { width: 1920, height: 1080 } };
const TITLE = '<b>Friday</b> fleet';

/** Lets a test change each room that a page hears of. */
const rewriteRoom = (page, change) =>
  rewriteEvents(page, (event) => {
    if (event.room) change(event.room);
    return event;
  });

test('an onlooker follows the standings to a member and a replay', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/WebSocket connection .* failed/, /ERR_CONNECTION/);
  const site = await broadside('serve');
  const link = await openRoom(page, site, 'Ana');
  const onlooker = await newPage(PHONE);
  await onlooker.goto(`${link}/standings`);
  await expect(onlooker.getByText('No game has ended here yet.')).toBeVisible();
  const bo = await enter(await newPage(), link, 'Bo');
  await startGame(page, bo);
  await concedeTo(page, bo);
  await expect(region(onlooker, 'Tonight').locator('tbody tr')).toHaveText(['1Ana1100', '2Bo10']);
  await region(onlooker, 'Season 1').getByRole('link', { name: 'Ana' }).click();
  await expect(region(onlooker, 'Against each player').locator('tbody tr')).toHaveText(['Bo100']);
  await expectAccessible(onlooker);
  await onlooker.screenshot({ path: test.info().outputPath('member.png'), fullPage: true });
  await onlooker.getByRole('link', { name: 'All games' }).click();
  const replay = await onlooker.getByRole('link', { name: 'Replay 1' }).getAttribute('href');
  expect((await onlooker.request.get(`${replay}/transcript`)).ok()).toBe(true);
  await expectAccessible(onlooker);
  await site.kill();
  await expect(onlooker.getByText('The site cannot be reached')).toBeVisible();
});

test('60 members fit a projector and a phone', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const members = Array.from({ length: 60 }, (_, index) => ({
    id: index + 1,
    record: index + 1,
    name: `${['Ana', 'Bartholomew', '<i>Cy</i>', 'Dewi'][index % 4]} ${index}`,
    gamesTonight: 12,
    placePoints: 1100 - 16.25 * index,
    seasonGames: 140,
    rating: 1900 - 13 * index,
  }));
  for (const [name, screen, locale] of [
    ['tv', TV, 'fr'],
    ['phone', PHONE, 'id'],
  ]) {
    const onlooker = await newPage({ ...screen, locale });
    await rewriteRoom(onlooker, (room) =>
      Object.assign(room, {
        games: 800,
        season: 2,
        members: members.slice(2),
        former: members.slice(0, 2),
        arrangements: { title: TITLE },
      }),
    );
    await onlooker.goto(`${link}/standings`);
    await expect(onlooker.locator('tbody tr')).toHaveCount(120);
    await onlooker.screenshot({ path: test.info().outputPath(`${name}.png`) });
    await expect(onlooker.getByRole('heading', { name: TITLE })).toBeVisible();
    await expectNoSidewaysScroll(onlooker);
    if (screen === TV) await expect(onlooker.locator('tbody tr').last()).toBeInViewport({ ratio: 0.9 });
    await expectAccessible(onlooker);
  }
});

test('the front page has titles and listed rooms, and an unknown code says so', async ({
  page,
  broadside,
}) => {
  const site = await broadside('serve');
  await rewriteRoom(page, (room) => (room.arrangements = { title: TITLE }));
  await openRoom(page, site, 'Ana');
  await page.route('**/listed', (route) =>
    route.fulfill({ json: { rooms: [{ code: 'ABCDEF', title: TITLE, online: 3 }] } }),
  );
  await page.goto(site.url);
  await expect(region(page, 'Your rooms').getByRole('link', { name: TITLE })).toBeVisible();
  await expect(region(page, 'Open rooms').getByRole('link')).toHaveText(['Watch', 'Join']);
  await expectAccessible(page);
  await page.goto(new URL('/r/ABCDEF/standings', site.url).href);
  await expect(page.getByText('There is no such room.')).toBeVisible();
});

test('an update leaves the focus in its own table', async ({ page, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  let tell;
  await page.routeWebSocket('**/rooms', (socket) =>
    socket.connectToServer().onMessage((text) => {
      const { room } = JSON.parse(text);
      if (!room) return socket.send(text);
      tell = (rating) => {
        const members = [{ id: 1, record: 1, name: 'Ana', gamesTonight: 1, seasonGames: 1, rating }];
        socket.send(JSON.stringify({ room: { ...room, games: 1, members } }));
      };
      tell(1000);
    }),
  );
  await page.goto(`${link}/standings`);
  const season = region(page, 'Season 1');
  await season.getByRole('link', { name: 'Ana' }).focus();
  tell(1234);
  await expect(season).toContainText('1234');
  await expect(season.getByRole('link', { name: 'Ana' })).toBeFocused();
});
