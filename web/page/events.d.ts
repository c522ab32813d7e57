// The JSON form of player.proto, and the web server's own messages. Zeros and empty lists are left out.

export interface Settings {
  players: number;
  battleship?: { side: number; maxRounds: number; turnSeconds?: number };
  curuk?: { clockSeconds: number; cutoff?: boolean };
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
}

export interface Placement {
  ship: string;
  cell: string;
  vertical?: boolean;
  cells?: string[];
}

export interface RoundResolved {
  round: number;
  cell?: string;
  outcome?: 'OUTCOME_HIT' | 'OUTCOME_TOO_LATE' | 'OUTCOME_MISS';
  score?: number;
  points?: number;
  victims?: { fleet: string; ship: string }[];
  sinkings?: { fleet: string; ship: string; bonus?: number }[];
  shots?: { fleet: string; cell: string }[];
  damage?: { ship: string; cell: string; fleet: string; sunk?: boolean }[];
  sunkFleets?: string[];
}

export interface Notice {
  kind: string;
  fleet?: string;
  round?: number;
  forfeit?: string;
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
}

export interface GameOver {
  standings?: Standing[];
  rounds?: number;
  logHash?: string;
  altered?: string;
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
  refused?: { reason: string };
  suggested?: { ships: Placement[] };
  heatMap?: { round: number; cells: number[] };
}

export interface Replay {
  joined: Joined;
  gameOver: GameOver;
  rounds?: { round: number; seats: RoundResolved[] }[];
}

export interface Invitation {
  line: string;
  link: string;
  qr: string[];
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
}

export interface Failure {
  code: string;
  message: string;
}

export type Send = (command: object) => void;
