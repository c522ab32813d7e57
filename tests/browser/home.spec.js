// The page that the user's own program serves, at each kind of place.

import {
  button,
  confirmRandom,
  detail,
  expectTurn,
  fire,
  headline,
  host,
  joinAsGuest,
  region,
  resign,
} from './battleship.js';
import * as curuk from './curuk.js';
import { expect, test } from './fixtures.js';
import {
  answerPrompt,
  choose,
  concedeTo,
  enter,
  member,
  openRoom,
  ownLink,
  pressAndConfirm,
  startGame,
} from './room.js';

const link = (page, name) => page.getByRole('link', { name, exact: true });
const goHome = (page) => link(page, 'broadside').click();
const backToRoom = (page) => region(page, 'Your rooms').getByRole('link').click();

async function joinFromHome(page, broadside, invitation, name) {
  await page.goto((await broadside()).url);
  await page.getByRole('radio', { name: 'Join' }).check();
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Invitation or address').fill(invitation);
  await button(page, 'Join').click();
}

test('a site’s room is played with the program’s own node, and no link gives the page away', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const invitation = await openRoom(ana, await broadside('serve'), 'Ana');
  const bo = await newPage();
  const fetched = [];
  bo.on('request', (request) => fetched.push(request.url()));
  await joinFromHome(bo, broadside, invitation, 'Bo');
  await expect(member(ana, 'Bo')).toHaveText('Boready');
  await expect(bo.getByRole('textbox', { name: 'Link', exact: true })).toHaveValue(invitation);
  await expect(region(bo, 'Invite friends').getByRole('link')).toHaveAttribute(
    'href',
    invitation.replace('/r/', '/tv/'),
  );
  expect(await ownLink(bo)).toContain(`${invitation}#place=`);
  await startGame(ana, bo);
  await concedeTo(bo, ana);
  expect(fetched.filter((url) => url.includes('wasm'))).toEqual([]);

  await goHome(bo);
  await expect(region(bo, 'Recent games')).toContainText('Survivor');
  await pressAndConfirm(bo, 'Leave');
  await expect(region(bo, 'Your rooms')).toHaveCount(0);
  await bo.goBack();
  await expect(link(bo, 'Open or join another room')).toBeVisible();
  await button(ana, 'Back to the room').click();
  await expect(member(ana, 'Bo')).toHaveCount(0);
});

test('a member who is offline asks from their program to come back', async ({
  page: ana,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 4\d\d/);
  const invitation = await openRoom(ana, await broadside('serve'), 'Ana');
  await (await enter(await newPage(), invitation, 'Bo')).close();
  await expect(member(ana, 'Bo')).toContainText('offline');

  const bo = await newPage();
  await joinFromHome(bo, broadside, invitation, 'Bo');
  await button(bo, 'I am Bo: ask to come back').click();
  await answerPrompt(ana, 'Bo asks to come back', 'Let them in');
  await expect(member(bo, 'Bo')).toContainText('you');
});

test('a hosted room outlasts its page and a crash, and its closing is told', async ({
  page: ana,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/WebSocket connection/);
  const running = await broadside();
  await ana.goto(running.url);
  await ana.getByRole('radio', { name: 'Host', exact: true }).check();
  await button(ana, 'Open a room').click();
  await expect(ana.getByRole('textbox', { name: 'With broadside installed' })).toBeVisible();
  const invitation = await ana.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  const invitePanel = await region(ana, 'Invite friends').evaluate((panel) =>
    new XMLSerializer().serializeToString(panel),
  );
  expect(invitePanel).not.toContain('/home/');
  expect(await ownLink(ana)).toContain(`${invitation}#place=`);
  await expect(ana.getByRole('radio', { name: /^Storm/ })).toBeChecked();
  await ana.getByRole('radio', { name: /^Party/ }).click();
  await choose(ana, 'Shots a round', '1');
  await choose(ana, 'Time for a round', '0');
  const bo = await enter(await newPage(), invitation, 'Bo');
  await startGame(ana, bo);

  await goHome(ana);
  await expect(region(ana, 'Your rooms')).toBeVisible();
  await running.kill();
  await expect(bo.getByRole('alert')).toContainText('Reconnecting');
  await running.restart();
  await expect(bo.getByRole('alert')).toBeEmpty();
  await ana.reload();
  await backToRoom(ana);
  for (const page of [ana, bo]) await fire(page, 1, 'A1');
  await expectTurn(bo, 2);
  await concedeTo(bo, ana);

  await button(ana, 'Back to the room').click();
  await pressAndConfirm(ana, 'Leave');
  await expect(ana.getByText('You have left the room.')).toBeVisible();
  await button(ana, 'Enter again').click();
  await pressAndConfirm(ana, 'Leave');
  await expect(ana.getByText('You have left the room.')).toBeVisible();
  // It leads to the front page, and not into the room again.
  await ana.reload();
  await backToRoom(ana);
  await expect(member(ana, 'Bo')).toBeVisible();

  await goHome(ana);
  await pressAndConfirm(ana, 'Close the room');
  await expect(bo.getByText('This room has been closed.')).toBeVisible();
  await expect(region(ana, 'Your rooms')).toHaveCount(0);
  await expect(region(ana, 'Recent games').getByRole('listitem')).toHaveText([/2 players.*Place \d of 2/]);
  await link(ana, 'Replay').click();
  await expect(ana.locator('.scrubber')).toBeVisible();
});

test('a fourth friend at a table of three waits for the next game, and disturbs nobody', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const { link: invitation, line } = await host(ana, broadside, 'Ana', { players: 3 });
  const [bo, cy, di] = [await newPage(), await newPage(), await newPage()];
  await bo.goto((await broadside('join', line.split(' ').at(-1), '--name', 'Bo')).url);
  await confirmRandom(bo);
  await expect(headline(bo)).toHaveText('Your fleet is ready');
  await joinAsGuest(cy, invitation, 'Cy');
  await joinFromHome(di, broadside, line, 'Di');
  await expect(member(di, 'Di')).toContainText('ready');
  for (const page of [ana, cy]) await confirmRandom(page);
  await expectTurn(bo, 1);
  await expect(region(bo, 'Fleets').locator('bdi')).toHaveCount(3);
  await expect(di.getByText('You are watching')).toBeVisible();
  await concedeTo(ana, bo, cy);

  for (const page of [bo, cy]) await button(page, 'Play again').click();
  await expect(member(bo, 'Cy')).toContainText('ready');
  await expect(headline(ana)).toHaveText('Victory!');
  await expect(ana.getByText('You are watching')).toBeHidden();
  await button(ana, 'Play again').click();
  await startGame(ana, bo, cy, di);
  await expect(region(di, 'Fleets').locator('bdi')).toHaveCount(4);
});

test('a fourth friend enlarges the game, and everybody moves along', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const { link: invitation, line } = await host(ana, broadside, 'Ana', { players: 3 });
  const bo = await newPage();
  await bo.goto((await broadside('join', line.split(' ').at(-1), '--name', 'Bo')).url);
  await confirmRandom(bo);
  await expect(headline(bo)).toHaveText('Your fleet is ready');
  const cy = await joinAsGuest(await newPage(), invitation, 'Cy');
  await choose(ana, 'Players', '4');
  const di = await joinAsGuest(await newPage(), invitation, 'Di');
  for (const page of [ana, cy, di]) await confirmRandom(page);
  await expectTurn(bo, 1);
  await concedeTo(ana, bo, cy, di);
  await expect(ana.getByText('You are watching')).toBeHidden();
});

test('one screen goes on after a restart', async ({ page, broadside, allowedErrors }) => {
  allowedErrors.push(/WebSocket connection/);
  const running = await broadside(
    'curuk',
    '--one-screen',
    'Bo',
    '--name',
    'Ana',
    '--clock-seconds',
    curuk.LONG_CLOCK,
  );
  await page.goto(running.url);
  await curuk.clickMove(page, 1);
  await curuk.expectTurn(page, 2);
  await running.kill();
  await expect(page.getByText('Reconnecting')).toBeVisible();
  await running.restart();
  await expect(page.getByText('Reconnecting')).toBeHidden();
  for (const ply of [2, 3]) await curuk.clickMove(page, ply);
  await curuk.expectTurn(page, 4);
});

test('a private game that is left before it starts can be played again', async ({ page, broadside }) => {
  await page.goto((await broadside('play')).url);
  await pressAndConfirm(page, 'Leave the game');
  await button(page, 'Play again').click();
  await confirmRandom(page);
  await expectTurn(page, 1);
});

test('bare seats: the lobby, a freed seat, leaving, and a rematch', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const { url } = await broadside('coordinator');
  const sitDown = async (page, name, ...seating) => {
    await page.goto((await broadside('node', '--coordinator', url, '--name', name, ...seating)).url);
    await expect(headline(page)).toHaveText('Place your fleet');
  };
  await sitDown(ana, 'Ana', '--new', '2', '--side', '5');
  const game = (await ana.getByText(/^Game \w{6}$/).textContent()).slice(-6);
  const bo = await newPage();
  await sitDown(bo, 'Cy', '--game', game);
  await button(ana, 'Start without Cy').click();
  await button(ana.getByRole('dialog'), 'Drop').click();
  await expect(bo.getByText('You no longer have a seat in this game.')).toBeVisible();
  await sitDown(bo, 'Di', '--game', game);
  await pressAndConfirm(bo, 'Leave the game');
  await expect(bo.getByText('You have left this game.')).toBeVisible();

  await sitDown(bo, 'Bo', '--game', game);
  for (const page of [ana, bo]) await confirmRandom(page);
  await resign(bo);
  await button(bo, 'Play again').click();
  await expect(detail(ana)).toHaveText('Bo offers a rematch.');
  await button(ana, 'Play again').click();
  for (const page of [ana, bo]) await confirmRandom(page);
  await expectTurn(ana, 1);
});
