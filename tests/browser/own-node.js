// What the tests of the browser's own node share: its room, its neighbours, and ways to look inside it.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { button, confirmStack, expectTurn, headline } from './battleship.js';
import { BINARY, test as base, expect } from './fixtures.js';
import { choose, chooseKeeper, member } from './room.js';
import { withSource } from './source.js';

export { KEPT } from './room.js';

export const ON_DEVICE = /^This device/;

export const test = base.extend({
  /** `run('broadside', ...)` starts the binary, or a program of tests/examples. It gives the output, at the end. */
  // eslint-disable-next-line no-empty-pattern
  run: async ({}, use) => {
    const children = [];
    await use(async (program, ...args) => {
      const path = program === 'broadside' ? BINARY : join(dirname(BINARY), 'examples', program);
      const child = spawn(path, args);
      children.push(child);
      let [stdout, stderr] = ['', ''];
      child.stdout.on('data', (chunk) => (stdout += chunk));
      child.stderr.on('data', (chunk) => (stderr += chunk));
      const [code] = await once(child, 'close');
      if (code) throw new Error(`${program} has failed: ${stderr}`);
      return stdout;
    });
    for (const child of children) child.kill('SIGKILL');
  },
});

/** Records what the page sends, as bytes, and the events that it gets from its room. */
export function record(page) {
  const recording = { sent: [], events: [], playSockets: 0 };
  page.on('request', (request) =>
    recording.sent.push(Buffer.from(request.url() + (request.postData() ?? ''))),
  );
  page.on('websocket', (socket) => {
    socket.on('framesent', ({ payload }) => recording.sent.push(Buffer.from(payload)));
    if (!socket.url().endsWith('/rooms')) return recording.playSockets++;
    socket.on('framereceived', ({ payload }) => recording.events.push(JSON.parse(payload)));
  });
  return recording;
}

/** Opens a room for classic games without a time limit, and gives its link. */
export async function openRoomAs(page, site, name, keeper, side = '5') {
  await page.goto(site.url);
  await page.getByLabel('Your name').fill(name);
  if (keeper) await chooseKeeper(page, keeper);
  await button(page, 'Open a room').click();
  await choose(page, 'Grid', side);
  await choose(page, 'Time for a round', '0');
  await asOwner(page, { set: { rules: 'classic', graceSeconds: 600 } });
  return page.url();
}

/** Makes a request on a visit of its own, as the page's member. */
export const asOwner = (page, request) =>
  withSource(
    page,
    async (request) => {
      const { openVisit } = await import('/source/room/visit.js');
      const { codeOfPage } = await import('/source/shared/address.js');
      const { membershipOf } = await import('/source/room/membership.js');
      const visit = openVisit({ room: codeOfPage(), token: membershipOf(location.pathname).token });
      visit.send(request);
      let rooms = 0;
      await new Promise((resolve, reject) =>
        visit.listen(({ room, refused }) =>
          refused ? reject(refused.reason) : room && ++rooms > 1 && resolve(),
        ),
      );
      visit.end();
    },
    request,
  );

export async function enterAs(page, link, name, keeper) {
  await page.goto(link);
  await page.getByRole('textbox', { name: 'Your name' }).fill(name);
  if (keeper) await chooseKeeper(page, keeper);
  await button(page, 'Come in').click();
  await expect(member(page, name)).toContainText('ready');
  return page;
}

export async function start(owner, players) {
  await expect(owner.locator('.state.ready')).toHaveCount(players);
  await button(owner, 'Start').click();
}

/** Ana has her own node, and so has Bo unless `keeper` says otherwise. Their ships are stacked in the second row. */
export async function twoAtRoundOne(page, newPage, broadside, { keeper, ...set } = {}) {
  const site = await broadside('serve');
  const link = await openRoomAs(page, site, 'Ana');
  if (Object.keys(set).length) await asOwner(page, { set });
  const bo = await enterAs(await newPage(), link, 'Bo', keeper);
  await start(page, 2);
  for (const each of [page, bo]) await confirmStack(each, 'A2');
  await expectTurn(page, 1);
  return { site, link, bo };
}

export async function freeze(page, meanwhile) {
  const session = await page.context().newCDPSession(page);
  await session.send('Debugger.enable');
  await session.send('Debugger.pause');
  await meanwhile();
  await session.detach();
}

/** Makes a program a member, through a page that is at the site. Resolves with its first ticket. */
export const ticketForProgram = (page, link, name) =>
  withSource(
    page,
    async ([room, name]) => {
      const { openVisit } = await import('/source/room/visit.js');
      const visit = openVisit({ room, token: name.padEnd(16, '.') }, { name, kind: 'MEMBER_KIND_PROGRAM' });
      return new Promise((resolve) =>
        visit.listen(({ you }) => you?.tickets && resolve(JSON.stringify(you.tickets[0]))),
      );
    },
    [link.split('/').at(-1), name],
  );

/** Every seat in the page's storage, with its secrets. */
export const savedSeats = (page) =>
  withSource(page, async () => {
    const database = await (await import('/source/node/seat-store.js')).openStore();
    const all = database.transaction('seats').objectStore('seats').getAll();
    await new Promise((resolve) => (all.onsuccess = resolve));
    return all.result.map(({ seat }) => JSON.parse(new TextDecoder().decode(seat)).data);
  });

/** All that the page's own node has told, in a game that is over. */
export const storyOfNode = (page) => page.evaluate(() => JSON.parse(sessionStorage.story).events);

export async function downloadTranscript(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Transcript').click()]);
  return download.path();
}

/** Row by row, on a grid of five. */
export const cellOfRound = (round) => 'ABCDE'[(round - 1) % 5] + Math.ceil(round / 5);

/** Waits for the player's turn in this round, or for the end. */
export async function hasTurn(page, round) {
  await expect(headline(page)).toHaveText(new RegExp(`^(Round ${round}: your shot|Game over|Victory!)$`));
  return (await headline(page).textContent()).startsWith('Round');
}
