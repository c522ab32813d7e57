// An address that leads nowhere.

import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';

test('a dead address says so in the visitor’s language, and leads home', async ({
  newPage,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 404/);
  const { url } = await broadside('serve');
  const page = await newPage({ ...PHONE, locale: 'fr' });
  for (const path of ['/nothing', '/r/', '/r/222222/games/333333', '/r/222222/games/333333/transcript']) {
    expect((await page.goto(url + path)).status()).toBe(404);
    await expect(page.getByRole('heading', { name: 'Cette adresse ne mène nulle part' })).toBeVisible();
  }
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await page.getByRole('link', { name: 'Aller à l’accueil' }).click();
  await expect(page).toHaveURL(`${url}/`);
});

test('a page that is refused says why', async ({ page, broadside, allowedErrors }) => {
  allowedErrors.push(/status of 4(04|29)/);
  const { url } = await broadside('serve', '--max-unknown-codes-per-minute', '1');
  for (const code of ['222222', '333333', '444444']) await page.goto(`${url}/r/${code}/games/${code}`);
  await expect(page.getByText('Too many wrong codes')).toBeVisible();
});

test('on one’s own computer, home is the front page that this browser has seen', async ({
  page,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 404/);
  const { url } = await broadside();
  const dead = new URL('/seat/gone', url).href;
  await page.goto(dead);
  await expect(page.getByText('Open the whole address that broadside printed')).toBeVisible();
  await page.goto(url);
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  await page.goto(dead);
  await page.getByRole('link', { name: 'Go to the home page' }).click();
  await expect(page).toHaveURL(url);
});
