// Whole games of Curuk: on one screen, against the computer, and between two machines.

import { openReplay } from './battleship.js';
import {
  GAME,
  LONG_CLOCK,
  advice,
  button,
  chooseCuruk,
  clickMove,
  expectFingers,
  expectTurn,
  followHint,
  hand,
  hostCuruk,
  joinByPhone,
  moves,
  movesSentBy,
  order,
  prompt,
  resign,
  result,
  tapMove,
} from './curuk.js';
import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';

test('two players share a screen and a mouse', async ({ page, broadside }) => {
  const sent = movesSentBy(page);
  await chooseCuruk(page, (await broadside()).url, 'Ana', 'One screen');
  await page.getByLabel('Second player').fill('Bo');
  await page.getByLabel('Clock').selectOption(LONG_CLOCK);
  await button(page, /^Play$/).click();
  const [first, second] = await order(page);
  await expect(prompt(page)).toHaveText(`${first}, choose one of your hands.`);

  await test.step('a move is previewed, and taken back by the same press or by Escape', async () => {
    await expect(button(page, 'Their left')).toBeDisabled();
    await button(page, 'My left').click();
    await expect(button(page, 'Their right')).toHaveText('Their right 1 → 2');
    await button(page, 'My other hand').hover();
    await expectFingers(page, first, [0, 2]);
    await expectAccessible(page);
    await button(page, 'My left').click();
    await expectTurn(page, 1);
    await expectFingers(page, first, [1, 1]);
    await hand(page, first, 'right').click();
    await expect(button(page, 'My right')).toHaveAttribute('aria-pressed', 'true');
    await page.keyboard.press('Escape');
    await expectTurn(page, 1);
    expect(sent).toEqual([]);
  });

  await test.step('what is not allowed says why, and a refresh loses nothing', async () => {
    for (const ply of [1, 2, 3]) await clickMove(page, ply);
    await expectTurn(page, 4);
    await page.reload();
    await expect(prompt(page)).toHaveText(`${second}, choose one of your hands.`);
    await expectFingers(page, first, [4, 0]);
    await button(page, 'My left').click();
    await expect(button(page, 'Their right Already a fist')).toBeDisabled();
    await hand(page, first, 'right').click();
    await expect(advice(page)).toHaveText('Already a fist');
    await page.keyboard.press('Escape');
    await clickMove(page, 4);
    await expect(button(page, 'My right A fist cannot move')).toBeDisabled();
    for (const ply of [5, 6, 7]) await clickMove(page, ply);
  });

  await test.step('the review marks the move that lost', async () => {
    await expect(result(page)).toContainText(`${first} wins! ${second} has two fists.`);
    await expect(result(page)).toContainText(`Move 6 lost the game for ${second}.`);
    await expect(result(page)).toContainText('everybody played fair');
    await expect(moves(page).nth(5)).toContainText('lost the game');
    await expect(page.getByRole('img', { name: 'Lives: 4' })).toBeVisible();
    expect(sent).toHaveLength(GAME.length);
    await expectFingers(page, second, [0, 0]);
    await expectAccessible(page);
    await button(page, 'Show me').click();
    await expect(prompt(page)).toHaveText('Instead of move 6');
    await expect(advice(page)).toHaveText('Better: left moves to right.');
    await expect(moves(page).nth(5)).toHaveAttribute('aria-current', 'step');
    await expectFingers(page, first, [2, 2]);
  });

  await test.step('the replay, and another game', async () => {
    const replay = await openReplay(page);
    await expect(replay).toHaveTitle('Curuk · broadside');
    await expect(prompt(replay)).toHaveText('Start');
    await button(replay, 'Step forward').click();
    await expectFingers(replay, second, [2, 1]);
    await moves(replay).nth(2).getByRole('button').click();
    await expectFingers(replay, first, [4, 0]);
    await expectAccessible(replay);
    await replay.close();
    await page.reload();
    await expect(result(page)).toContainText(`${first} wins!`);
    await button(page, 'Play again').click();
    await clickMove(page, 1);
    await expectTurn(page, 2);
  });
});

test('the keyboard and the hints beat the computer, through a crash', async ({
  page,
  broadside,
  allowedErrors,
}) => {
  allowedErrors.push(/WebSocket connection/);
  const running = await broadside('curuk', '--level', 'easy', '--name', 'Ana', '--clock-seconds', LONG_CLOCK);
  await page.goto(running.url);
  const yourMove = page.getByText('Your move: choose one of your hands.').and(prompt(page));

  for (let turn = 0; ; turn++) {
    await expect(yourMove.or(result(page))).toBeVisible();
    if (await result(page).isVisible()) break;
    const played = await moves(page).count();
    if (turn === 1) {
      await running.kill();
      await expect(page.getByText('Reconnecting')).toBeVisible();
      await running.restart();
      await expect(page.getByText('Reconnecting')).toBeHidden();
    }
    await expectTurn(page, played + 1);
    await button(page, 'Hint').press('Enter');
    await expect(advice(page)).toContainText(/You can win|That keeps you safe/);
    const [, own, target, give] = /My (\w+), then \w+ (\w+)[a-z ]*(?:, (\d))?/.exec(
      await advice(page).textContent(),
    );
    const arrows = { left: 'ArrowLeft', right: 'ArrowRight', other: 'ArrowDown' };
    for (const key of [arrows[own], arrows[target], give].filter(Boolean)) await page.keyboard.press(key);
    await expect(moves(page).nth(played)).toBeAttached();
  }
  await expect(result(page)).toContainText('You win!');
  await expect(page.getByRole('log')).toContainText(/Ana: \w+ hits \w+\. .* now has fist and fist\./);
});

test('against the computer, the page shows the settings and says how you stand', async ({
  page,
  broadside,
}) => {
  await chooseCuruk(page, (await broadside()).url, 'Ana', 'Computer');
  await page.getByLabel('Level').selectOption('hard');
  await page.getByLabel('Clock').selectOption('86400');
  await button(page, /^Play$/).click();
  await expect(page.getByText('Computer: Hard')).toBeVisible();
  await expect(page.getByRole('timer')).toHaveCount(0);
  await followHint(page);
  await expect(advice(page)).toHaveText('So far so good: nobody is ahead.');
  await resign(page);
  await expect(result(page)).toContainText('Ana resigned.');
});

test('a guest on a phone plays a host by tapping the hands', async ({ page, newPage, broadside }) => {
  const longest = 'W'.repeat(21) + '<b>';
  const link = await hostCuruk(page, broadside);
  await expect(page.getByText('finger game from West Java')).toBeVisible();
  await expectAccessible(page);

  const phone = await joinByPhone(newPage, link, longest, { colorScheme: 'dark' });
  await expect(phone.getByText('Each player has 30:00 on the clock.')).toBeInViewport();
  await expect(phone.locator('body')).not.toContainText(/\b(fleets?|seas?|ships?)\b/i, {
    useInnerText: true,
  });
  await button(phone, 'Ready').tap();
  const fleets = await order(page);
  expect(await order(phone)).toEqual(fleets);
  await expect(button(phone, 'Resign')).toBeInViewport({ ratio: 1 });
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);

  for (let ply = 1; ply <= GAME.length; ply++) {
    if (ply === 3) for (const each of [page, phone]) await expect(button(each, 'Hint')).toBeHidden();
    if (fleets[(ply - 1) % 2] === 'Ana') await clickMove(page, ply);
    else await tapMove(phone, ply, longest, 'Ana');
  }
  const [winner, loser] = fleets[0] === 'Ana' ? [page, phone] : [phone, page];
  await expect(result(winner)).toContainText('You win!');
  await expect(result(loser)).toContainText(`${fleets[0]} wins!`);
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);

  await button(phone, 'Play again').tap();
  await button(page, 'Play again').click();
  await button(page, 'Start').click();
  await expect(button(phone, 'Ready')).toBeVisible();
  await expect(page.getByText('Each player has 30:00')).toBeVisible();
  await expect(button(page, 'My left')).toBeHidden();
  await button(phone, 'Ready').tap();
  for (const each of [page, phone]) await expect(button(each, 'My left')).toBeVisible();
});

test('a clock that runs out ends the game, in the browser’s language', async ({ newPage, broadside }) => {
  const { url } = await broadside('curuk', '--one-screen', 'Bo', '--name', 'Ana', '--clock-seconds', '1');
  for (const [locale, text] of [
    ['fr-FR', /(Ana|Bo) gagne ! (Ana|Bo) n’a plus de temps/],
    ['id-ID', /(Ana|Bo) menang! (Ana|Bo) kehabisan waktu/],
  ]) {
    const page = await newPage({ ...PHONE, locale });
    await page.goto(url);
    await expect(page.locator('.result')).toContainText(text);
    await expect(page.getByRole('timer').filter({ hasText: '0:00' })).toHaveCount(1);
  }
});
