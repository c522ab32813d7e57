import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { button, confirmRandom, headline, openReplay, region, resign } from './battleship.js';
import { expect, test } from './fixtures.js';

const SUB_PATH = '/games/sea';

test('the page works below a sub-path that a proxy strips', async ({ page, broadside }) => {
  const site = new URL((await broadside()).url);
  const outside = [];
  const proxy = createServer((near) => {
    const far = connect(Number(site.port), site.hostname);
    near.on('data', (bytes) => {
      const text = bytes.toString('latin1');
      const path = /^(?:GET|POST) (\S+)/.exec(text)?.[1];
      if (path && !path.startsWith(`${SUB_PATH}/`)) outside.push(path);
      far.write(path ? text.replace(SUB_PATH, '') : text, 'latin1');
    });
    far.pipe(near);
    near.on('close', () => far.destroy());
    for (const socket of [near, far]) socket.on('error', () => near.destroy());
  }).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  await page.goto(`http://127.0.0.1:${proxy.address().port}${SUB_PATH}${site.pathname}`);
  await button(page, 'Play').click();
  await confirmRandom(page);
  await resign(page);
  const replay = await openReplay(page);
  await replay.getByRole('link', { name: 'Start page', exact: true }).click();
  await expect(region(replay, 'Recent games')).toBeVisible();
  await button(page, 'Play again').click();
  await expect(headline(page)).toHaveText('Place your fleet');
  proxy.close();
  expect(outside).toEqual([]);
});
