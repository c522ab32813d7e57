// Being sunk, as a ghost or not, and what the big screen makes of a game.

import {
  button,
  cell,
  cellsUnder,
  confirmStack,
  expectTurn,
  headline,
  heard,
  openReplay,
  peg,
  region,
  resign,
  score,
} from './battleship.js';
import { PHONE, expect, expectAccessible, test } from './fixtures.js';
import { recordTexts } from './passing.js';
import { choose, enter, openRoom } from './room.js';

/** Ana, Bo and Cy have each stacked a fleet, on rows 1, 3 and 5. In round 1, Ana sinks all of Cy's. */
async function sinkCy({ page: ana, newPage, broadside }, rules, tvOptions) {
  const link = await openRoom(ana, await broadside('serve'), 'Ana');
  await ana.getByRole('radio', { name: rules }).click();
  await choose(ana, 'Shots a round', '5');
  await expect(ana.getByRole('radio', { name: rules })).toHaveAccessibleName(/5 × 5, 5 shots$/);
  const bo = await enter(await newPage(), link, 'Bo');
  const cy = await enter(await newPage(PHONE), link, 'Cy');
  const tv = await newPage(tvOptions);
  await tv.goto(link.replace('/r/', '/tv/'));
  await button(ana, 'Start').click();
  for (const [index, page] of [ana, bo, cy].entries()) await confirmStack(page, `A${2 * index + 1}`);

  async function play(round, ...volleys) {
    for (const [index, volley] of volleys.entries()) {
      const page = [ana, bo, cy][index];
      await expectTurn(page, round);
      for (const name of volley.split(' ')) await cell(page, name).click();
      await page.getByRole('button', { name: /^Fire/ }).click();
    }
  }
  await expect(region(tv, 'Logbook')).toContainText('The battle begins, with 3 fleets.');
  const moments = { cy: await recordTexts(cy, '.moment'), tv: await recordTexts(tv, '.moment') };
  await play(1, 'A5 B5 C5 D5 E5', 'A2 B2', 'A1');
  return { ana, bo, cy, tv, play, moments };
}

const seat = (page, name) => region(page, 'Fleets').getByRole('listitem').filter({ hasText: name });

/** Notes how many there are of each of these, whenever that changes. So no step is missed, however short. */
const watchCounts = (page, ...selectors) =>
  page.evaluateHandle((selectors) => {
    const count = () => selectors.map((selector) => document.querySelectorAll(selector).length).join(' ');
    const steps = [count()];
    new MutationObserver(() => {
      if (count() !== steps.at(-1)) steps.push(count());
    }).observe(document, { subtree: true, childList: true });
    return steps;
  }, selectors);

test('a ghost fires on to the top score, and the big screen makes a show of it', async ({
  page,
  newPage,
  broadside,
}) => {
  const motion = { reducedMotion: 'no-preference' };
  const { ana, bo, cy, tv, play, moments } = await sinkCy({ page, newPage, broadside }, /^Party/, motion);

  await test.step('being sunk is a moment', async () => {
    await expect
      .poll(moments.cy)
      .toEqual([expect.stringContaining('Your fleet is sunk.Now you are a ghost')]);
    await expect.poll(moments.tv).toEqual(['Cyis sunk, and turns ghost!']);
    await expect(heard(cy)).toContainText('Now you are a ghost');
    await expect(region(cy, 'You are a ghost')).toBeVisible();
    for (const each of [ana, cy, tv]) await expect(seat(each, 'Cy')).toContainText('ghostaiming');
    await expect(ana.locator('.logbook .shot')).toHaveText([/\+50/, /\+50/, /\+40/, /\+20/, /\+10/]);
    await expect(score(ana)).toHaveText('320');
    await expect(region(tv, 'Logbook')).toContainText('Bo fired at A2 and B2.');
    await button(tv, 'Press for sound').click();
    await expect(button(tv, 'Press for sound')).toHaveCount(0);
  });

  await test.step('everybody learns which ships sink', async () => {
    await play(2, 'C2', 'C2', 'A3 B3');
    await expect(score(cy)).toHaveText('180');
    for (const each of [ana, tv]) {
      await expect(region(each, 'Logbook')).toContainText('Bo lost the destroyer.');
      await expect(seat(each, 'Bo').getByRole('img')).toHaveAccessibleName(
        'Afloat: carrier, battleship, cruiser, and submarine',
      );
    }
    await expect(cell(tv, 'A3')).toHaveAccessibleName('A3, fired at by Cy');
    await expect(tv.locator('.sea .pennant')).toHaveCount(4);
    expect(await cellsUnder(tv, '.shade')).toEqual('A1 A2 B2 C2 A3 B3 A5 B5 C5 D5 E5'.split(' '));
    for (const each of [cy, tv]) await expectAccessible(each);
  });

  await test.step('the race comes before the titles, and they before the awards', async () => {
    const steps = await watchCounts(tv, '.finale', '.title', '.award');
    await play(3, 'D2', 'D2', 'C3 D3 E3');
    await expect(region(tv, 'The race for points')).toBeVisible();
    // Seats go by the order in which the browsers' nodes arrive.
    const race = async () => (await tv.locator('.race li').allTextContents()).sort();
    await expect.poll(race, { intervals: [100] }).toEqual(['Ana320', 'Bo0', 'Cy370']);
    await expect(region(tv, 'Top scorer')).toHaveText('Top scorerCy');
    await expect(tv.locator('.award').first()).toContainText('Longest streak');
    await button(tv, 'Skip').click();
    expect((await steps.jsonValue()).slice(0, 5)).toEqual(['0 0 0', '1 0 0', '1 1 0', '1 2 0', '1 2 1']);
    await expect(region(tv, 'Awards').getByRole('listitem')).toHaveText([
      'Longest streakCyA hit in 3 rounds in a row',
      'Most finishing blowsCyAnaShips sent down: 5',
      'Best aimCy100% of shots hit',
      'Scariest ghostCy320 points after sinking',
    ]);
    await expect(region(tv, 'Survivor')).toHaveText('SurvivorAna');
    await expect(headline(cy)).toHaveText('Victory!');
    await expect(bo.locator('.moment')).toHaveCount(0);
    await expectAccessible(tv);
  });

  await test.step('the replay shows every shot of a volley', async () => {
    const replay = await openReplay(ana);
    await button(replay, 'Step forward').click();
    await expect(replay.locator('.turns .shot')).toHaveCount(8);
    await expect(peg(replay, 'E5')).toHaveClass('peg hit');
    await expect(peg(replay, 'B2')).toHaveClass('peg miss');
    await expect(region(replay, 'Awards')).toContainText('Scariest ghost');
  });
});

test('a round gives a ghost five seconds to reload, and then goes on', async ({
  page,
  newPage,
  broadside,
}) => {
  const { ana, cy, play } = await sinkCy({ page, newPage, broadside }, /^Party/);
  await play(2, 'C2', 'C2');
  await expect(seat(cy, 'Bo')).toContainText('fired');
  // A reload that never ends.
  await cy.route('**/*.js', () => {});
  const began = performance.now();
  await cy.reload({ waitUntil: 'commit' });
  await expectTurn(ana, 3);
  expect(performance.now() - began).toBeGreaterThan(5000);
});

test('in a classic game a sunk player follows a rival, and a still screen goes straight to the end', async ({
  page,
  newPage,
  broadside,
}) => {
  const { bo, cy, tv } = await sinkCy({ page, newPage, broadside }, /^Classic/, { reducedMotion: 'reduce' });
  await expect(headline(cy)).toHaveText('You are out, and watching');
  await expect(cy.getByRole('button', { name: /^Fire/ })).toHaveCount(0);
  await expect(tv.locator('.fleet-ships')).toHaveCount(0);
  await expect.poll(() => cellsUnder(cy, '.shade')).toHaveLength(8);
  await choose(cy, 'Follow', 'Bo');
  await expect.poll(() => cellsUnder(cy, '.shade')).toEqual(['A2', 'B2']);
  expect(await cellsUnder(cy, '.dots path')).toEqual(['A2', 'B2']);
  await expect(cell(cy, 'B2')).toHaveAccessibleName('B2, fired at by Bo');
  await expect(cell(cy, 'B5')).toHaveAccessibleName('B5');
  await expectAccessible(cy);

  await resign(bo);
  await expect(region(tv, 'Awards')).toContainText('Most finishing blowsAna');
  await expect(region(tv, 'The race for points')).toHaveCount(0);
  await expect(region(tv, 'Survivor')).toHaveText('SurvivorAna');
});
