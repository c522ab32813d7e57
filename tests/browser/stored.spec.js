// What an earlier page has left in a browser's localStorage goes on being read.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KEYS } from '../../page/shared/storage.js';
import { button, expectShips, region } from './battleship.js';
import { expect, test } from './fixtures.js';
import { withSource } from './source.js';

const FIXTURES = new URL('../fixtures/rooms-1/', import.meta.url);
const STORED = JSON.parse(readFileSync(new URL('browser/local-storage.json', FIXTURES), 'utf8'));

const putIntoStorage = (page, stored) =>
  page.addInitScript((stored) => localStorage.length || Object.assign(localStorage, stored), stored);

test('the fixture holds every key that the page writes', () => {
  const later = JSON.parse(readFileSync(new URL('../tips-1/local-storage.json', FIXTURES), 'utf8'));
  expect(Object.keys({ ...STORED, ...later })).toEqual(expect.arrayContaining(Object.values(KEYS)));
});

test('the preferences hold, and a member is back in their room', async ({ page, broadside }) => {
  const site = await broadside('serve');
  await site.kill();
  // Without its games, which a coordinator keeps only for a while.
  cpSync(new URL('site/rooms', FIXTURES), join(site.data, 'rooms'), { recursive: true });
  await site.restart();

  await putIntoStorage(page, STORED);
  await page.goto(site.url);
  await expect(page.getByLabel('Votre nom')).toHaveValue('Cy');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(button(page, 'Son')).toHaveAttribute('aria-pressed', 'false');
  await page.getByRole('link', { name: /SF47TA/ }).click();
  await expect(region(page, 'Dans le salon').getByRole('listitem').filter({ hasText: 'Cy' })).toContainText(
    'vous',
  );
});

test('the front page has the last choices', async ({ page, broadside }) => {
  await putIntoStorage(page, STORED);
  await page.goto((await broadside()).url);
  await expect(page.getByRole('combobox', { name: 'Robots' })).toHaveValue('4');
  await expect(page.getByRole('combobox', { name: 'Niveau' })).toHaveValue('hard');
  await expect(page.getByRole('combobox', { name: 'Grille' })).toHaveValue('8');
});

test('a fleet that was half placed is on the chart', async ({ page, newPage, broadside }) => {
  const { url } = await broadside('play', '--side', '8');
  // A seat's path is new in each game.
  await page.goto(url);
  await button(page, 'Random').click();
  await expect(button(page, 'Confirm')).toBeEnabled();
  const [{ seat }] = JSON.parse(await page.evaluate(() => localStorage['drafts-1']));
  const returning = await newPage();
  await putIntoStorage(returning, { ...STORED, 'drafts-1': STORED['drafts-1'].replace(/\/seat\/\w+/, seat) });
  await returning.goto(url);
  await expectShips(returning, ['carrier B2 h', 'destroyer C3 v']);
});

test('a host finds the front page, and a guest their seat', async ({ newPage, broadside, allowedErrors }) => {
  allowedErrors.push(/status of 404/);
  const running = await broadside();
  const returning = await newPage();
  await putIntoStorage(returning, STORED);
  await returning.route('**/home/*', (route) => route.fulfill({ contentType: 'text/html', body: 'home' }));
  await returning.goto(new URL('/', running.url).href, { waitUntil: 'commit' });
  await returning.waitForURL(`**${JSON.parse(STORED['home-1'])}`);

  const [{ game, url }] = JSON.parse(STORED.seats);
  const found = await withSource(
    returning,
    async (path) => (await import('/source/room/membership.js')).membershipOf(path),
    `/r/${game}`,
  );
  expect(`/seat/${found.token}`).toBe(url);
});
