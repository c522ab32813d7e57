// All that a page knows of where a seat's node runs.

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
}

/** Opens the link to the page's seat or its partner's, and gives what sends a command. That may be lost: follow.js sends it again. */
export type OpenLink = (listener: LinkListener, partner?: string) => (command: object) => void;
