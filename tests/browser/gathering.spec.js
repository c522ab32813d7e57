// What a newcomer meets before a game: the rules to choose, the door, the lesson, the help and their flag.

import { button, confirmRandom, headline, openReplay, region, resign } from './battleship.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { KEPT, chooseRules, enter, member, openRoom, pressAndConfirm, startGame } from './room.js';
import { withSource } from './source.js';

const shownStep = (page) => page.locator('.lesson .shown p');

test('the front page and a new room start on Storm, which has no number of shots', async ({
  newPage,
  broadside,
}) => {
  const page = await newPage(PHONE);
  const site = await broadside('serve');
  const [storm, shots] = [page.getByRole('radio', { name: /^Storm/ }), page.getByLabel('Shots a round')];
  await page.goto(site.url);
  await button(page, 'Open a room').tap();
  await expect(region(page, 'Next game').locator(storm)).toBeChecked();
  await expect(storm).toHaveAccessibleName(/About \d+ min 10 × 10, 3 waves$/);
  await expect(page.getByLabel('Grid').locator(':checked')).toHaveText('Automatic, 10 × 10');
  await expect(shots).toBeHidden();
  await expectNoSidewaysScroll(page);

  await page.goto(site.url);
  await page.getByRole('radio', { name: 'Against bots' }).check();
  await expect(storm).toBeChecked();
  await expect(storm).toHaveAccessibleName(/11 × 11, 3 waves$/);
  await chooseRules(page, 'Party');
  await shots.selectOption('4');
  await chooseRules(page, 'Storm');
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await button(page, 'Play').tap();
  await expect(page.getByRole('grid')).toHaveAccessibleName('The sea, 11 by 11');
  await expect(region(page, 'Storm in brief')).toBeAttached();
});

test('the door asks for a name, and for nothing else', async ({ page, newPage, broadside }) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await newPage(PHONE);
  await bo.goto(link);
  await expect(bo.getByRole('textbox')).toHaveAccessibleName('What is your name?');
  await expect(bo.getByRole('radio')).toHaveCount(0);
  await button(bo, 'Come in').tap();
  await expect(bo.locator('input:invalid')).toBeFocused();
  await enter(bo, link, 'Bo', KEPT);
  await expect(member(page, 'Bo')).toContainText('kept');
});

test('the lesson follows the chosen rules, and stands still under reduced motion', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana');
  const bo = await enter(await newPage(PHONE), link, 'Bo', KEPT);
  const tv = await newPage({ viewport: { width: 1280, height: 720 } });
  await tv.goto(link.replace('/r/', '/tv/'));
  for (const [rules, steps] of [
    ['Party', [/every other fleet/, /sink/, /ghost/]],
    ['Classic', [/every other fleet/, /sink/, /you are out/]],
    ['Storm', [/every other fleet/, /sink/, /waves/, /weapons/, /wreck/]],
  ]) {
    await chooseRules(page, rules);
    for (const screen of [bo, tv]) {
      const lesson = region(screen, `${rules} in brief`);
      await expect(lesson.getByRole('listitem')).toHaveText(steps);
      await expect(lesson).toBeInViewport({ ratio: 1 });
    }
  }
  expect(await bo.evaluate(() => document.getAnimations().length)).toBe(0);
  await button(bo, 'Step 4 of 5').tap();
  await expect(shownStep(bo)).toContainText('weapons');
  await expect(tv.locator('.lesson li').last()).toHaveCSS('opacity', '1');
  await expect(member(tv, 'Bo')).toBeInViewport({ ratio: 1 });
  for (const screen of [bo, tv]) await expectAccessible(screen);

  await page.getByRole('radio', { name: 'Curuk' }).click();
  for (const screen of [bo, tv]) await expect(screen.locator('.lesson')).toHaveCount(0);
});

test('the lesson loops until a step is chosen', async ({ newPage, broadside }) => {
  const page = await newPage({ reducedMotion: 'no-preference' });
  await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  const clock = page.locator('.lesson [aria-current=true]');
  const seen = new Set();
  // Three steps lead round to the first again, even if one has passed meanwhile.
  for (let step = 0; step < 4; step++) {
    const text = await shownStep(page).textContent();
    seen.add(text);
    await clock.evaluate((dot) => dot.getAnimations()[0]?.finish());
    await expect(shownStep(page)).not.toHaveText(text);
  }
  expect(seen.size).toBe(3);
  await button(page, 'Step 3 of 3').click();
  await expect(clock).toHaveCSS('animation-name', 'none');
  await button(page, 'Step 3 of 3').click();
  await expect(clock).toHaveCSS('animation-name', 'lesson-step');
});

test('the help starts with this game’s rules', async ({ page, broadside }) => {
  async function expectHelp(rules, text) {
    await button(page, 'How to play').click();
    const help = page.getByRole('dialog');
    await expect(help.locator('h3').first()).toHaveText(rules);
    await expect(help).toContainText(text, { useInnerText: true });
    await expect(help.locator('summary')).toHaveText(
      ['Storm', 'Party', 'Classic'].filter((each) => each !== rules),
    );
    await button(page, 'Close').click();
  }
  await page.goto((await broadside()).url);
  await expectHelp('Storm', 'Air strike (carrier): nine shots');
  await chooseRules(page, 'Classic');
  await expectHelp('Classic', 'picks one cell');
  await chooseRules(page, 'Party');
  await button(page, 'Play').click();
  await confirmRandom(page);
  await expectHelp('Party', 'up to 2 cells');
  await resign(page);
  page = await openReplay(page);
  await expectHelp('Party', 'ghost');
});

const flagColour = (label) => label.locator('svg path').first().getAttribute('fill');
const fleetColour = (page, name) => flagColour(page.locator('.fleet-label', { hasText: name }).first());

test('a member flies one flag in the room, in every game, on the TV and in a replay', async ({
  page,
  newPage,
  broadside,
}) => {
  const link = await openRoom(page, await broadside('serve'), 'Ana', KEPT);
  const bo = await enter(await newPage(), link, 'Bo', KEPT);
  const cy = await enter(await newPage(), link, 'Cy', KEPT);
  const tv = await newPage();
  await tv.goto(link.replace('/r/', '/tv/'));
  const colours = {};
  for (const name of ['Ana', 'Bo', 'Cy']) colours[name] = await flagColour(member(page, name));
  expect(new Set(Object.values(colours)).size).toBe(3);
  async function expectFlags(screens, names) {
    for (const screen of screens)
      for (const name of names) await expect.poll(() => fleetColour(screen, name)).toBe(colours[name]);
  }

  await startGame(page, bo, cy);
  await expectFlags([page, cy, tv], ['Ana', 'Bo', 'Cy']);
  await pressAndConfirm(page, 'Abandon the game');
  // Without Bo, Cy has another seat.
  for (const each of [page, cy]) await button(each, 'I’m ready').click();
  await startGame(page, cy);
  await cy.reload();
  await expectFlags([page, cy, tv], ['Ana', 'Cy']);
  await resign(cy);
  await expect(headline(page)).toHaveText('Victory!');
  await expectFlags([page, await openReplay(page)], ['Ana', 'Cy']);
});

test('two members with one flag fly different ones at a table', async ({ page, broadside }) => {
  await page.goto((await broadside('serve')).url);
  const [seats, own] = await withSource(page, async () => {
    const { designColour, flyFlags, seatColour } = await import('/source/shared/flags.js');
    const ids = { Late: 13, Early: 3, Other: 21 };
    const table = [...Object.keys(ids), 'Bare'].map((fleet, index) => ({ fleet, seat: index + 1 }));
    flyFlags(table, new Map(Object.entries(ids)));
    return [table.map(({ seat }) => seatColour(seat)), [3, 21].map(designColour)];
  });
  expect(seats.slice(1, 3)).toEqual(own);
  expect(new Set(seats).size).toBe(4);
});

test('a refused weapon is named in the page’s language', async ({ newPage, broadside }) => {
  const page = await newPage({ locale: 'fr' });
  await page.goto((await broadside('serve')).url);
  const said = await withSource(page, async () => {
    const { describeFailure } = await import('/source/shared/failure.js');
    return Object.entries({ noWeapon: 'strike', badAim: 'broadside', weaponSticksOut: 'sonar' }).map(
      ([code, weapon]) => describeFailure({ code, message: '', values: { weapon } }).textContent,
    );
  });
  expect(said.map((text) => text.split(/\s:/)[0])).toEqual(['Raid aérien', 'Bordée', 'Sonar']);
});
