// What a member says or asks arrives once, and what the room says is seen.

import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { banner, button, headline, region } from './battleship.js';
import { PHONE, expect, test } from './fixtures.js';
import { KEPT, enter, member, openRoom, rewriteEvents, say } from './room.js';

const said = (page) => region(page, 'Chat').locator('li:has(.speaker)');
const box = (page) => page.getByRole('textbox', { name: 'Say something' });

test('what is sent into a dead link arrives, also after a reload', async ({
  page,
  newPage,
  broadside,
  relay,
}) => {
  const link = await relay(await openRoom(page, await broadside('serve'), 'Ana'));
  const bo = await enter(await newPage(), link.url, 'Bo', KEPT);
  link.silence();
  await say(bo, 'one');
  await expect(region(bo, 'Chat')).toContainText('Sending: one');
  await button(bo, 'Sit this one out').click();
  link.cut();
  link.mend();
  await expect(member(page, 'Bo')).toContainText('not ready');

  await expect(region(bo, 'Chat')).not.toContainText('Sending');
  link.silence();
  await say(bo, 'two');
  await box(bo).fill('thr');
  // Before it can dial again.
  await bo.goto('about:blank');
  link.cut();
  link.mend();
  await bo.goto(link.url);
  await expect(said(page)).toHaveText(['Bo one', 'Bo two']);
  await expect(box(bo)).toHaveValue('thr');
});

test('a line whose answer is lost is said once', async ({ page, broadside }) => {
  let isDeaf = false;
  await rewriteEvents(page, (event) => (isDeaf && event.answer ? undefined : event));
  await openRoom(page, await broadside('serve'), 'Ana');
  isDeaf = true;
  await say(page, 'one');
  await expect(said(page)).toHaveText(['Ana one']);
  isDeaf = false;
  await page.reload();
  await say(page, 'two');
  await expect(said(page)).toHaveText(['Ana one', 'Ana two']);
  await expect(region(page, 'Chat')).not.toContainText('Sending');
});

test('a game’s start and end cut off no line', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(PHONE), link, 'Bo');
  await box(bo).pressSequentially('wait ');
  await button(page, 'Start').click();
  await expect(headline(bo)).toHaveText('Place your fleet');
  await bo.keyboard.type('for me\n');
  await expect(page.getByRole('log')).toContainText('Bo: wait for me');
  await expect(box(bo)).toBeHidden();

  await button(bo, 'Chat').tap();
  await box(bo).pressSequentially('what ');
  await button(page, 'Abandon the game').click();
  await button(page.getByRole('dialog'), 'Abandon the game').click();
  await expect(member(bo, 'Bo')).toBeVisible();
  await bo.keyboard.type('now?\n');
  await expect(said(page).last()).toHaveText('Bo what now?');
});

test('the chat goes on after a backup is restored', async ({ page, broadside, allowedErrors }) => {
  allowedErrors.push(/WebSocket connection .* failed/);
  const site = await broadside('serve');
  await openRoom(page, site, 'Ana');
  const backup = `${site.data}-backup`;
  await site.kill();
  cpSync(`${site.data}/rooms`, backup, { recursive: true });
  await site.restart();
  await say(page, 'before');
  await expect(said(page)).toHaveText(['Ana before']);
  await site.kill();
  rmSync(`${site.data}/rooms`, { recursive: true });
  cpSync(backup, `${site.data}/rooms`, { recursive: true });
  await site.restart();
  await say(page, 'after');
  await expect(said(page).last()).toHaveText('Ana after');
});

test('a phone is shown chat and a new name between games, and a locked room’s TV no chat', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const [bo, tv] = [await enter(await newPage(PHONE), link, 'Bo'), await newPage()];
  await tv.goto(link.replace('/r/', '/tv/'));
  await say(page, 'pizza?');
  await expect(bo.locator('.toast')).toHaveText('Ana: pizza?');
  await expect(button(bo, 'Chat')).toHaveAttribute('data-unread', '1');
  await button(bo, 'Chat').tap();
  await expect(said(bo)).toBeInViewport();
  await expect(button(bo, 'Chat')).not.toHaveAttribute('data-unread');

  await button(page, 'Change name').click();
  await page.keyboard.type('Anna\n');
  await expect(bo.locator('.toast').last()).toHaveText('Ana is now called Anna.');

  await expect(said(tv)).toHaveCount(1);
  await button(page, 'Lock the room').click();
  await expect(region(tv, 'Chat')).toContainText('only its members see the chat');
  await expect(said(tv)).toHaveCount(0);
  await expect(member(tv, 'Anna')).toBeVisible();
});

test('a line that was on its way waits out a room that turns its sender away', async ({
  page,
  broadside,
  relay,
}) => {
  const link = await relay(await openRoom(page, await broadside('serve'), 'Ana'));
  await enter(page, link.url, 'Bo', KEPT);
  link.silence();
  await say(page, 'one');
  await page.goto('about:blank');
  link.cut();
  link.mend();
  let isDamaged = true;
  await rewriteEvents(page, (event) => (isDamaged ? { turnedAway: { code: 'roomDamaged' } } : event));
  await page.goto(link.url);
  await expect(button(page, 'Try again')).toBeVisible();
  isDamaged = false;
  await button(page, 'Try again').click();
  await expect(said(page)).toHaveText(['Bo one']);
});

test('a room that cannot save says so to all for as long as that lasts', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 503/);
  const site = await broadside('serve');
  const link = await openRoom(page, site, 'Ana');
  const bo = await enter(await newPage(PHONE), link, 'Bo');
  const script = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])';
  const run = (sql) => execFileSync('python3', ['-c', script, `${site.data}/rooms/rooms.sqlite`, sql]);
  run("CREATE TRIGGER full BEFORE INSERT ON rooms BEGIN SELECT raise(FAIL, 'full'); END");
  // It changes nothing that the room shows.
  await button(page, 'Applause').click();
  await expect(banner(bo)).toContainText('its disk may be full');
  await bo.reload();
  await bo.waitForResponse('**/healthz');
  for (const each of [page, bo]) await expect(banner(each)).toContainText('its disk may be full');
  run('DROP TRIGGER full');
  for (const each of [page, bo]) await expect(banner(each)).toBeHidden();
});
