// The JSON form of player.proto, and the web server's own messages. Zeros and empty lists are left out.

export interface Settings {
  players: number;
  /** Classic Battleship. */
  battleship?: { side: number; maxRounds: number; turnSeconds?: number };
  /** Battleship with several shots, party rules or both. */
  volleys?: { side: number; maxRounds: number; turnSeconds?: number; shots: number; party?: boolean };
  curuk?: { clockSeconds: number; cutoff?: boolean };
}

export interface LengthEstimate {
  side: number;
  shots: number;
  rounds: number;
  minutes: number;
}

export interface ShipClass {
  ship: string;
  length: number;
}

export interface Joined {
  game: string;
  side?: number;
  fleet?: string;
  seat?: number;
  creator?: boolean;
  settings: Settings;
  ships?: ShipClass[];
  /** Only when it is more than one. */
  shots?: number;
  party?: boolean;
  turnSeconds?: number;
}

export interface TableSeat {
  seat: number;
  fleet: string;
  bot?: boolean;
  ready?: boolean;
  offline?: boolean;
  awaited?: boolean;
  out?: boolean;
  forfeit?: string;
  clockMs?: number;
  activity?: string;
  away?: boolean;
  passes?: number;
  ghost?: boolean;
}

export interface Table {
  phase: 'PHASE_LOBBY' | 'PHASE_PLAYING' | 'PHASE_OPENING' | 'PHASE_CLOSED';
  round?: number;
  seats?: TableSeat[];
  reconnecting?: boolean;
  paused?: boolean;
  turnMsLeft?: number;
  graceMsLeft?: number;
  stopped?: boolean;
  mayAct?: boolean;
  /** The fleet that has the creator's powers. */
  steering?: string;
  cannotSave?: boolean;
}

export interface Placement {
  ship: string;
  cell: string;
  vertical?: boolean;
  cells?: string[];
}

export type Outcome = 'OUTCOME_HIT' | 'OUTCOME_TOO_LATE' | 'OUTCOME_MISS';

export interface ShotResolved {
  cell: string;
  outcome: Outcome;
  victims?: { fleet: string; ship: string }[];
}

export interface RoundResolved {
  round: number;
  cell?: string;
  outcome?: Outcome;
  score?: number;
  points?: number;
  victims?: { fleet: string; ship: string }[];
  sinkings?: { fleet: string; ship: string; bonus?: number }[];
  shots?: { fleet: string; cell: string }[];
  damage?: { ship: string; cell: string; fleet: string; sunk?: boolean }[];
  sunkFleets?: string[];
  volley?: ShotResolved[];
  sunkShips?: { fleet: string; ship: string }[];
}

export interface Notice {
  kind: string;
  fleet?: string;
  round?: number;
  forfeit?: string;
  passes?: number;
  passesLeft?: number;
}

export interface Lie {
  kind: string;
  round?: number;
  cell?: string;
  told?: string;
  said?: string;
  truth?: string;
}

export interface Standing {
  fleet: string;
  seat: number;
  score?: number;
  survivor?: boolean;
  topScorer?: boolean;
  verdict: string;
  lie?: Lie;
  reason?: string;
  incomplete?: boolean;
  ships?: Placement[];
  bot?: boolean;
  outInRound?: number;
  forfeit?: string;
  winner?: boolean;
  victory?: boolean;
}

// Curuk.

export type Hand = 'HAND_LEFT' | 'HAND_RIGHT';
export type Target = 'TARGET_THEIR_LEFT' | 'TARGET_THEIR_RIGHT' | 'TARGET_MY_OTHER';
export type Kind = 'MOVE_KIND_ATTACK' | 'MOVE_KIND_REVIVE' | 'MOVE_KIND_MERGE';
export type Value = 'VALUE_WIN' | 'VALUE_DRAW' | 'VALUE_LOSS';

export interface Move {
  hand: Hand;
  target: Target;
  give?: number;
}
export interface Player {
  fleet: string;
  left?: number;
  right?: number;
  lives?: number;
  clockMs?: number;
}
export interface Position {
  players: Player[];
  toMove?: string;
}
export interface Rolled {
  roll: { throws: { seatOne?: number; seatTwo?: number }[] };
  position: Position;
}
export interface Choice {
  move: Move;
  illegal?: string;
  kind?: Kind;
  after?: Position;
}
export interface Turn {
  ply: number;
  position: Position;
  choices: Choice[];
  hintAllowed?: boolean;
  value?: Value;
}
export interface MoveMade {
  ply: number;
  fleet: string;
  move: Move;
  kind: Kind;
  position: Position;
}
export interface Hint {
  move: Move;
  value: Value;
  plies?: number;
}
export interface Mistake {
  ply: number;
  fleet: string;
  before: Value;
  after: Value;
  better: Move;
}

/** What a live game and a replay both have. */
export interface Story {
  joined: Joined;
  rolled?: Rolled;
  moves?: MoveMade[];
  gameOver?: GameOver;
}

// Both games.

export interface GameOver {
  standings?: Standing[];
  rounds?: number;
  logHash?: string;
  altered?: string;
  curuk?: { ending?: string; mistakes?: Mistake[]; losingPly?: number };
}

export interface Refused {
  reason: string;
  code?: string;
  values?: Record<string, string>;
}

export interface PlayerEvent {
  joined?: Joined;
  table?: Table;
  placed?: { ships: Placement[] };
  started?: { fleets: string[] };
  roundOpened?: { round: number };
  fired?: { round: number; cell: string };
  roundResolved?: RoundResolved;
  eliminated?: { round?: number; forfeit?: string };
  notice?: Notice;
  gameOver?: GameOver;
  rematchOffered?: { game: string; fleet: string };
  refused?: Refused;
  suggested?: { ships: Placement[] };
  heatMap?: { round: number; cells: number[] };
  rolled?: Rolled;
  turnOpened?: Turn;
  moveMade?: MoveMade;
  hint?: Hint;
}

export interface Replay {
  joined: Joined;
  gameOver: GameOver;
  rounds?: { round: number; seats: RoundResolved[] }[];
  printed?: ProgramOutput[];
  feats?: Feats[];
}

export interface Feats {
  fleet: string;
  shots?: number;
  hits?: number;
  longestStreak?: number;
  finishingBlows?: number;
  ghostPoints?: number;
}

export interface ProgramOutput {
  round?: number;
  fleet: string;
  lines: string[];
}

export interface Invitation {
  line?: string;
  link: string;
  qr: string[];
  others?: string[];
  loopbackOnly?: boolean;
}

/** Who is looking, and where they may go. */
export interface Page {
  role: 'player' | 'host' | 'guest' | 'screen';
  home?: string;
  invitation?: Invitation;
  screen?: string;
  replay?: string;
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
  /** A finer code, where there is one. */
  refusal?: string;
  message: string;
  values?: Record<string, string>;
}

/**
 * A command that must not be lost comes with `isDue`, which says whether the game still lacks its effect.
 * It is sent again whenever the link comes back, until it is no longer due or the node refuses it.
 */
export type Send<Game = { table?: Table }> = (command: object, isDue?: (game: Game) => unknown) => void;
