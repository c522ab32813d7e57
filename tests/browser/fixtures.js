// What every browser test gets: the real binary, and pages whose console must stay clean.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { startRelay } from './relay.js';

export { expect };

export const BINARY =
  process.env.BROADSIDE ?? fileURLToPath(new URL('../../target/debug/broadside', import.meta.url));
const ANY_PORT = '127.0.0.1:0';
const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

async function kill(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

async function printedUrl(child) {
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  await once(child, 'spawn');
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /^(?:Open|Listening on) (\S+)/.exec(line)?.[1];
    if (url) return url;
  }
  throw new Error(`broadside printed no URL: ${log}`);
}

export const test = base.extend({
  /** Patterns of the console errors that a test causes on purpose. */
  // eslint-disable-next-line no-empty-pattern
  allowedErrors: ({}, use) => use([]),

  /** Makes a page fail the test if it logs an error, or asks any other machine for anything. */
  // It asks for `broadside` so that the pages close before their servers do.
  // eslint-disable-next-line no-unused-vars
  watch: async ({ allowedErrors, broadside }, use) => {
    const errors = [];
    await use((page) => {
      page.on('pageerror', (error) => errors.push(error.stack));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('request', (request) => {
        if (new URL(request.url()).hostname !== '127.0.0.1') errors.push(`fetched ${request.url()}`);
      });
      return page;
    });
    expect(errors.filter((error) => !allowedErrors.some((pattern) => pattern.test(error)))).toEqual([]);
  },

  page: ({ page, watch }, use) => use(watch(page)),

  /** `await newPage(PHONE)`: another person's browser. */
  newPage: async ({ browser, watch }, use) => {
    const contexts = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      return watch(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  /** `await relay(url)` gives `{url, cut, silence, mend}`. A page behind it may fail to connect. */
  relay: async ({ allowedErrors }, use) => {
    const relays = [];
    allowedErrors.push(/WebSocket connection .* failed/);
    await use(async (url) => {
      relays.push(await startRelay(url));
      return relays.at(-1);
    });
    for (const relay of relays) relay.close();
  },

  /** `await broadside('play', '--side', '5')` gives `{url, data, log, kill, restart}`. */
  // eslint-disable-next-line no-empty-pattern
  broadside: async ({}, use) => {
    const root = mkdtempSync(join(tmpdir(), 'broadside-'));
    const children = [];
    await use(async (...args) => {
      const data = mkdtempSync(join(root, 'data-'));
      const listen = args.length === 0 || args[0] === 'host' ? ['--listen', ANY_PORT] : [];
      const store = args[0] === 'replay' ? [] : ['--data', data];
      let child;
      let log = '';
      const launch = async (address, env) => {
        const web = ['serve', 'coordinator'].includes(args[0])
          ? ['--listen', address]
          : ['--no-open', '--web-listen', address];
        child = spawn(BINARY, [...args, ...listen, ...store, ...web], { env: { ...process.env, ...env } });
        children.push(child);
        child.stderr.on('data', (chunk) => (log += chunk));
        const url = await printedUrl(child);
        child.stdout.resume();
        return url;
      };
      const url = await launch(ANY_PORT);
      return {
        url,
        data,
        log: () => log,
        pid: () => child.pid,
        kill: () => kill(child),
        restart: (env) => launch(new URL(url).host, env),
      };
    });
    await Promise.all(children.filter((child) => child.pid).map(kill));
    rmSync(root, { recursive: true, force: true });
  },
});

/** axe-core finds nothing, of any severity. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const faults = await page.evaluate(async () => {
    // What is fading in is judged as it will stand.
    const settled = new CSSStyleSheet();
    settled.replaceSync('* { animation-duration: 0s !important; animation-delay: 0s !important }');
    document.adoptedStyleSheets.push(settled);
    // It takes longer to describe all that has passed than to check it.
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    document.adoptedStyleSheets.pop();
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  });
  expect.soft(faults).toEqual([]);
}

/** Stops a clock that is installed where it is. By itself, `pauseAt` fails if its time has passed meanwhile. */
export async function stopClock(page) {
  const now = await page.evaluate(() => Date.now());
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
  await page.clock.setSystemTime(now);
}

export async function expectNoSidewaysScroll(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}
