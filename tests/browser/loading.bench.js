// A guest's first visit on a cheap phone and a slow link: from the room's link to the first round.
// BENCH=1 npm test -- loading.bench.js

import { button, confirmRandom, expectTurn } from './battleship.js';
import { expect, test } from './fixtures.js';
import { CHEAP_PHONE, medianText } from './phone.js';
import { member } from './room.js';

const RUNS = 5;
const SLOW_LINK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 200_000 };
/** While the others come in. */
const GATHERING_MS = 5000;

/** In the page: notes when each of these is first on the screen. */
function noteTimes() {
  window.times = {};
  const isShown = (element) => element.checkVisibility();
  const signs = {
    door: () => [...document.querySelectorAll('.doorway form input')].some(isShown),
    placing: () => document.querySelector('.status h2')?.textContent === 'Place your fleet',
  };
  const afterNextFrame = (act) => requestAnimationFrame(() => setTimeout(act));
  new MutationObserver(() => {
    for (const [name, isThere] of Object.entries(signs)) {
      if (!isThere()) continue;
      delete signs[name];
      afterNextFrame(() => (window.times[name] = { sinceLink: performance.now(), date: Date.now() }));
    }
  }).observe(document, { childList: true, subtree: true, attributes: true });
}

const timeOf = async (page, name) =>
  (await page.waitForFunction((name) => window.times[name], name, { polling: 500 })).jsonValue();

test('a first visit', async ({ newPage, broadside }) => {
  const site = await broadside('serve');
  const figures = { doorMs: [], placingMs: [], requests: [], requestsAtStart: [], socketsAtStart: [] };
  for (let run = 0; run < RUNS; run++) {
    const [owner, phone] = [await newPage(), await newPage(CHEAP_PHONE)];
    await owner.goto(site.url);
    await button(owner, 'Open a room').click();
    const link = await owner.getByRole('textbox', { name: 'Link', exact: true }).inputValue();

    const count = { requests: 0, sockets: 0 };
    phone.on('request', () => count.requests++).on('websocket', () => count.sockets++);
    await phone.addInitScript(noteTimes);
    const session = await phone.context().newCDPSession(phone);
    await session.send('Network.enable');
    await session.send('Network.emulateNetworkConditions', SLOW_LINK);
    await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    await phone.goto(link, { waitUntil: 'commit' });
    figures.doorMs.push(Math.round((await timeOf(phone, 'door')).sinceLink));
    await phone.getByRole('textbox').fill('Guest');
    await phone.keyboard.press('Enter');
    await expect(member(owner, 'Guest')).toContainText('ready');
    await phone.waitForTimeout(GATHERING_MS);

    const before = { ...count };
    const pressed = await button(owner, 'Start').evaluate((start) => (start.click(), Date.now()));
    figures.placingMs.push((await timeOf(phone, 'placing')).date - pressed);
    for (const page of [owner, phone]) await confirmRandom(page);
    await expectTurn(phone, 1);
    figures.requests.push(count.requests);
    figures.requestsAtStart.push(count.requests - before.requests);
    figures.socketsAtStart.push(count.sockets - before.sockets);
    for (const page of [owner, phone]) await page.close();
  }
  for (const [name, values] of Object.entries(figures)) console.log(`${name}: ${medianText(values)}`);
});
