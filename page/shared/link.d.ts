// All that a page knows of where a seat's node runs. socket.js is the link to a node on the server.

import type { PlayerEvent } from '../messages.js';
import type { Failure, Page } from '../types.js';

export interface Remedy {
  label: string;
  act(): void;
}

export interface LinkState {
  up: boolean;
  /** Why no redial will bring the link up. */
  stopped?: Failure;
  /** What the player can do about that. */
  remedies?: Remedy[];
}

export interface LinkListener {
  /** The game so far, from `joined` on, each time the link comes up: start afresh. */
  onStory(page: Page, events: PlayerEvent[]): void;
  onEvent(event: PlayerEvent): void;
  onState(state: LinkState): void;
  /** The seat has moved on to another game. */
  onGoTo(path: string): void;
}

/** Opens the link to a seat, and gives what sends a command. That may be lost: follow.js sends it again. */
export type OpenLink = (path: string, listener: LinkListener) => (command: object) => void;
