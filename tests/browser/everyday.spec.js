// What an evening asks of the page: double taps, reloads, and a big screen that nobody touches.

import { button, headline, region } from './battleship.js';
import { PHONE, expect, stopClock, test } from './fixtures.js';
import { KEPT, concedeTo, enter, member, openRoom, startGame } from './room.js';
import { withSource } from './source.js';

/** Both clicks of a double click, with the page's answer to the first between them. */
async function slowDoubleClick(page, target, answered) {
  await target.click();
  await answered();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click presses only what was under its first half', async ({ page, broadside }) => {
  await page.clock.install();
  await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  const bots = page.getByRole('button', { name: /^Remove / });
  // While its time stands the page draws nothing, so the first bot cannot push the button away.
  await stopClock(page);
  await button(page, 'Add a bot').dblclick();
  await page.clock.resume();
  await expect(bots).toHaveCount(2);

  await slowDoubleClick(page, bots.first(), () => expect(bots).toHaveCount(1));
  await slowDoubleClick(page, button(page, 'Lock the room'), () => button(page, 'Unlock the room').waitFor());
  await slowDoubleClick(page, button(page, 'Change name'), () => page.getByRole('dialog').waitFor());
  await page.getByRole('dialog').getByRole('textbox').fill('Cy');
  await page.keyboard.press('Enter');
  // The room answers in order, so by now it has heard all that the clicks sent.
  await expect(member(page, 'Cy')).toBeVisible();
  await expect(bots).toHaveCount(1);
  await expect(button(page, 'Unlock the room')).toBeVisible();
});

test('after a reload, each player still has their own view of the finished game', async ({
  page: ana,
  newPage,
  broadside,
}) => {
  const link = await openRoom(ana, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(), link, 'Bo', KEPT);
  await startGame(ana, bo);
  await concedeTo(ana, bo);
  for (const [page, name, verdict] of [
    [ana, 'Ana', 'Victory!'],
    [bo, 'Bo', 'Game over'],
  ]) {
    await expect(headline(page)).toHaveText(verdict);
    await expect(page.getByRole('link', { name: 'Watch the replay' })).toBeVisible();
    await page.reload();
    await expect(headline(page)).toHaveText(verdict);
    await expect(region(page, 'Standings').getByRole('button', { name })).toContainText('you');
  }

  // A big screen is nobody's, even in a player's tab.
  await ana.evaluate(() => {
    const code = location.pathname.split('/').at(-1);
    sessionStorage.setItem(`tv ${code}`, sessionStorage.getItem(`game ${code}`));
  });
  await ana.goto(link.replace('/r/', '/tv/'));
  await expect(headline(ana)).toHaveText('Game over');
});

test('a member changes who keeps their fleet', async ({ page, broadside }) => {
  await openRoom(page, await broadside('serve'), 'Ana');
  const kept = member(page, 'Ana').getByText('kept');
  for (const [keeper, count] of [
    ['The site', 1],
    ['This device', 0],
  ]) {
    await button(page, 'Who keeps your fleet secret?').click();
    await button(page, keeper).click();
    await expect(kept).toHaveCount(count);
  }
});

test('a phone shows one toast at a time', async ({ newPage, broadside }) => {
  const phone = await newPage(PHONE);
  await openRoom(phone, await broadside('serve'), 'Ana', KEPT);
  const shown = await withSource(phone, async () => {
    const { toast } = await import('/source/shared/announcer.js');
    for (const text of ['first', 'second']) toast(text);
    return [...document.querySelectorAll('.toasts')].at(-1).innerText;
  });
  expect(shown).toBe('second');
});

test('on a laptop and a phone, Play covers none of the front page’s choices', async ({ page, broadside }) => {
  await page.goto((await broadside()).url);
  await expect(page.getByText(/^About \d+ min$/)).toHaveCount(3);
  for (const viewport of [page.viewportSize(), PHONE.viewport]) {
    await page.setViewportSize(viewport);
    const last = await page.getByRole('combobox').last().boundingBox();
    expect((await button(page, 'Play').boundingBox()).y).toBeGreaterThan(last.y + last.height);
  }
});

test('a big screen asks to stay awake', async ({ page, broadside }) => {
  await page.addInitScript(() => {
    navigator.wakeLock.request = async (kind) => ({ kind: (window.keptAwake = kind), released: false });
  });
  await page.goto((await broadside('serve')).url);
  await button(page, 'Open on this TV').click();
  await page.waitForURL(/\/tv\//);
  await expect.poll(() => page.evaluate(() => window.keptAwake)).toBe('screen');
});
