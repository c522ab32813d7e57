// A member's place goes to another device only by their own link, or by an approval that gives away no seat.

import { button, expectTurn, headline, region } from './battleship.js';
import { PHONE, expect, expectAccessible, test } from './fixtures.js';
import { recordTexts } from './passing.js';
import {
  KEPT,
  answerPrompt,
  enter,
  knock,
  member,
  openRoom,
  ownLink,
  pressAndConfirm,
  rewriteEvents,
  say,
  situation,
  startGame,
} from './room.js';

const alert = (page) => page.getByRole('main').getByRole('alert');
const storedRooms = (page) => page.evaluate(() => localStorage.getItem('rooms-1'));

test('a link supplies no token', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const [bo, chosen] = [await newPage(), 'chosen-by-the-sender'];
  await bo.goto(`${link}#token=${chosen}`);
  await expect(bo.getByLabel('Your name')).toBeVisible();
  await expect(region(page, 'In the room').getByRole('listitem')).toHaveCount(1);
  expect(bo.url()).toBe(link);
  expect(await storedRooms(bo)).not.toContain(chosen);

  await Promise.all([page.waitForEvent('load'), page.goto(`${link}#token=${chosen}`)]);
  await expect(member(page, 'Ana')).toContainText('you');
});

test('an own link asks, takes a kept seat along, and works once', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const [old, phone, thief] = [await newPage(), await newPage(PHONE), await newPage()];
  const asked = [];
  for (const each of [old, phone]) each.on('request', (request) => asked.push(request.url().split('#')[0]));
  await enter(old, link, 'Bo', KEPT);
  await button(old, 'Your own link').click();
  await expect(old.getByRole('dialog')).toContainText('Keep it secret');
  await expect(old.getByRole('dialog').getByRole('img', { name: 'QR code' })).toBeVisible();
  await expectAccessible(old);
  await button(old, 'Close').click();
  const own = await ownLink(old);
  await startGame(page, old);

  await phone.goto(own);
  await expect(phone.getByRole('heading', { name: 'Continue as Bo?' })).toBeVisible();
  await expectAccessible(phone);
  expect(phone.url()).toBe(link);
  await expectTurn(old, 1);
  await button(phone, 'Continue').tap();
  await expectTurn(phone, 1);
  await expect(alert(old)).toHaveText('Your place in this room has gone to another device.');
  await phone.reload();
  await expectTurn(phone, 1);
  expect(asked.join()).not.toContain(own.split('-').at(-1));

  await thief.goto(own);
  await button(thief, 'Continue').click();
  await expect(alert(thief)).toContainText('This link has been used');
  await button(thief, 'Back to the room').click();
  await expect(thief.getByLabel('Your name')).toBeVisible();
});

test('an own link replaces a membership only when told to, and for good', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const own = await ownLink(page);
  // On the device that has the place, it is not used up.
  await Promise.all([page.waitForEvent('load'), page.goto(own)]);
  await expect(member(page, 'Ana')).toContainText('you');

  const first = await enter(await newPage(), link, 'Bo');
  const second = await first.context().newPage();
  await second.goto(own);
  await expect(second.getByText('This browser is in the room as Bo')).toBeVisible();
  await button(second, 'Cancel').click();
  await expect(member(second, 'Bo')).toContainText('you');

  await Promise.all([second.waitForEvent('load'), second.goto(own)]);
  await button(second, 'Continue').click();
  await expect(member(second, 'Ana')).toContainText('you');
  await pressAndConfirm(first, 'Leave');
  await expect(alert(first)).toHaveText('You have left the room.');
  await second.reload();
  await expect(button(second, 'Lock the room')).toBeVisible();
});

test('whoever is let back in gets no seat, and the earlier device takes the place back', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const old = await enter(await newPage(), link, 'Bo', KEPT);
  await button(page, 'Lock the room').click();
  await startGame(page, old);

  const bo = await newPage(PHONE);
  await knock(bo, link, 'Bo');
  await button(bo, 'I am Bo: ask to come back').tap();
  await answerPrompt(page, 'Bo asks to come back', 'Refuse');
  await expect(bo.getByText('You were not given that place back.')).toBeVisible();
  // The next button comes up under the finger, and two taps there would be a double tap.
  await button(bo, 'Come in').press('Enter');
  await button(bo, 'I am Bo: ask to come back').tap();
  await expect(bo.getByRole('status')).toContainText('Ana has been asked');
  await expectAccessible(bo);
  await expect(button(page, 'Bo asks to come back')).toBeVisible();
  await expectAccessible(page);
  await answerPrompt(page, 'Bo asks to come back', 'Let them in');
  await expect(headline(bo)).toHaveText('Round 1');
  await expect(bo.getByText('Your seat in this game stays with the device that took it.')).toBeVisible();

  await expect(old.getByRole('log')).toContainText('You can finish this game here.');
  for (const each of [page, old]) await each.locator('[data-cell=A1]').click();
  await pressAndConfirm(page, 'Abandon the game');
  await expect(alert(old)).toHaveText('Your place in this room has gone to another device.');
  await button(old, 'Enter again').click();
  await expect(member(old, 'Bo')).toContainText('you');
  await expect(region(page, 'Chat')).toContainText('The earlier device of Bo has taken that place back.');
  await expect(alert(bo)).toHaveText('Your place in this room has gone to another device.');
});

test('a browser that stores nothing opens a room, and owns it after a reload', async ({
  page,
  broadside,
}) => {
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, area, { get: () => JSON.parse('refused') });
  });
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  expect(page.url()).toBe(link);
  await page.reload();
  await expect(button(page, 'Lock the room')).toBeVisible();
});

test('a room that is missing or damaged for a while costs nobody their token', async ({
  page,
  broadside,
}) => {
  let code;
  await rewriteEvents(page, (event) => (code ? { turnedAway: { code } } : event));
  await openRoom(page, await broadside('serve'), 'Ana');
  for (const [refusal, text] of [
    ['noSuchRoom', 'There is no such room'],
    ['roomDamaged', 'The site cannot read this room'],
  ]) {
    code = refusal;
    await page.reload();
    await expect(alert(page)).toContainText(text);
  }
  code = undefined;
  await button(page, 'Try again').click();
  await expect(button(page, 'Lock the room')).toBeVisible();
});

test('the lending of a room is told aloud and on the screen', async ({ page, broadside }) => {
  // A line of chat becomes the notice that it names.
  await rewriteEvents(page, (event) => {
    if (!event.said) return event;
    const { text, number } = event.said;
    return { roomNotice: { kind: `ROOM_NOTICE_KIND_${text}`, name: 'Bo', other: 'Cy', number } };
  });
  await openRoom(page, await broadside('serve'), 'Ana');
  const toasts = await recordTexts(page, '.toast');
  for (const [kind, text] of [
    ['WILL_BE_LENT', 'Unless Cy is back in a minute, the room will be lent to Bo.'],
    ['LENT', 'The room is lent to Bo, until Cy is back.'],
    ['TAKEN_BACK', 'Bo is back, and has the room again.'],
  ]) {
    await say(page, kind);
    await expect(page.getByRole('log')).toContainText(text);
    expect(await toasts()).toContain(text);
  }
});

test('a stand-in is offered only what they may do', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  await button(page, 'Add a bot').click();
  const bo = await newPage();
  // What the room says after two minutes without its owner.
  await rewriteEvents(bo, (event) => {
    if (event.you?.member) Object.assign(event.you, { owner: true, standIn: true });
    if (event.room) Object.assign(event.room, { owner: 'Bo', lentBy: 'Ana' });
    return event;
  });
  await enter(bo, link, 'Bo');
  await expect(region(bo, 'In the room')).toContainText('Lent to Bo, until Ana is back.');
  await expect(member(bo, 'Ana')).toContainText('owner');
  await expect(member(bo, 'Bo')).toContainText('stand-in');
  for (const name of ['Start', 'Add a bot']) await expect(button(bo, name)).toBeEnabled();
  await expect(bo.getByRole('button', { name: /^(Lock|Manage|Remove)/ })).toHaveCount(0);
});

test('an own link whose answer is lost costs neither the old place nor the new', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const own = await ownLink(await enter(await newPage(), link, 'Bo'));
  const phone = await newPage();
  let change = (event) => event;
  // Events of the dial before the press may still be on their way.
  const changeAnswer = (event, hello) => (hello.linkKey ? change(event) : event);
  for (const each of [page, phone]) await rewriteEvents(each, changeAnswer);
  async function follow(device, changed) {
    await Promise.all([device.waitForEvent('load'), device.goto(own)]);
    await expect(device.getByRole('heading', { name: 'Continue as Bo?' })).toBeVisible();
    change = changed;
    await button(device, 'Continue').click();
  }
  async function reload(device) {
    await device.goto('about:blank');
    change = (event) => event;
    await device.goto(link);
  }

  // The room has made the move, and says only that it cannot save.
  await follow(phone, () => ({ turnedAway: { code: 'cannotSave' } }));
  await expect(alert(phone)).toContainText('cannot save');
  await expect(button(phone, 'Try again')).toBeEnabled();
  await reload(phone);
  await expect(member(phone, 'Bo')).toContainText('you');
  expect(await storedRooms(phone)).not.toContain('moving');

  await follow(page, (event) => (event.turnedAway ? undefined : event));
  await reload(page);
  await expect(alert(page)).toContainText('This link has been used');
  await page.reload();
  await expect(button(page, 'Lock the room')).toBeVisible();
});

test('an own link and the door work while no more may watch', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve', '--max-watchers-per-room', '1'), 'Ana');
  const own = await ownLink(page);
  const [tv, bo, phone] = [await newPage(), await newPage(), await newPage()];
  await tv.goto(link.replace('/r/', '/tv/'));
  await expect(member(tv, 'Ana')).toBeVisible();
  await bo.goto(own);
  await button(bo, 'Cancel').click();
  await bo.getByLabel('Your name').fill('Bo');
  await button(bo, 'Come in').press('Enter');
  await expect(member(bo, 'Bo')).toContainText('you');

  await phone.goto(own);
  await expect(phone.getByRole('heading', { name: 'Continue with your own link?' })).toBeVisible();
  await button(phone, 'Continue').click();
  await expect(button(phone, 'Lock the room')).toBeVisible();
});

test('a token outlasts 1,999 other rooms', async ({ page, broadside }) => {
  const site = await broadside('serve');
  const link = await openRoom(page, site, 'Ana');
  await page.goto(site.url);
  await page.evaluate(() => {
    const others = Array.from({ length: 1998 }, (_, index) => ({ path: `/r/${index}`, token: 'other' }));
    localStorage['rooms-1'] = JSON.stringify([...others, ...JSON.parse(localStorage['rooms-1'])]);
  });
  await openRoom(page, site, 'Ana');
  await page.goto(link);
  await expect(button(page, 'Lock the room')).toBeVisible();
});

test('a room without an owner calls nobody its owner', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const [bo, door] = [await newPage(), await newPage()];
  let owner = 'Bo';
  for (const each of [bo, door])
    await rewriteEvents(each, (event) =>
      event.room ? { room: { ...event.room, owner, ownerless: true } } : event,
    );
  await enter(bo, link, 'Bo');
  await expect(member(bo, 'Bo').locator('.tag')).toHaveText(['you', 'stand-in']);
  await knock(door, link, 'Bo');
  await expect(button(door, 'I am Bo: ask to come back')).toBeVisible();

  owner = undefined;
  await bo.reload();
  await expect(situation(bo)).toHaveText('Waiting for an earlier member to take over the room');
  await button(door, 'I am Bo: ask to come back').click();
  await expect(door.getByRole('status')).toContainText('Nobody who could let you back in is online.');
});
