// The JSON form of Curuk's part of player.proto. Zeros and empty lists are left out.

import type * as shared from '../events.js';

export type Hand = 'HAND_LEFT' | 'HAND_RIGHT';
export type Target = 'TARGET_THEIR_LEFT' | 'TARGET_THEIR_RIGHT' | 'TARGET_MY_OTHER';
export type Kind = 'MOVE_KIND_ATTACK' | 'MOVE_KIND_REVIVE' | 'MOVE_KIND_MERGE';
export type Value = 'VALUE_WIN' | 'VALUE_DRAW' | 'VALUE_LOSS';

export interface Move { hand: Hand; target: Target; give?: number }
export interface Player { fleet: string; left?: number; right?: number; lives?: number; clockMs?: number }
export interface Position { players: Player[]; toMove?: string }
export interface Rolled { roll: { throws: { seatOne?: number; seatTwo?: number }[] }; position: Position }
export interface Choice { move: Move; illegal?: string; kind?: Kind; after?: Position }
export interface Turn { ply: number; position: Position; choices: Choice[]; value?: Value }
export interface MoveMade { ply: number; fleet: string; move: Move; kind: Kind; position: Position }
export interface Hint { move: Move; value: Value; plies?: number }
export interface Mistake { ply: number; fleet: string; before: Value; after: Value; better: Move }

export interface GameOver extends shared.GameOver {
  curuk?: { ending?: string; mistakes?: Mistake[]; losingPly?: number };
}

export interface PlayerEvent extends shared.PlayerEvent {
  rolled?: Rolled; turnOpened?: Turn; moveMade?: MoveMade; hint?: Hint; gameOver?: GameOver;
}

/** What a live game and a replay both have. */
export interface Story { joined: shared.Joined; rolled?: Rolled; moves?: MoveMade[]; gameOver?: GameOver }
