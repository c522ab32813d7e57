// All that a game's view knows of the room that it is shown in.

import type { Replay, Table } from '../messages.js';
import type { LinkState, OpenLink } from './link.js';

export interface Lobby {
  element: HTMLElement;
  draw(table?: Table): void;
}

export interface Venue {
  /** Names the seat in the browser's storage. */
  path: string;
  /** The path of the seat whose game has closed as cancelled, and was made again as this one. */
  replaces?: string;
  openLink: OpenLink;
  /** The view puts its `main` here. */
  parent: HTMLElement;
  /** The view has been taken down: end its timers, and its listeners on the window. */
  signal?: AbortSignal;
  /** Panels that the view shows beside the game, once it has started. */
  beside: HTMLElement[];
  /** The end's actions are offered while the game still waits for its openings. */
  goesOnEarly: boolean;
  /** For a spectator who had a seat in this game: its fleet. */
  ownFleet(): string | undefined;
  drawLink(link: LinkState, table?: Table): void;
  /** Whether this visitor may pause, skip, drop and free. */
  steers(): boolean;
  createLobby(): Lobby;
  /** For a spectator, once the game is over: all that the audit found, if it can be had. */
  fetchReplay(): Promise<Replay | undefined>;
  /** The buttons and links that lead on from a finished game. */
  endActions(): HTMLElement[];
}
