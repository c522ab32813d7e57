// Whole games with the browser's own node, and who gets one.

import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  button,
  cell,
  confirmRandom,
  confirmStack,
  fire,
  headline,
  playToTheEnd,
  region,
  resign,
} from './battleship.js';
import * as curuk from './curuk.js';
import { PHONE, expect, expectAccessible } from './fixtures.js';
import {
  KEPT,
  ON_DEVICE,
  asOwner,
  downloadTranscript,
  enterAs,
  openRoomAs,
  record,
  savedSeats,
  start,
  storyOfNode,
  test,
  ticketForProgram,
} from './own-node.js';
import { member } from './room.js';

/** A program that runs may rename or delete what has just been listed. */
function unlessGone(read) {
  try {
    return read();
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}

const filesIn = (folder) =>
  unlessGone(() => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesIn(path);
    return entry.isFile() ? path : [];
  });

const playOut = (page) => playToTheEnd(page, (name) => cell(page, name).click());

test('a browser’s node, a kept seat, a native node and a bot agree with the referee', async ({
  page,
  newPage,
  broadside,
  run,
}, info) => {
  const site = await broadside('serve');
  const kept = await newPage();
  const [anas, bos] = [record(page), record(kept)];
  const link = await openRoomAs(page, site, 'Ana');
  await enterAs(kept, link, 'Bo', KEPT);
  await expect(member(page, 'Bo')).toContainText('kept');
  await expect(member(page, 'Ana')).not.toContainText('kept');
  const native = info.outputPath('cy');
  run('broadside', 'join', link, '--name', 'Cy', '--bot', 'hard', '--data', native);
  await button(page, 'Add a bot').click();
  await start(page, 4);
  for (const each of [page, kept]) await confirmRandom(each);
  await Promise.all([page, kept].map(playOut));

  const downloaded = await downloadTranscript(page);
  const transcripts = () =>
    [native, site.data].flatMap(filesIn).filter((path) => path.endsWith('.transcript'));
  for (const folder of [native, site.data]) await expect.poll(() => transcripts().join()).toContain(folder);
  for (const path of transcripts()) expect(readFileSync(path)).toEqual(readFileSync(downloaded));

  const { standings, stories } = JSON.parse(await run('referee', downloaded));
  const told = {
    Ana: await storyOfNode(page),
    Bo: bos.events.flatMap(({ story, gameEvent }) => story?.events ?? gameEvent ?? []),
  };
  for (const [name, events] of Object.entries(told)) {
    expect(events.filter((event) => event.roundResolved || event.eliminated)).toEqual(stories[name]);
    const { gameOver } = events.find((event) => event.gameOver);
    expect(gameOver.standings).toMatchObject(standings);
    expect(gameOver.logHash).toBe(readFileSync(downloaded).subarray(-32).toString('hex'));
  }
  expect(anas.events.filter(({ story, gameEvent }) => story || gameEvent)).toEqual([]);
});

test('the browser names a liar, in its game and in a file that is not uploaded', async ({
  page,
  broadside,
  run,
}, info) => {
  const site = await broadside('serve');
  const link = await openRoomAs(page, site, 'Ana');
  const liar = ticketForProgram(page, link, 'Cy').then((ticket) =>
    run('stranger', new URL(site.url).host, ticket, 'A5', 'lies'),
  );
  await start(page, 2);
  await confirmStack(page, 'A3');
  for (const [index, column] of [...'ABCDE'].entries()) await fire(page, index + 1, `${column}1`);
  await liar;
  const accusation = page.locator('.audit .bad');
  await expect(accusation).toContainText('In round 1, Cy lied to Ana about the shot at A1.');
  const words = await accusation.textContent();
  const transcript = await downloadTranscript(page);

  await page.goto(site.url);
  const edited = info.outputPath('edited.transcript');
  writeFileSync(
    edited,
    readFileSync(transcript).map((byte, place) => (place === 200 ? ~byte : byte)),
  );
  const picker = page.getByLabel('Check a game’s transcript');
  await picker.setInputFiles(edited);
  await expect(page.getByText('This transcript was changed or cut short')).toBeVisible();
  await picker.setInputFiles({ name: 'cat.png', mimeType: 'image/png', buffer: Buffer.from('meow') });
  await expect(page.getByText('That file is not a transcript')).toBeVisible();

  const { sent } = record(page);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const carried = new DataTransfer();
      carried.items.add(new File([Uint8Array.from(bytes)], 'game.transcript'));
      return carried;
    },
    [...readFileSync(transcript)],
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await expect(headline(page)).toHaveText('Replay');
  await expect(accusation).toHaveText(words);
  expect(sent.map(String).filter((asked) => !/\/assets[-\w]*\/[\w/.-]+$/.test(asked))).toEqual([]);
  await page.goBack();
  await expect(button(page, 'Open a room')).toBeVisible();
});

/** Plays two rounds, and gives which of Ana's secrets have been sent, stored or logged by then. */
async function leaksOf(keeper, { page, newPage, broadside }) {
  process.env.RUST_LOG = 'trace';
  const site = await broadside('serve').finally(() => delete process.env.RUST_LOG);
  const { sent } = record(page);
  const bo = await enterAs(await newPage(), await openRoomAs(page, site, 'Ana', keeper), 'Bo', ON_DEVICE);
  await start(page, 2);
  await confirmStack(page, 'A2');
  await confirmStack(bo, 'A4');
  for (const round of [1, 2]) for (const each of [page, bo]) await fire(each, round, `${'AB'[round - 1]}2`);
  await expect(headline(page)).toHaveText('Round 3: your shot');

  const onServer = filesIn(site.data).filter((path) => path.endsWith('seat.json'));
  const [seat] =
    keeper === KEPT
      ? onServer.map((path) => JSON.parse(readFileSync(path)).data.memory)
      : await savedSeats(page);
  const { signing, sending, receiving, salt } = seat.secrets;
  const spellings = (bytes) => [
    bytes,
    bytes.toString('hex'),
    bytes.join(', '),
    bytes.join(','),
    // In a longer text, base64 can begin at any of three bytes.
    ...[0, 1, 2].map((skipped) => bytes.subarray(skipped, skipped + 27).toString('base64')),
  ];
  const secrets = Object.entries({ signing, sending, receiving, salt }).map(([name, hex]) => [
    name,
    spellings(Buffer.from(hex, 'hex')),
  ]);
  secrets.push(['fleet', ['carrier A2 h', 'SHIP_CARRIER']]);
  const leaks = () =>
    Object.entries({
      sent: Buffer.concat(sent),
      stored: Buffer.concat(filesIn(site.data).flatMap((path) => unlessGone(() => readFileSync(path)))),
      logged: Buffer.from(site.log()),
    }).flatMap(([where, bytes]) =>
      secrets
        .filter(([, forms]) => forms.some((form) => bytes.includes(form)))
        .map(([name]) => `${name} ${where}`),
    );
  expect(site.log()).toContain('TRACE');
  return { leaks, bo };
}

test('nothing secret leaves the browser before the opening', async ({ page, newPage, broadside }) => {
  const { leaks, bo } = await leaksOf(ON_DEVICE, { page, newPage, broadside });
  expect(leaks()).toEqual([]);
  await resign(bo);
  await expect(region(page, 'Standings')).toContainText('everybody played fair');
  await expect
    .poll(leaks)
    .toEqual(expect.arrayContaining(['fleet sent', 'salt sent', 'sending sent', 'fleet stored']));
  expect(leaks().join()).not.toContain('signing');
});

test('the same search finds the secrets of a kept seat', async ({ page, newPage, broadside }) => {
  const { leaks } = await leaksOf(KEPT, { page, newPage, broadside });
  const stored = ['fleet', 'salt', 'signing', 'sending', 'receiving'].map((name) => `${name} stored`);
  await expect.poll(leaks).toEqual(expect.arrayContaining(['fleet sent', ...stored]));
});

test('two browsers’ nodes play Curuk', async ({ page, newPage, broadside }) => {
  const link = await openRoomAs(page, await broadside('serve'), 'Ana');
  await asOwner(page, { set: { game: 'curuk', clockSeconds: 1800 } });
  const pages = { Ana: page, Bo: await enterAs(await newPage(), link, 'Bo') };
  await start(page, 2);
  await button(pages.Bo, 'Ready').click();
  const order = (await curuk.order(page)).map((name) => pages[name]);
  for (let ply = 1; ply <= curuk.GAME.length; ply++) await curuk.clickMove(order[(ply - 1) % 2], ply);
  for (const each of order) await expect(curuk.result(each)).toContainText('everybody played fair');
  const [one, other] = await Promise.all(order.map(downloadTranscript));
  expect(readFileSync(one)).toEqual(readFileSync(other));
});

test('the choice of keeper follows what the browser and the site can do', async ({
  page,
  newPage,
  broadside,
}) => {
  const site = await broadside('serve');
  const link = await openRoomAs(page, site, 'Ana');
  const visitor = async (cripple, address = link) => {
    const phone = await newPage(PHONE);
    await phone.addInitScript(cripple);
    await phone.goto(address);
    return phone;
  };
  const able = await visitor(() => {});
  await expect(able.getByRole('radio')).toHaveCount(0);
  await able.getByText('Who keeps your fleet secret? This device').tap();
  await expect(able.getByRole('radio', { name: ON_DEVICE })).toBeChecked();
  await expectAccessible(able);
  const sleepy = await visitor(() => delete Navigator.prototype.wakeLock);
  await sleepy.getByText('Who keeps your fleet secret? The site').tap();
  await expect(sleepy.getByRole('radio', { name: KEPT })).toBeChecked();

  const lacks = { Bo: () => delete window.WebAssembly, Cy: () => delete window.indexedDB };
  for (const [name, cripple] of Object.entries(lacks)) {
    const phone = await visitor(cripple);
    await expect(phone.getByText('This browser cannot keep a fleet, so the site keeps yours')).toBeVisible();
    await enterAs(phone, link, name);
    await expect(member(page, name)).toContainText('kept');
  }

  const strict = await broadside('serve', '--no-kept-seats');
  await sleepy.goto(strict.url);
  await expect(sleepy.getByText('On this site, your own device keeps your fleet')).toBeVisible();
  await expect((await visitor(lacks.Bo, strict.url)).getByText('you can only watch')).toBeVisible();
});

test('the module is small and cached, and the room works before it has come', async ({
  page,
  broadside,
  request,
}) => {
  const site = await broadside('serve');
  const address = new URL('assets/node/module/core.wasm', site.url).href;
  const headers = (await request.get(address)).headers();
  expect(headers['content-encoding']).toBe('gzip');
  expect(Number(headers['content-length'])).toBeLessThanOrEqual(300_000);
  expect((await request.get(address, { headers: { 'if-none-match': headers.etag } })).status()).toBe(304);

  const held = new Promise((resolve) => page.route('**/core.wasm', resolve));
  await openRoomAs(page, site, 'Ana');
  await button(page, 'Add a bot').click();
  await start(page, 2);
  await (await held).continue();
  await confirmRandom(page);
  await expect(headline(page)).toHaveText('Round 1: your shot');
});
