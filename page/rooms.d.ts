// The JSON form of rooms.proto. Zeros and empty lists are left out.

import type { LengthEstimate, PlayerEvent, Refused, Settings, Standing, Table } from './events.js';

export type MemberKind =
  'MEMBER_KIND_PERSON' | 'MEMBER_KIND_PROGRAM' | 'MEMBER_KIND_SCREEN' | 'MEMBER_KIND_BOT';
export type Reaction =
  | 'REACTION_APPLAUSE'
  | 'REACTION_LAUGH'
  | 'REACTION_WOW'
  | 'REACTION_OUCH'
  | 'REACTION_FIRE'
  | 'REACTION_HURRY';

export interface RoomHello {
  room?: string;
  token?: string;
  name?: string;
  open?: boolean;
  comeBack?: boolean;
  kind?: MemberKind;
  kept?: boolean;
  linkKey?: string;
}

export interface GameOptions {
  game: string;
  rules: string;
  shots: number;
  side: number;
  turnSeconds: number;
  graceSeconds: number;
  clockSeconds: number;
  cutoff: boolean;
  players: number;
}

export interface RoomRequest {
  hello?: RoomHello;
  ping?: boolean;
  follow?: string;
  play?: object;
  ready?: boolean;
  say?: string;
  react?: Reaction;
  keepSeat?: boolean;
  rename?: string;
  lostSeat?: string;
  leave?: boolean;
  ownLink?: boolean;
  set?: Partial<GameOptions>;
  start?: boolean;
  abandon?: boolean;
  addBot?: string;
  remove?: number;
  mute?: number;
  unmute?: number;
  lock?: boolean;
  handOver?: number;
  approve?: number;
  decline?: number;
  pause?: boolean;
  skip?: string;
  drop?: string;
  id?: number;
  game?: string;
}

export interface SeatTicket {
  game: string;
  settings: Settings;
  name: string;
  token?: string;
  kept?: boolean;
  lost?: boolean;
  replaces?: string;
}

export interface You {
  member?: number;
  name?: string;
  owner?: boolean;
  returning?: boolean;
  tickets?: SeatTicket[];
  standIn?: boolean;
  displaced?: boolean;
}

export interface RoomMember {
  id: number;
  name: string;
  kind: MemberKind;
  level?: string;
  online?: boolean;
  ready?: boolean;
  kept?: boolean;
  muted?: boolean;
  playsNext?: boolean;
  games?: number;
  points?: number;
  survivor?: number;
  topScorer?: number;
  wins?: number;
}

export interface RoomSeat {
  fleet: string;
  member: number;
  kept?: boolean;
  awaited?: boolean;
}

export interface RoomGame {
  game: string;
  settings: Settings;
  phase: Table['phase'];
  seats?: RoomSeat[];
  open?: boolean;
}

export interface FinishedGame {
  game: string;
  number: number;
  settings: Settings;
  standings: Standing[];
}

export interface ReturnRequest {
  id: number;
  name: string;
}

export interface Room {
  code: string;
  link?: string;
  owner?: string;
  games?: number;
  members?: RoomMember[];
  locked?: boolean;
  options: GameOptions;
  next: Settings;
  playing?: RoomGame;
  closing?: RoomGame[];
  finished?: FinishedGame[];
  returns?: ReturnRequest[];
  keepsSeats?: boolean;
  lentBy?: string;
  ownerless?: boolean;
  former?: RoomMember[];
  partyEstimate?: LengthEstimate;
  classicEstimate?: LengthEstimate;
}

export interface Said {
  name: string;
  text: string;
  number: number;
}

export interface RoomNotice {
  kind: string;
  name?: string;
  number: number;
  other?: string;
}

export interface Reacted {
  name: string;
  reaction: Reaction;
}

export interface GameStory {
  game: string;
  events?: PlayerEvent[];
}

export interface RoomEvent {
  you?: You;
  room?: Room;
  said?: Said;
  roomNotice?: RoomNotice;
  reacted?: Reacted;
  story?: GameStory;
  gameEvent?: PlayerEvent;
  refused?: Refused;
  turnedAway?: Refused;
  pong?: boolean;
  ownLink?: { key: string };
  answer?: { id: number; refused?: Refused };
}
