// A visitor's moves in a room, for the tests to share.

import { changedRoom } from '../../page/room/room-change.js';
import { button, confirmRandom, headline, region, resign } from './battleship.js';
import { expect } from './fixtures.js';

/** The answer to who keeps a member's fleet. Without it, their own device does. */
export const KEPT = /^The site/;

export async function chooseKeeper(page, keeper) {
  await page.locator('.keeper summary').click();
  await page.getByRole('radio', { name: keeper }).check();
}

/** On the front page or in a room, which both start on storm. */
export async function chooseRules(page, rules) {
  const radio = page.getByRole('radio', { name: new RegExp(`^${rules}`) });
  await radio.click();
  await expect(page.getByRole('combobox', { name: 'Shots a round' })).toHaveCount(rules === 'Storm' ? 0 : 1);
}

export const situation = (page) => page.locator('.hall-head h2');
/** By the whole name, since the one that the page suggests is random, and may begin like another. */
export const member = (page, name) =>
  region(page, 'In the room')
    .getByRole('listitem')
    .filter({ has: page.getByText(name, { exact: true }) });
export const choose = (page, label, value) =>
  page.getByRole('combobox', { name: label }).selectOption({ value });

/** Opens a room for short party games, and gives its link. */
export async function openRoom(page, site, name, keeper) {
  await page.goto(site.url);
  if (keeper) await chooseKeeper(page, keeper);
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Open a room').click();
  await chooseRules(page, 'Party');
  await choose(page, 'Grid', '5');
  await choose(page, 'Time for a round', '0');
  return page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
}

export async function knock(page, link, name, keeper) {
  await page.goto(link);
  if (keeper) await chooseKeeper(page, keeper);
  await page.getByRole('textbox', { name: 'Your name' }).fill(name);
  await page.keyboard.press('Enter');
}

export async function enter(page, link, name, keeper) {
  await knock(page, link, name, keeper);
  await expect(member(page, name).locator('.state')).toHaveText('ready');
  return page;
}

/** The owner starts, and all confirm a fleet. */
export async function startGame(owner, ...others) {
  await expect(region(owner, 'In the room').locator('.state.ready')).toHaveCount(others.length + 1);
  await button(owner, 'Start').click();
  for (const page of [owner, ...others]) await confirmRandom(page);
  await expect(headline(owner)).toHaveText('Round 1: your shot');
}

/** The shortest game: all but the winner resign. */
export async function concedeTo(winner, ...losers) {
  for (const page of losers) await resign(page);
  await expect(headline(winner)).toHaveText('Victory!');
}

/** Presses a button that asks first. */
export async function pressAndConfirm(page, name) {
  await button(page, name).click();
  await button(page.getByRole('dialog').filter({ has: button(page, 'Cancel') }), name).click();
}

export async function say(page, text) {
  await page.getByRole('textbox', { name: 'Say something' }).fill(text);
  await page.keyboard.press('Enter');
}

/** Opens what waits behind the header's button of that name, and presses one of its choices. */
export async function answerPrompt(page, name, choice) {
  await button(page.getByRole('banner'), name).click();
  await button(page.getByRole('dialog'), choice).click();
}

export async function ownLink(page) {
  await button(page, 'Your own link').click();
  const link = await page.getByRole('textbox', { name: 'Your own link' }).inputValue();
  await button(page, 'Close').click();
  return link;
}

/** From its next dial on, the page hears what `change` makes of each event of its room, or nothing for `undefined`. Rooms come whole. */
export const rewriteEvents = (page, change) =>
  page.routeWebSocket('**/rooms', (socket) => {
    const server = socket.connectToServer();
    let hello, room;
    socket.onMessage((message) => {
      hello ??= JSON.parse(message).hello;
      server.send(message);
    });
    server.onMessage((message) => {
      const event = JSON.parse(message);
      room = event.roomChange ? changedRoom(room, event.roomChange) : (event.room ?? room);
      const changed = change(event.room || event.roomChange ? { room: structuredClone(room) } : event, hello);
      if (changed) socket.send(JSON.stringify(changed));
    });
  });
