// An evening on a site with a name and HTTPS, behind the proxies that deploy/ ships.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { button, confirmRandom, fire, headline, region, resign } from './battleship.js';
import { BINARY, PHONE, test as base, expect } from './fixtures.js';
import { DOMAIN, startCaddy, startNginx } from './proxies.js';
import { enter, member, openRoom, pressAndConfirm, say } from './room.js';

const test = base.extend({
  // Chromium cannot be given an authority. The native node checks the certificate.
  ignoreHTTPSErrors: true,

  /** `await behind(startNginx)` gives the site, with the proxy's `url` and `join(link, name)` for a native bot. */
  behind: async ({ broadside, allowedErrors }, use) => {
    allowedErrors.push(
      new RegExp(`^fetched https://${DOMAIN}`),
      /WebSocket connection .* failed/,
      /status of 502/,
    );
    const stops = [];
    await use(async (start) => {
      const site = await broadside('serve');
      const folder = `${site.data}-proxy`;
      mkdirSync(folder);
      const proxy = await start(folder, new URL(site.url).host);
      stops.push(proxy.stop);
      const joinAsBot = (link, name) => {
        const args = ['join', link, '--name', name, '--bot', 'easy', '--json', '--data', join(folder, name)];
        const node = spawn(BINARY, args, {
          env: { ...process.env, ...proxy.nodeEnv },
          stdio: ['pipe', 'pipe', 'inherit'],
        });
        stops.unshift(() => node.kill() && once(node, 'exit'));
        const events = [];
        createInterface({ input: node.stdout }).on('line', (line) => events.push(JSON.parse(line)));
        return (kind) => events.flatMap((event) => event[kind] ?? []);
      };
      return { ...site, url: proxy.url, authority: proxy.nodeEnv.SSL_CERT_FILE, joinAsBot };
    });
    for (const stop of stops) await stop();
  },
});

async function openClassicRoom(page, site) {
  const link = await openRoom(page, site, 'Ana');
  await page.getByRole('radio', { name: /^Classic/ }).click();
  return link;
}

async function start(owner, players, ...others) {
  await expect(region(owner, 'In the room').locator('.state.ready')).toHaveCount(players);
  await button(owner, 'Start').click();
  for (const page of [owner, ...others]) await confirmRandom(page);
}

/** The bots play the game out. */
async function giveUp(...pages) {
  for (const page of pages) await resign(page);
  for (const page of pages) await expect(headline(page)).toHaveText('Game over');
}

function expectGrpcThrough(site, link) {
  const room = link.split('/').at(-1);
  const through = ['-cacert', site.authority, '-authority', DOMAIN, `127.0.0.1:${new URL(site.url).port}`];
  const answer = execFileSync('grpcurl', [
    '-d',
    JSON.stringify({ room }),
    ...through,
    'broadside.v1.Rooms/GetRoom',
  ]);
  expect(JSON.parse(answer).code).toBe(room);
}

test('an evening behind nginx: players change, the owner goes, the server dies, and the tally is right', async ({
  page: ana,
  newPage,
  behind,
}) => {
  const site = await behind(startNginx);
  const link = await openClassicRoom(ana, site);
  expect(link).toMatch(new RegExp(`^${site.url}/r/\\w{6}$`));
  const bo = await enter(await newPage(PHONE), link, 'Bo');
  const heardByCy = site.joinAsBot(link, 'Cy');
  await button(ana, 'Add a bot').click();
  await start(ana, 4, bo);
  await fire(ana, 1, 'C3');
  await site.kill();
  await expect(bo.getByText('Reconnecting…')).toBeVisible();
  await site.restart();
  await fire(bo, 1, 'B3');
  await fire(ana, 2, 'C2');
  await fire(bo, 2, 'B2');
  await expect(headline(ana)).toHaveText('Round 3: your shot');
  await giveUp(ana, bo);

  for (const page of [ana, bo]) await button(page, 'Play again').click();
  await pressAndConfirm(bo, 'Leave');
  const di = await enter(await newPage(), link, 'Di');
  await pressAndConfirm(ana, 'Leave');
  await start(di, 3);
  await fire(di, 1, 'C3');
  await expect(headline(di)).toHaveText('Round 2: your shot');
  await giveUp(di);
  await button(di, 'Play again').click();

  // Against the native node's own audits of the two games.
  await expect.poll(() => [heardByCy('gameOver').length, heardByCy('room').at(-1).games]).toEqual([2, 2]);
  const standings = heardByCy('gameOver').flatMap((game) => game.standings);
  expect(standings.map(({ verdict }) => verdict)).toEqual(Array(7).fill('VERDICT_HONEST'));
  const room = heardByCy('room').at(-1);
  expect([room.owner, room.link, room.members.length]).toEqual(['Di', link, 3]);
  for (const { name, games, points = 0, placePoints = 0 } of room.members) {
    const own = standings.filter(({ fleet }) => fleet === name);
    expect([games, points]).toEqual([own.length, own.reduce((sum, { score = 0 }) => sum + score, 0)]);
    const row = [games, Math.round(placePoints)].map(String);
    await expect(di.getByRole('row', { name }).getByRole('cell')).toHaveText(row);
  }
  expectGrpcThrough(site, link);
});

test('a page, a native node and grpcurl reach a room through Caddy', async ({ page, behind }) => {
  const site = await behind(startCaddy);
  const link = await openClassicRoom(page, site);
  const heardByCy = site.joinAsBot(link, 'Cy');
  await expect(member(page, 'Cy')).toContainText('ready');
  await say(page, 'welcome');
  await start(page, 2);
  await fire(page, 1, 'C3');
  await expect(headline(page)).toHaveText('Round 2: your shot');
  expect(heardByCy('said')).toMatchObject([{ name: 'Ana', text: 'welcome' }]);
  expectGrpcThrough(site, link);
});
