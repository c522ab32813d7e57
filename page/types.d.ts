// The types that no .proto file has. Those that one has are in messages.d.ts.

import type { GameOver, Joined, MoveMade, Rolled, Table } from './messages.js';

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

/** A game on the start page. */
export interface SavedGame {
  game: string;
  name: string;
  kind: 'battleship' | 'curuk';
  players: number;
  /** Milliseconds since the epoch. */
  date: number;
  round?: number;
  /** It is a room that this computer hosts, and `game` is the room's code. */
  room?: boolean;
}

export interface RecentGame extends SavedGame {
  result: {
    victory?: boolean;
    survivor?: boolean;
    topScorer?: boolean;
    winner?: boolean;
    score?: number;
    place?: number;
  };
  replay: string;
  seat: string;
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
