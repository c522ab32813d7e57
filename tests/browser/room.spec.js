// Getting into a room, being in it, and being turned away.

import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { button, headline, region } from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { recordTexts } from './passing.js';
import { choose, enter, knock, member, openRoom, pressAndConfirm, say, situation } from './room.js';

const members = (page) => region(page, 'In the room').getByRole('listitem');
const alert = (page) => page.getByRole('main').getByRole('alert');

async function manage(owner, name, action) {
  await button(owner, `Manage ${name}`).click();
  await button(owner, action).click();
}

test('two presses give a link, and a name with Enter takes a friend in', async ({ newPage, broadside }) => {
  const site = await broadside('serve');
  const ana = await newPage({ ...PHONE, permissions: ['clipboard-read'] });
  await ana.goto(site.url);
  await expect(ana.getByLabel('Your name')).not.toBeEmpty();
  await expectAccessible(ana);
  await button(ana, 'Open a room').tap();
  await expect(ana.getByRole('img', { name: 'QR code' })).toBeVisible();
  await expect(button(ana, 'Copy link')).toBeInViewport();
  await button(ana, 'Copy link').tap();
  const link = await ana.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(new RegExp(`^${site.url}/r/[A-Z0-9]{6}$`));
  await expect(button(ana, 'Start')).toBeDisabled();

  const bo = await newPage({ colorScheme: 'dark' });
  await bo.goto(link);
  await expect(bo.getByRole('textbox')).toBeFocused();
  await expectAccessible(bo);
  await bo.keyboard.type('Bo');
  await bo.keyboard.press('Enter');
  await expect(member(ana, 'Bo')).toContainText('ready');
  await expect(button(ana, 'Start')).toBeEnabled();
  await expect(situation(bo)).toHaveText(/^Waiting for .* to start$/);
  await expectAccessible(ana);
  await expectAccessible(bo);
  await expectNoSidewaysScroll(ana);

  await ana.goto(site.url);
  await region(ana, 'Your rooms').getByRole('link').tap();
  await expect(button(ana, 'Start')).toBeEnabled();
});

test('the front page takes a code or a link, and plays against bots at once', async ({
  page,
  newPage,
  broadside,
}) => {
  const site = await broadside('serve');
  const link = await openRoom(page, site, 'Ana');
  const bo = await newPage();
  const type = async (text, action) => {
    await bo.goto(site.url);
    await bo.getByRole('radio', { name: 'Join' }).click();
    await expect(bo.getByLabel('Have a code or a link?')).toBeFocused();
    await bo.keyboard.type(text);
    await button(bo, action).click();
  };
  await type('abc', 'Join');
  await expect(alert(bo).last()).toContainText('six letters or digits');
  await type(` ${link.slice(-6).toLowerCase()}`, 'Join');
  await expect(bo.getByRole('heading', { name: 'Ana invites you' })).toBeVisible();
  await type(`Come and play: ${link}.`, 'Show that room on this TV');
  await expect(member(bo, 'Ana')).toBeVisible();
  await type('nosuch', 'Join');
  await expect(alert(bo)).toContainText('There is no such room');
  await expectAccessible(bo);

  await bo.getByRole('link', { name: 'Open or join another room' }).click();
  await bo.getByRole('radio', { name: 'Against bots' }).check();
  await choose(bo, 'Bots', '3');
  await choose(bo, 'Grid', '7');
  await button(bo, 'Play').click();
  await expect(headline(bo)).toHaveText('Place your fleet');
  await expect(region(bo, 'Seats').getByText('bot', { exact: true })).toHaveCount(3);
  await expect(bo.getByRole('gridcell')).toHaveCount(49);
});

test('one browser is one member, however many tabs', async ({ page, newPage, watch, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const first = await newPage();
  const second = watch(await first.context().newPage());
  await second.goto(link);
  await expect(second.getByLabel('Your name')).toBeVisible();
  await enter(first, link, 'Bo');
  await expect(member(second, 'Bo')).toContainText('you');
  await expect(members(page)).toHaveCount(2);

  await button(second, 'Sit this one out').click();
  await expect(button(first, 'I’m ready')).toBeVisible();
  await pressAndConfirm(first, 'Leave');
  await expect(alert(second)).toHaveText('You have left the room.');
  await button(second, 'Enter again').click();
  await expect(second.getByLabel('Your name')).toHaveValue('Bo');
  await expect(members(page)).toHaveCount(1);
});

test('names and chat stay text, and a reaction shows on the TV', async ({ page, newPage, broadside }) => {
  const [name, text] = ['<b>Bo</b>', '<img src=x onerror=alert(1)> &amp; <i>hi</i>'];
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const tv = await newPage();
  await tv.goto(link.replace('/r/', '/tv/'));
  const bo = await enter(await newPage(PHONE), link, name);
  await say(bo, text);
  for (const each of [page, tv]) {
    await expect(region(each, 'Chat').getByRole('listitem').last()).toHaveText(`${name} ${text}`);
    await expect(region(each, 'Chat').locator('li :is(b, i, img)')).toHaveCount(0);
  }
  const reactions = await recordTexts(tv, '.reacted p');
  await button(bo, 'Applause').tap();
  await expect.poll(reactions).toEqual([`👏${name}`]);
  await expectAccessible(tv);

  await manage(page, name, 'Mute');
  await expect(member(bo, name)).toContainText('muted');
  await say(bo, 'and another thing');
  await expect(bo.getByRole('log')).toContainText('The owner has muted you.');
  await expect(bo.getByRole('textbox', { name: 'Say something' })).toHaveValue('and another thing');
});

test('the owner locks the room, removes a member and hands it over', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await newPage();
  await knock(bo, link, 'ana');
  await expect(alert(bo)).toContainText('Somebody here is called Ana. Choose another name.');
  await expect(alert(bo)).toContainText('If that is you, open your own link');
  await expect(alert(bo).getByRole('button')).toHaveCount(0);
  await button(page, 'Lock the room').click();
  await expect(button(page, 'Unlock the room')).toBeVisible();
  await knock(bo, link, 'Bo');
  await expect(alert(bo)).toContainText('The owner has locked this room');
  await expect(bo.getByRole('link', { name: 'Watch' })).toBeVisible();
  await button(page, 'Unlock the room').click();
  await expect(button(page, 'Lock the room')).toBeVisible();
  await enter(bo, link, 'Bo');

  await button(page, 'Manage Bo').click();
  await expectAccessible(page);
  await pressAndConfirm(page, 'Make owner');
  await expect(button(page, 'Start')).toBeHidden();
  await button(bo, 'Manage Ana').click();
  await pressAndConfirm(bo, 'Remove from the room');
  await expect(alert(page)).toHaveText('The owner has removed you from this room.');
  await page.reload();
  await expect(alert(page)).toHaveText('The owner has removed you from this room.');
});

test('a page says so when a proxy blocks its WebSockets', async ({ page, broadside, allowedErrors }) => {
  const site = await broadside('serve');
  allowedErrors.push(/WebSocket connection .* failed/);
  // It passes no header on, and so no upgrade.
  const proxy = createServer(({ url }, answer) =>
    get(site.url + url, (far) => far.pipe(answer.writeHead(far.statusCode, far.headers))).on('error', () =>
      answer.destroy(),
    ),
  ).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${proxy.address().port}`;
  await page.goto(url);
  await button(page, 'Open a room').click();
  await expect(alert(page).first()).toContainText('blocks WebSockets');
  await page.goto(`${url}/r/ABCDEF`);
  await expect(alert(page)).toContainText('blocks WebSockets');
  await expectAccessible(page);
  proxy.close();
});
