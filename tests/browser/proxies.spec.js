// What the shipped proxies do besides passing an evening on.

import { mkdirSync } from 'node:fs';
import { expect, test } from './fixtures.js';
import { DOMAIN, startNginx } from './proxies.js';

test('nginx leads an address that was typed without https to the site', async ({ broadside }) => {
  const site = await broadside('serve');
  const folder = `${site.data}-proxy`;
  mkdirSync(folder);
  const proxy = await startNginx(folder, new URL(site.url).host);
  const typed = `http://127.0.0.1:${proxy.plainPort}/tv/K7QM2X`;
  const { status, headers } = await fetch(typed, { redirect: 'manual' }).finally(proxy.stop);
  expect([status, headers.get('location')]).toEqual([301, `https://${DOMAIN}/tv/K7QM2X`]);
});
