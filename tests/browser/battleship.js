// A player's moves on the Battleship page, for the tests to share.

import { centreOf } from '../../page/battleship/cells.js';
import { expect } from './fixtures.js';

export const SHIPS = ['carrier', 'battleship', 'cruiser', 'submarine', 'destroyer'];

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const boat = (page, ship, lying = 'horizontal') => button(page, `${ship}, ${lying}`);
export const cell = (page, name) => page.locator(`[data-cell=${name}]`);
export const headline = (page) => page.locator('.status h2');
export const detail = (page) => page.locator('.status p');
export const banner = (page) => page.locator('.banner');
export const score = (page) => page.locator('.score b');
export const peg = (page, name) => page.locator(`[data-at=${name}] .peg`);
export const heard = (page) => page.getByRole('log');

/** The ships on the chart, as the lines of a fleet file. */
export async function expectShips(page, lines) {
  const drawn = () =>
    page.locator('.ships [data-ship]').evaluateAll((ships) => ships.map(({ dataset }) => dataset.ship));
  const plain = async () =>
    (await drawn()).map((line) => line.replace(/^SHIP_(\w+)/, (_, ship) => ship.toLowerCase()));
  await expect.poll(async () => (await plain()).sort()).toEqual([...lines].sort());
}

/** The cells whose middle one of these paths of the chart covers, row by row. */
export async function cellsUnder(page, selector) {
  const sea = page.locator('.sea');
  const names = await sea.evaluate((sea) =>
    [...sea.querySelectorAll('[data-cell]')].map(({ dataset }) => dataset.cell),
  );
  const isCovered = await sea.evaluate(
    (sea, [selector, centres]) => {
      const paths = [...sea.querySelectorAll(selector)];
      return centres.map((centre) => paths.some((path) => path.isPointInFill(centre)));
    },
    [selector, names.map(centreOf)],
  );
  return names.filter((_, index) => isCovered[index]);
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y } = await centre(to);
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

/** Each finger goes from one point to another. */
export async function swipe(page, ...fingers) {
  const STEPS = 6;
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  for (let step = 0; step <= STEPS; step++) {
    const between = (from, to) => from + ((to - from) * step) / STEPS;
    const points = fingers.map(([from, to], id) => ({
      id,
      x: between(from.x, to.x),
      y: between(from.y, to.y),
    }));
    await touch(step === 0 ? 'touchStart' : 'touchMove', points);
  }
  await touch('touchEnd', []);
  await session.detach();
}

export async function confirmRandom(page) {
  await button(page, 'Random').click();
  await button(page, 'Confirm').click();
}

/** Stacks all five ships, from one cell rightwards. Its presses are a script's: placing has tests of its own. */
export async function confirmStack(page, name) {
  await region(page, 'Dock').evaluate((dock, name) => {
    for (const boat of dock.querySelectorAll('button.horizontal')) {
      boat.click();
      document.querySelector(`[data-cell=${name}]`).click();
    }
  }, name);
  await button(page, 'Confirm').click();
}

export const expectTurn = (page, round) => expect(headline(page)).toHaveText(`Round ${round}: your shot`);

export async function fire(page, round, name) {
  await expectTurn(page, round);
  await cell(page, name).click();
}

export async function resign(page) {
  await button(page, 'Resign').click();
  await button(page.getByRole('dialog'), 'Resign').click();
}

/** A room opens it in a new tab, which this gives. */
export async function openReplay(page) {
  const opened = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Watch the replay' }).click();
  return opened;
}

/** Shoots a 5 x 5 grid row by row, which is sure to end the game. */
export async function playToTheEnd(page, shoot) {
  for (let round = 1; ; round++) {
    await expect(headline(page)).toHaveText(new RegExp(`^(Round ${round}: your shot|Game over|Victory!)$`));
    if (!(await headline(page).textContent()).startsWith('Round')) break;
    await shoot('ABCDE'[(round - 1) % 5] + Math.ceil(round / 5));
  }
  await expect(region(page, 'Standings')).toContainText('everybody played fair');
}

export async function expectSameAfterRefresh(page) {
  // A page that has just been loaded may still be told of as away.
  await expect(page.locator('.state.offline')).toHaveCount(0);
  const view = await page.locator('main').ariaSnapshot();
  await page.reload();
  await expect.poll(() => page.locator('main').ariaSnapshot()).toBe(view);
}

export async function playBots(page, broadside, bots, side) {
  const running = await broadside('play', '--bots', bots, '--side', String(side));
  await page.goto(running.url);
  await expect(page.getByRole('grid')).toBeVisible();
  return running;
}

/** Hosts a room whose first game is made at once. */
export async function host(page, broadside, name, { players = 2, side = 5, turnSeconds = 0 } = {}) {
  const table = ['--players', players, '--side', side, '--turn-seconds', turnSeconds].map(String);
  const running = await broadside('host', '--name', name, ...table);
  await page.goto(running.url);
  const line = await page.getByRole('textbox', { name: 'With broadside installed' }).inputValue();
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  return { ...running, link, line };
}

export async function askForSeat(page, link, name) {
  await page.goto(link);
  await page.locator('.keeper summary').click();
  await page.getByRole('radio', { name: /^The site/ }).check();
  await page.getByRole('textbox', { name: 'Your name' }).fill(name);
  await page.keyboard.press('Enter');
}

export async function joinAsGuest(page, link, name) {
  await askForSeat(page, link, name);
  await expect(headline(page)).toHaveText('Place your fleet');
  return page;
}

/**
 * Plays a kept seat over a room's socket, which is far quicker than by clicks: it fires at `cells`, one a round.
 * With a name it takes a new seat, and stacks its fleet at A3. `page` must be of the link's site.
 */
export const playByScript = (page, link, cells, name) =>
  page.evaluate(
    ({ link, cells, name }) => {
      const [root, room] = link.split('/r/');
      const socket = new WebSocket(`${root.replace('http', 'ws')}/rooms`);
      const send = (request) => socket.send(JSON.stringify(request));
      let followed;
      function hear({ joined, roundOpened: { round } = {} }) {
        const ships = joined?.ships.map(({ ship }) => ({ ship, cell: 'A3' }));
        if (ships && name) send({ play: { place: { ships } } });
        if (cells[round - 1]) send({ play: { fireIn: { round, cell: cells[round - 1] } } });
      }
      socket.onopen = () => send({ hello: { room, name, token: crypto.randomUUID(), kept: true } });
      socket.onmessage = ({ data }) => {
        const { you, story, gameEvent, refused } = JSON.parse(data);
        const game = you?.tickets?.[0]?.game;
        if (game && !followed) send({ follow: (followed = game) });
        // The seat's node is still on its way.
        if (refused?.code === 'roomUnavailable') send({ follow: followed });
        for (const event of story?.events ?? [gameEvent ?? {}]) hear(event);
      };
    },
    { link, cells, name },
  );
