// A way to choose what to fire: single-aim.js for one shot a round, volley-aim.js for more.

import type { Input } from './chart.js';

/** What an aim acts on. */
export interface Gun {
  mayFire(): boolean;
  /** This is final. */
  fire(cells: string[]): void;
  /** Moves the reticle, or takes it away. */
  point(cell: string | undefined): void;
  redraw(): void;
}

export interface Aim {
  input: Input;
  /** The Fire button, and what stands beside it. */
  buttons: HTMLElement[];
  /** The cells that are chosen, and can still be taken back. */
  chosen(): string[];
  /** What to do next. */
  hint(): string | undefined;
  draw(): void;
}
