// Two nights of a season among 13. Every figure is worked out again from the transcripts.

import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cell, confirmRandom, headline } from './battleship.js';
import { BINARY, expect, test } from './fixtures.js';
import { visit } from './visits.js';

const NINE_HOURS_LATER = {
  LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1',
  FAKETIME: '+9h',
  FAKETIME_DONT_FAKE_MONOTONIC: '1',
};

/** Five shots a round, row by row, until `isOver`. */
async function playUntil(pages, isOver) {
  const fired = new Map();
  const step = async () => {
    for (const page of pages) {
      const round = /^Round (\d)/.exec((await headline(page).allTextContents())[0])?.[1];
      const isAsked = /your/.test((await headline(page).allTextContents())[0]);
      if (!round || !isAsked || fired.get(page) === round) continue;
      fired.set(page, round);
      for (const column of 'ABCDE') await cell(page, column + round).click();
      await page.getByRole('button', { name: /^Fire/ }).click();
    }
    return isOver();
  };
  await expect.poll(step, { intervals: [100], timeout: 120_000 }).toBe(true);
}

/** Positive if the first is placed ahead of the second. */
function lead(one, other) {
  const isClean = ({ verdict, forfeit }) => verdict === 'VERDICT_HONEST' && !forfeit;
  return Math.sign(
    isClean(one) - isClean(other) || !!one.winner - !!other.winner || (one.score ?? 0) - (other.score ?? 0),
  );
}

/** Weng and Lin's Bradley-Terry update with full pairing. `games` has each game's standings, oldest first. */
function workOut(games) {
  const all = new Map();
  for (const standings of games) {
    for (const { fleet } of standings.filter(({ fleet }) => !all.has(fleet))) {
      all.set(fleet, { mean: 25, variance: (25 / 3) ** 2, placePoints: 0, ratings: [], rivals: {} });
    }
    const before = structuredClone(all);
    for (const own of standings) {
      const [member, { mean, variance }] = [all.get(own.fleet), before.get(own.fleet)];
      let shrink = 0;
      for (const other of standings.filter((other) => other !== own)) {
        const rival = before.get(other.fleet);
        const spread = Math.sqrt(variance + rival.variance + 2 * (25 / 6) ** 2);
        const [chance, outcome] = [1 / (1 + Math.exp((rival.mean - mean) / spread)), lead(own, other)];
        member.mean += (variance / spread) * ((outcome + 1) / 2 - chance);
        shrink += (Math.sqrt(variance) / spread) ** 3 * chance * (1 - chance);
        member.placePoints += (50 * (outcome + 1)) / (standings.length - 1);
        (member.rivals[other.fleet] ??= [0, 0, 0])[1 - outcome]++;
      }
      member.variance *= 1 - shrink;
      member.ratings.push(Math.round(1000 + 40 * (member.mean - 3 * Math.sqrt(member.variance))));
    }
  }
  return all;
}

const children = [];
test.afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));

test('two nights of a season add up to what the transcripts say', async ({
  page,
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/WebSocket connection .* failed/, /Failed to load resource/);
  const site = await broadside('serve');
  await page.goto(site.url);
  const token = randomUUID();
  const { code } = await visit(page, { open: true, token, name: 'Screen', kind: 'MEMBER_KIND_SCREEN' });
  const link = new URL(`/r/${code}`, site.url).href;
  const steer = (request) => visit(page, { room: code, token }, request);
  const look = () => visit(page, { room: code });
  const get = async (path) => (await page.request.get(`${link}/${path}`)).json();
  const transcript = (game) => join(site.data, 'rooms', code, 'transcripts', `${game}.transcript`);
  const audit = (game) =>
    JSON.parse(execFileSync(BINARY, ['audit', '--json', transcript(game)], { encoding: 'utf8' }));
  const counted = (games) => expect.poll(async () => (await look()).games, { timeout: 120_000 }).toBe(games);
  const gathered = (count) =>
    expect
      .poll(async () => (await look()).members.filter((one) => one.online && one.ready).length)
      .toBe(count);

  /** Tonight began with the game of this number. */
  async function expectStandings(firstTonight) {
    const { games } = await get('history');
    const audited = games
      .toReversed()
      .map(({ game }) => audit(game))
      .map((over) => (over.gameOver ?? over).standings);
    const [season, tonight] = [workOut(audited), workOut(audited.slice(firstTonight - 1))];
    const members = (await look()).members.filter(({ name }) => name !== 'Screen');
    const nameOf = (record) => members.find((one) => one.record === record).name;
    expect(members.map(({ name }) => name).sort()).toEqual([...season.keys()].sort());
    for (const { name, record, ...shown } of members) {
      const { ratings, rivals } = season.get(name);
      expect(shown).toMatchObject({
        games: ratings.length,
        seasonGames: ratings.length,
        rating: ratings.at(-1),
      });
      expect(shown.gamesTonight).toBe(tonight.get(name)?.ratings.length);
      expect(shown.placePoints ?? 0).toBeCloseTo(tonight.get(name)?.placePoints ?? 0, 1.9);
      const own = await get(`record?record=${record}`);
      expect(own.ratings).toEqual(ratings);
      const met = own.rivals.map(({ record, ahead = 0, level = 0, behind = 0 }) => [
        nameOf(record),
        [ahead, level, behind],
      ]);
      expect(Object.fromEntries(met)).toEqual(rivals);
    }
    const rows = [...season].map(([name, { ratings }]) => {
      const better = [...season.values()].filter((other) => other.ratings.at(-1) > ratings.at(-1));
      return `${better.length + 1},"${name}",${ratings.length},${ratings.at(-1)}`;
    });
    const csv = await (await page.request.get(`${link}/standings.csv`)).text();
    expect(csv).toContain('place,name,games,rating');
    expect(csv.trim().split('\r\n').slice(1).sort()).toEqual(rows.sort());
    return tonight;
  }

  for (const name of ['Cy', 'Di', 'Eve', 'Fay', 'Gus', 'Hal']) {
    const args = [
      'join',
      link,
      '--name',
      name,
      '--bot',
      'easy',
      '--json',
      '--data',
      join(site.data, '..', name),
    ];
    children.push(spawn(BINARY, args, { stdio: ['pipe', 'ignore', 'ignore'] }));
  }
  const [browsers, tokens] = [[await newPage(), await newPage()], new Map()];
  for (const [index, browser] of browsers.entries()) {
    browser.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => {
        const token = /"token":"([^"]+)"/.exec(payload)?.[1];
        if (token && socket.url().endsWith('/rooms')) tokens.set(browser, token);
      }),
    );
    await browser.goto(link);
    await browser.getByRole('textbox').fill(['Ana', 'Bo'][index]);
    await browser.keyboard.press('Enter');
  }
  for (let bots = 0; bots < 5; bots++) await steer({ addBot: 'easy' });
  await steer({ set: { rules: 'classic', side: 5, shots: 5, turnSeconds: 0 } });
  await steer({ arrange: { tableSize: 7 } });
  await gathered(13);
  await steer({ start: true });
  const { tables } = await look();
  expect(tables.map(({ seats }) => seats.length)).toEqual([7, 6]);
  for (const browser of browsers) await confirmRandom(browser);

  // While its database is locked, the site can end and audit a game, but cannot count it.
  const lock = spawn('sqlite3', [join(site.data, 'rooms', 'rooms.sqlite')]);
  children.push(lock);
  lock.stdin.write(".timeout 30000\nBEGIN IMMEDIATE;\nSELECT 'locked';\n");
  await once(lock.stdout, 'data');
  await playUntil(browsers, () => tables.every(({ game }) => existsSync(transcript(game))));
  expect((await get('history')).games?.length ?? 0).toBeLessThan(2);
  await site.kill();
  lock.stdin.end();
  await once(lock, 'exit');
  await site.restart();
  await counted(2);
  const tonight = await expectStandings(1);

  // The browsers have not asked for another game.
  await gathered(11);
  await steer({ arrange: { tableSize: 3 } });
  await steer({ final: true });
  await counted(3);
  const [final] = (await get('history')).games;
  const points = (names) =>
    names.map((name) => Math.round(tonight.get(name).placePoints)).sort((a, b) => b - a);
  const candidates = [...tonight.keys()].filter((name) => !['Ana', 'Bo'].includes(name));
  expect(final.final).toBe(true);
  expect(points(final.standings.map(({ fleet }) => fleet))).toEqual(points(candidates).slice(0, 3));
  await expectStandings(1);

  await site.kill();
  await site.restart(NINE_HOURS_LATER);
  await gathered(11);
  await expectStandings(4);
  await steer({ set: { game: 'curuk' } });
  await steer({ start: true });
  await counted(6);
  await steer({ set: { game: 'battleship' } });
  await steer({ arrange: { tableSize: 7 } });
  for (const token of tokens.values()) await visit(page, { room: code, token }, { ready: true });
  await gathered(13);
  await steer({ start: true });
  for (const browser of browsers) await confirmRandom(browser);
  await playUntil(browsers, async () => (await get('history')).games.length === 8);
  await expectStandings(4);
});
