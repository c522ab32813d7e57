// A way to choose what to fire: single-aim.js for one shot a round, volley-aim.js for more.

import type { Input } from './chart.js';
import type { Action } from './weapons.js';

/** What an aim acts on. */
export interface Gun {
  mayFire(): boolean;
  /** Cells with spaces between them, or a weapon. This is final. */
  fire(order: string): void;
  /** Moves the reticle, or takes it away. */
  point(cell: string | undefined): void;
  redraw(): void;
}

export interface Aim {
  input: Input;
  /** The Fire button, and what stands beside it. */
  buttons: HTMLElement[];
  /** A storm's weapons. */
  rack?: HTMLElement;
  /** What is chosen, and can still be taken back. */
  chosen(): Action;
  /** What to do next. */
  hint(): string | undefined;
  draw(): void;
}
