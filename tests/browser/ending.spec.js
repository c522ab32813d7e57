// After the game: the replay, and the audit's findings.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  button,
  cell,
  confirmStack,
  expectSameAfterRefresh,
  fire,
  host,
  joinAsGuest,
  openReplay,
  peg,
  region,
} from './battleship.js';
import { expect, expectAccessible, test } from './fixtures.js';
import { withSource } from './source.js';

test('a replay steps, scrubs and plays, with every fleet in sight', async ({
  page: ana,
  newPage,
  broadside,
  watch,
}) => {
  const { link, data } = await host(ana, broadside, 'Ana', { players: 2, side: 5 });
  const bo = await joinAsGuest(await newPage(), link, 'Bo');
  await confirmStack(ana, 'A1');
  await confirmStack(bo, 'A3');
  for (const [index, column] of [...'ABCDE'].entries()) {
    await fire(ana, index + 1, `${column}3`);
    await fire(bo, index + 1, `${column}5`);
  }
  const page = watch(await openReplay(ana));

  const position = page.locator('output');
  const scores = page.locator('.turn b');
  await expect(position).toHaveText('Round 0 of 5');
  await expect(page.locator('.ships [data-ship]')).toHaveCount(10);
  await button(page, 'Step forward').click();
  await expect(scores).toHaveText(['50', '0']);
  await expect(peg(page, 'A3')).toHaveClass('peg hit');
  await expect(peg(page, 'A5')).toHaveClass('peg miss');
  await page.getByRole('slider').fill('3');
  await expect(scores).toHaveText(['230', '0']);
  await expect(page.locator('.ships .sunk')).toHaveCount(3);
  await button(page, 'Step back').click();
  await expect(cell(page, 'C3')).not.toHaveAccessibleName(/damaged/);
  await expect(page).toHaveURL(/#2$/);
  await expectSameAfterRefresh(page);
  await expectAccessible(page);
  await button(page, 'Play').click();
  await expect(position).toHaveText('Round 5 of 5');

  const transcript = readdirSync(data, { recursive: true }).find((name) => name.endsWith('.transcript'));
  await page.goto((await broadside('replay', join(data, transcript))).url);
  await button(page, 'To the end').click();
  await expect(scores).toHaveText(['320', '0']);
  await expect(region(page, 'Survivor')).toHaveText('SurvivorAna');
});

test("a replay of the arena's shows what a program printed beside the rounds", async ({
  page,
  broadside,
}) => {
  const file = join(import.meta.dirname, '../fixtures/league-1/game-1.json');
  await page.goto((await broadside('replay', file)).url);
  await expect(page.locator('output')).toHaveText('Round 0 of 1');
  await expect(page.locator('.printed')).toHaveCount(0);
  await button(page, 'Step forward').click();
  await expect(page.locator('.turns li').first()).toContainText(/ana.*the corner first\sout of ideas/);
  await expect(page.locator('.printed')).toHaveCount(1);
  await expectAccessible(page);
});

test('in a storm, a survivor is cheered only with the best score of those who stayed', async ({
  page,
  broadside,
}) => {
  await page.goto((await broadside()).url);
  const cheered = await withSource(page, async () => {
    const { hasWon } = await import('/source/battleship/ending.js');
    const standings = [30, 20, 90].map((score, index) => ({ seat: index + 1, score, victory: index < 2 }));
    return [undefined, [{}]].map((waves) => [1, 2].map((seat) => hasWon({ standings }, { seat, waves })));
  });
  expect(cheered).toEqual([
    [true, true],
    [true, false],
  ]);
});

// The binary cannot cheat, so these hand the page's own module what an audit would have found.
test('verdicts are told in plain words', async ({ page, broadside }) => {
  await page.goto((await broadside()).url);
  const findings = (gameOver) =>
    withSource(
      page,
      async (over) => {
        const { auditReport } = await import('/source/shared/verdict.js');
        return [...auditReport(over).children].map((finding) => finding.textContent);
      },
      gameOver,
    );

  const lie = { kind: 'LIE_KIND_OUTCOME', round: 4, cell: 'B7', told: 'Ana', said: 'miss', truth: 'hit' };
  const standings = [
    { fleet: 'Ana', verdict: 'VERDICT_HONEST', incomplete: true },
    { fleet: 'Bo', verdict: 'VERDICT_CHEATED', lie },
    { fleet: 'Cy', verdict: 'VERDICT_UNVERIFIED' },
  ];
  expect(await findings({ standings })).toEqual([
    'Some reports to Ana could not be read, and count for nothing.',
    'In round 4, Bo lied to Ana about the shot at B7. Said: miss. True: hit.',
    'The play of Cy could not be checked, so it holds no title.',
  ]);
  const liars = ['WRECK', 'CONTACT'].map((kind) => ({
    fleet: 'Bo',
    lie: { kind: `LIE_KIND_${kind}`, round: 4, told: 'Ana' },
  }));
  expect(await findings({ standings: liars })).toEqual([
    'In round 4, Bo lied to everybody about a wreck.',
    'In round 4, Bo lied to Ana about a sonar’s contacts.',
  ]);
  expect(await findings({ standings, altered: 'entry 9 differs' })).toEqual([
    'This is not the log that the players signed. Nobody is to blame, and nobody holds a title. entry 9 differs',
  ]);
});
