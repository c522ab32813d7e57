// What large, old and many rooms cost a site. After `.ci/browser`, on a quiet machine:
//
//     BENCH=1 npm test -- rooms.bench.js

import { execFileSync, spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BINARY, expect, test } from './fixtures.js';
import { visit } from './visits.js';

const MANY = 100_000;
const LADDER_SECONDS = 20;

const quantile = (values, share) =>
  values.toSorted((one, other) => one - other)[Math.floor(share * (values.length - 1))];
const upTo = (count) =>
  `WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ${count})`;
const sql = (site, input) =>
  execFileSync('sqlite3', [join(site.data, 'rooms', 'rooms.sqlite')], { input, encoding: 'utf8' });

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function open(page, kind) {
  const token = randomUUID();
  return { token, room: (await visit(page, { open: true, token, name: 'Owner', kind })).code };
}

/** Presses Ready on and off. It gives the time that each answer took, and the size of each change. */
const press = (page, hello, seconds) =>
  page.evaluate(
    async ({ hello, seconds }) => {
      const [socket, times, sizes] = [new WebSocket(`ws://${location.host}/rooms`), [], []];
      let go;
      const next = () => new Promise((resolve) => (go = resolve));
      socket.onopen = () => socket.send(JSON.stringify({ hello: { ...hello, changes: true } }));
      socket.onmessage = ({ data }) => {
        const { room, answer, roomChange } = JSON.parse(data);
        if (roomChange) sizes.push(new Blob([data]).size);
        if (room || answer) go();
      };
      await next();
      for (let id = 1, end = performance.now() + 1000 * seconds; performance.now() < end; id++) {
        const began = performance.now();
        socket.send(JSON.stringify({ ready: id % 2 === 0, id }));
        await next();
        times.push(performance.now() - began);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      socket.close();
      return { times, sizes };
    },
    { hello, seconds },
  );

test.beforeEach(({ allowedErrors }) =>
  allowedErrors.push(/WebSocket connection .* failed/, /Failed to load resource/),
);

test('a room of 200 with a long history', async ({ page, broadside }) => {
  const site = await broadside('serve');
  await page.goto(site.url);
  const owner = await open(page);
  await site.kill();
  const { format, data: saved } = JSON.parse(sql(site, 'SELECT CAST(saved AS TEXT) FROM rooms;'));
  saved.members = Array.from({ length: 200 }, (_, index) => {
    const [first, games] = [saved.members[0], MANY / 100];
    const id = first.id + index;
    const tally = { record: id, games, season_games: games, skill: [20 + index / 20, 1] };
    return {
      ...first,
      id,
      tally,
      ...(index && { name: `Member ${index}`, token: id.toString(16).padStart(64, '0') }),
    };
  });
  saved.counter += 200;
  const { id } = saved.members[0];
  const sha256 = createHash('sha256')
    .update(format + JSON.stringify(saved))
    .digest('hex');
  sql(
    site,
    `UPDATE rooms SET saved = CAST('${JSON.stringify({ format, sha256, data: saved })}' AS BLOB);
    ${upTo(MANY)} INSERT INTO games SELECT '${owner.room}', n, n, x'' FROM up;
    ${upTo(2 * MANY)} INSERT INTO places SELECT '${owner.room}', (n + 1) / 2, ${id} + n % 200, 1, 1 + n % 2, 1000 FROM up;`,
  );
  await site.restart();
  const get = async (path) => (await fetch(new URL(`/r/${owner.room}/${path}`, site.url))).json();
  await fetch(site.url);
  const firstStandingsMs = await timed(async () => expect((await get('season')).members).toHaveLength(200));
  const standingsMs = await timed(() => get('season'));
  const recordMs = await timed(async () =>
    expect((await get(`record?record=${id}`)).ratings).toHaveLength(200),
  );
  const { sizes } = await press(page, owner, 1);
  console.log({ firstStandingsMs, standingsMs, recordMs, largestChangeBytes: quantile(sizes, 1) });
});

test('a start with many stored rooms', async ({ page, broadside }) => {
  const site = await broadside('serve');
  await page.goto(site.url);
  await open(page);
  async function restart() {
    await site.kill();
    const startMs = await timed(site.restart);
    return {
      startMs,
      residentMiB: /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${site.pid()}/status`, 'utf8'))[1] / 1024,
    };
  }
  const one = await restart();
  await site.kill();
  sql(
    site,
    `${upTo(MANY)} INSERT INTO rooms SELECT 'copy' || n, n, ${Date.now()}, 2, 0, 0, saved FROM up, rooms;`,
  );
  console.log({ one, many: await restart() });
});

test('a ladder of 32 beside a room of people', async ({ page, broadside }) => {
  const site = await broadside('serve');
  await page.goto(site.url);
  const [ladder, beside] = [await open(page, 'MEMBER_KIND_SCREEN'), await open(page)];
  const look = () => visit(page, { room: ladder.room });
  const bots = Array.from({ length: 32 }, (_, index) => {
    const own = ['--name', `Bot ${index}`, '--data', join(site.data, '..', `bot-${index}`)];
    const link = new URL(`/r/${ladder.room}`, site.url).href;
    return spawn(BINARY, ['join', link, '--bot', 'easy', '--json', ...own], {
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  });
  try {
    await expect.poll(async () => (await look()).members.length).toBe(33);
    await visit(page, ladder, { arrange: { tableSize: 2, auto: true } });
    const { times } = await press(page, beside, LADDER_SECONDS);
    const gamesAMinute = (((await look()).games ?? 0) * 60) / LADDER_SECONDS;
    console.log({
      gamesAMinute,
      answers: times.length,
      answerP50Ms: quantile(times, 0.5),
      answerP99Ms: quantile(times, 0.99),
    });
  } finally {
    for (const bot of bots) bot.kill('SIGKILL');
  }
});
