// How a person works the Curuk page, and what they see on it.

import { PHONE, expect } from './fixtures.js';

/** No test may lose on time because the machine is slow. */
export const LONG_CLOCK = '1800';

export const button = (page, name) => page.getByRole('button', { name });
export const prompt = (page) => page.locator('.prompt');
export const advice = (page) => page.locator('.advice');
export const result = (page) => page.getByRole('region', { name: 'Result' });
export const moves = (page) => page.getByRole('list', { name: 'Moves' }).getByRole('listitem');
export const clock = (page, fleet) => page.getByRole('timer', { name: `Clock of ${fleet}` });
export const hand = (page, fleet, side) => page.getByRole('img', { name: `${fleet}, ${side} hand` });

/**
 * The first player wins with this game. It has an attack, a merge and a revival from four, and the
 * second player throws it away at move 6. `taps` are the hands to touch: `my left`, `their left`.
 */
export const GAME = [
  { buttons: ['My left', 'Their left'], taps: ['my left', 'their left'] },
  { buttons: ['My left', 'Their left'], taps: ['my left', 'their left'] },
  { buttons: ['My right', 'My other hand'], taps: ['my right', 'my left'] },
  { buttons: ['My right', 'My other hand'], taps: ['my right', 'my left'] },
  { buttons: ['My left', 'My other hand'], taps: ['my left', 'my right'], give: /^2 / },
  { buttons: ['My left', 'Their left'], taps: ['my left', 'their left'] },
  { buttons: ['My right', 'Their left'], taps: ['my right', 'their left'] },
];

export async function expectTurn(page, ply) {
  await expect(moves(page)).toHaveCount(ply - 1);
  await expect(prompt(page)).toContainText('choose one of your hands');
  await expect(page.locator('.resting')).toHaveCount(0);
}

export async function clickMove(page, ply) {
  const { buttons, give } = GAME[ply - 1];
  await expectTurn(page, ply);
  for (const name of [...buttons, ...(give ? [give] : [])]) await button(page, name).click();
}

export async function tapMove(page, ply, my, their) {
  const { taps, give } = GAME[ply - 1];
  await expectTurn(page, ply);
  for (const [whose, side] of taps.map((tap) => tap.split(' '))) {
    await hand(page, { my, their }[whose], side).tap();
  }
  if (give) await button(page, give).tap();
}

/** The winner of the roll, then the other. */
export async function order(page) {
  const roll = page.locator('.roll').filter({ hasText: 'starts' });
  const [, one, first, two, second, starter] =
    /(\S+) rolled (\d+) and (\S+) rolled (\d+)\. (\S+) starts/.exec(await roll.textContent());
  const fleets = Number(first) > Number(second) ? [one, two] : [two, one];
  expect(starter).toBe(fleets[0]);
  return fleets;
}

/** The fingers that are drawn standing up, left hand first. */
export async function expectFingers(page, fleet, counts) {
  const raised = (side) =>
    hand(page, fleet, side)
      .locator('.raised')
      .evaluateAll(
        (fingers) => fingers.filter((finger) => finger.getBoundingClientRect().height > 20).length,
      );
  await expect.poll(async () => [await raised('left'), await raised('right')]).toEqual(counts);
}

/** Fills in the start page for Curuk. */
export async function chooseCuruk(page, url, name, mode) {
  await page.goto(url);
  await page.getByRole('radio', { name: 'Curuk' }).check();
  await page.getByRole('radio', { name: mode }).check();
  await page.getByRole('textbox').first().fill(name);
}

/** Plays the move that the hint marks. */
export async function followHint(page) {
  await button(page, 'Hint').click();
  for (const presses of [/^My (left|right)/, /^(Their|My other)/]) {
    await button(page, presses).and(page.locator('[data-advised]')).click();
  }
}

export async function resign(page) {
  await button(page, 'Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
}

/** Ana hosts a game, and gives its link. */
export async function hostCuruk(page, broadside) {
  const hosting = ['--host', '--listen', '127.0.0.1:0', '--clock-seconds', LONG_CLOCK];
  await page.goto((await broadside('curuk', '--name', 'Ana', ...hosting)).url);
  await expect(page.getByRole('textbox', { name: 'With broadside installed' })).toBeVisible();
  return page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
}

export async function joinByPhone(newPage, link, name, options) {
  const phone = await newPage({ ...PHONE, ...options });
  await phone.goto(link);
  await phone.getByRole('textbox').fill(name);
  await phone.locator('.keeper summary').tap();
  await phone.getByRole('radio', { name: /^The site/ }).check();
  await button(phone, 'Come in').tap();
  return phone;
}

/** Collects the moves that the page sends to its nodes. */
export function movesSentBy(page) {
  const sent = [];
  const note = (message) => {
    const { moveIn } = message.play ?? message;
    if (moveIn) sent.push(moveIn);
  };
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => note(JSON.parse(payload))));
  return sent;
}
