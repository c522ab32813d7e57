// The types that no .proto file has. Those that one has are in messages.d.ts.

import type { GameOver, Joined, MoveMade, Rolled, Settings, Standing, Table } from './messages.js';

/** What a live game and a replay both have. */
export interface Story {
  joined: Joined;
  rolled?: Rolled;
  moves?: MoveMade[];
  gameOver?: GameOver;
}

export interface Invitation {
  line?: string;
  link: string;
  qr: string[];
  others?: string[];
  loopbackOnly?: boolean;
}

/** Who is looking. */
export interface Page {
  isSeat: boolean;
  /** The name of the other person at this screen. */
  partner?: string;
  /** Nobody plays from another screen, so there is nobody to manage. */
  local?: boolean;
  /** The level of each bot, by its name. */
  botLevels?: Record<string, string>;
}

/** What `GET /site` tells the front page. Only at home has it places and games. */
export interface Site {
  name: string;
  grids: { players: number; usual: number; usualParty: number; quick: number }[];
  opensRooms: boolean;
  places?: Place[];
  recent?: RecentGame[];
}

/** With `settings` it is an unfinished game, and otherwise a room. */
export interface Place {
  code: string;
  name: string;
  /** Milliseconds since the epoch. */
  date: number;
  hosted: boolean;
  settings?: Settings;
  round?: number;
}

export interface RecentGame {
  game: string;
  settings: Settings;
  date: number;
  /** The user's own, if they played. */
  standing?: Standing;
  place?: number;
}

export interface Failure {
  code: string;
  message: string;
  values?: Record<string, string>;
}

/**
 * A command that must not be lost comes with `isDue`, which says whether the game still lacks its effect.
 * It is sent again whenever the link comes back, until it is no longer due or the node refuses it.
 */
export type Send<Game = { table?: Table }> = (command: object, isDue?: (game: Game) => unknown) => void;
