// `node own-node-webdriver.js firefox|webkit` plays a whole game with that browser's own node, over WebDriver.
// .ci/other-browsers installs the drivers and runs it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { BINARY } from './fixtures.js';
import { cellOfRound } from './own-node.js';

const PATIENCE_MS = 90_000;
const BROWSERS = {
  firefox: [
    'geckodriver',
    { 'moz:firefoxOptions': { args: ['-headless'], prefs: { 'intl.accept_languages': 'en' } } },
  ],
  webkit: ['WebKitWebDriver', {}],
};

/** Tries until it gives something. */
async function eventually(what, attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let cause; ; await sleep(100)) {
    const result = await attempt().catch((error) => void (cause = error));
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`gave up on ${what}`, { cause });
  }
}

/** A driver cannot be asked to choose its own port. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const [program, capabilities] = BROWSERS[process.argv[2]];
const port = await freePort();
const driver = spawn(program, [`--port=${port}`], { stdio: 'ignore' });
const site = spawn(BINARY, ['serve', '--in-memory', '--listen', '127.0.0.1:0']);
process.on('exit', () => [driver, site].forEach((child) => child.kill()));

async function call(method, path, body) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

const [announced] = await once(createInterface({ input: site.stdout }), 'line');
await eventually('the driver', () => call('GET', '/status'));
const session = await call('POST', '/session', { capabilities: { alwaysMatch: capabilities } });
const command = (path, body = {}) => call('POST', `/session/${session.sessionId}/${path}`, body);
const textOf = (selector) =>
  command('execute/sync', {
    script: 'return document.querySelector(arguments[0]).textContent',
    args: [selector],
  });

const click = (value) =>
  eventually(value, async () => {
    const [element] = Object.values(await command('element', { using: 'xpath', value }));
    await command(`element/${element}/click`);
    return true;
  });
// A driver presses a disabled button without complaint.
const ENABLED = 'not(@disabled or @aria-disabled="true")';
const press = (name) => click(`//button[normalize-space()="${name}" or @aria-label="${name}"][${ENABLED}]`);
const waitFor = (selector, pattern) => eventually(pattern, async () => pattern.exec(await textOf(selector)));

try {
  await command('url', { url: /http\S+/.exec(announced)[0] });
  await click('//details[@class="keeper"]/summary');
  await click('//label[contains(., "This device")]/input');
  await press('Open a room');
  await click('//label[contains(., "Grid")]//option[@value="5"]');
  await click('//label[contains(., "Time for a round")]//option[@value="0"]');
  await click('//input[@value="classic"]');
  await press('Add a bot');
  for (const name of ['Start', 'Random', 'Confirm']) await press(name);
  let round = 1;
  while ((await waitFor('.status h2', new RegExp(`^(Round ${round}: your shot)|Game over|Victory!`)))[1]) {
    // The rest of the game is played from what was saved.
    if (round === 2) await command('refresh');
    await waitFor('.status h2', /your shot/);
    await click(`//*[@data-cell="${cellOfRound(round++)}"]`);
  }
  await waitFor('.audit', /everybody played fair/);
  // Only a node on this device offers it.
  await press('Transcript');
  assert(round > 2);
  const { browserName, browserVersion } = session.capabilities;
  console.log(`${browserName} ${browserVersion} has played ${round - 1} rounds with its own node`);
} catch (error) {
  console.error(await textOf('body'));
  throw error;
} finally {
  await call('DELETE', `/session/${session.sessionId}`);
}
process.exit();
