// The game as one seat or watcher knows it, folded from the node's events.

/** @import { FogLifted, GameOver, Joined, Placement, PlayerEvent, RoundResolved, ShotResolved, Table, TableSeat, Weapon, Wreck } from '../messages.js' */
/** @import { Action } from './weapons.js' */
import { SONAR, actionOf } from './weapons.js';

/** @typedef {{seat: number, fleet: string}} Who */
/** @typedef {{fleet: string, ship: string, cells: string[], sunk: boolean, bonus: number}} Victim */
/** @typedef {ReturnType<typeof newGame>} Game */

/** @param {Joined} joined */
const newGame = (joined) => ({
  joined,
  side: joined.side ?? 0,
  table: /** @type {Table | undefined} */ (undefined),
  /** In seat order; empty until the game starts. */
  fleets: /** @type {string[]} */ ([]),
  ships: /** @type {Placement[]} */ ([]),
  /** The round that is being played. */
  round: 1,
  /** What the node has taken for this round. */
  picks: /** @type {Action} */ ({ cells: [] }),
  score: 0,
  /** Our own shots, by cell: a hit for good, or else the latest. */
  outcomes: /** @type {Map<string, {cell: string, outcome: string, round: number}>} */ (new Map()),
  /** The other fleets that have fired at each cell. */
  shots: /** @type {Map<string, Who[]>} */ (new Map()),
  lastRound: /** @type {RoundResolved | undefined} */ (undefined),
  /** The most recently hit comes first. */
  victims: /** @type {Victim[]} */ ([]),
  damage: /** @type {NonNullable<RoundResolved['damage']>} */ ([]),
  /** Every ship that is known to have sunk. A storm also tells where, and by whom. */
  wrecks: /** @type {Wreck[]} */ ([]),
  /** How many of those were known before the last round. */
  oldWrecks: 0,
  /** The cells of our shots and our sonar that a fleet in fog has yet to answer. */
  unanswered: /** @type {{fleet: string, cells: string[]}[]} */ ([]),
  /** In a storm: our weapons that have landed. */
  used: /** @type {(Weapon | undefined)[]} */ ([]),
  /** What our sonar found on each of its cells. A contact is stale once somebody has fired at it. */
  soundings: /** @type {Map<string, 'clear' | 'contact' | 'stale'>} */ (new Map()),
  publicScores: /** @type {NonNullable<RoundResolved['publicScores']>} */ ([]),
  /** Who has just taken the lead in those, alone. */
  newLeader: /** @type {Who | undefined} */ (undefined),
  leader: 0,
  out: false,
  /** Out, and still firing. */
  ghost: false,
  /** The events that a logbook may tell. */
  history: /** @type {PlayerEvent[]} */ ([]),
  /** Goes up when ships, shots or damage change, or who is out. Most events leave all that alone. */
  revision: 0,
  over: /** @type {GameOver | undefined} */ (undefined),
  rematchBy: /** @type {string | undefined} */ (undefined),
});

/** @type {(game: Game, fleet: string) => number} */
export const seatOf = (game, fleet) => game.fleets.indexOf(fleet) + 1;

/** @type {(game: Game, fleet: string) => Who} */
export const who = (game, fleet) => ({ fleet, seat: seatOf(game, fleet) });

/** @type {(game: Game, fleet: string | undefined) => TableSeat | undefined} */
export const tableSeat = (game, fleet) => game.table?.seats?.find((seat) => seat.fleet === fleet);

/** @type {(game: Game, ship: string) => number} */
export const lengthOf = (game, ship) => game.joined.ships?.find((each) => each.ship === ship)?.length ?? 0;

/** @type {(game: Game, ship: string) => boolean} */
export const hasLost = (game, ship) => game.damage.some((each) => each.ship === ship && each.sunk);

/** @type {(game: Game, fleet: string, ship: string) => boolean} */
export const isWreck = (game, fleet, ship) =>
  game.wrecks.some((each) => each.fleet === fleet && each.ship === ship);

/** @type {(seat: {out?: boolean, ghost?: boolean} | undefined) => boolean} */
export const stillFires = (seat) => Boolean(seat && (!seat.out || seat.ghost));

/** The wave of a storm that a round belongs to. Past the end, it is the last.
 * @type {(joined: Partial<Joined>, round: number) => (import('../messages.js').Wave & {number: number}) | undefined}
 */
export const waveOf = ({ waves = [] }, round) =>
  waves
    .map((wave, index) => ({ ...wave, number: index + 1 }))
    .filter(({ firstRound = 1 }) => firstRound <= round)
    .at(-1);

/** @param {Game} game */
export const shotsAllowed = ({ joined, round }) => waveOf(joined, round)?.shots ?? joined.shots ?? 1;

/** Every fleet by its public score, the highest first. A tie shares its rank.
 * @param {Game} game
 */
export function ranking({ fleets, publicScores }) {
  const scores = fleets.map((fleet) => publicScores.find((each) => each.fleet === fleet)?.points ?? 0);
  return scores
    .map((points, index) => {
      const rank = 1 + scores.filter((other) => other > points).length;
      return { seat: index + 1, fleet: fleets[index], points, rank };
    })
    .sort((one, other) => one.rank - other.rank);
}

/** What a fleet has won from ships that have not sunk. Only a storm tells it apart.
 * @type {(own: {fleet?: string, score?: number}, publicScores: Game['publicScores']) => number}
 */
export function secretPoints({ fleet, score = 0 }, publicScores) {
  const known = publicScores.find((each) => each.fleet === fleet);
  return known ? score - (known.points ?? 0) : 0;
}

/** A player's own shots of a round, each with its part of the points that are not bonuses.
 * @type {(round: RoundResolved) => (ShotResolved & {points: number})[]}
 */
export function scoredShots(round) {
  const { points = 0, sinkings = [], volley: shots = [] } = round;
  const forHits = sinkings.reduce((rest, { bonus = 0 }) => rest - bonus, points);
  const forEach = forHits / (shots.flatMap(({ victims = [] }) => victims).length || 1);
  return shots.map((shot) => ({ ...shot, points: Math.round(forEach * (shot.victims?.length ?? 0)) }));
}

/** Sunk, or water because its fleet is out.
 * @type {(game: Game, victim: Victim) => boolean}
 */
export const isGone = (game, { fleet, ship, sunk }) =>
  sunk || isWreck(game, fleet, ship) || Boolean(tableSeat(game, fleet)?.out);

/** @type {(game: Game, fleet: string, ship: string) => Victim} */
function latestVictim(game, fleet, ship) {
  const known = game.victims.find((each) => each.fleet === fleet && each.ship === ship);
  const victim = known ?? { fleet, ship, cells: [], sunk: false, bonus: 0 };
  game.victims = [victim, ...game.victims.filter((each) => each !== victim)];
  return victim;
}

/** What the fleets reported of a round. It only ever adds to what is known.
 * @type {(game: Game, round: RoundResolved) => void}
 */
function learn(game, round) {
  const { volley = [], sinkings = [], contacts = [], sunkShips = [], wrecks = sunkShips } = round;
  for (const cell of contacts) game.soundings.set(cell, 'contact');
  game.wrecks.push(...wrecks);
  game.publicScores = round.publicScores ?? game.publicScores;
  for (const { cell, outcome, victims = [] } of volley) {
    const known = game.outcomes.get(cell) ?? { round: 0, outcome: '' };
    const isNews = known.round < round.round || (known.round === round.round && outcome !== 'OUTCOME_MISS');
    if (outcome === 'OUTCOME_HIT' || (isNews && known.outcome !== 'OUTCOME_HIT'))
      game.outcomes.set(cell, { cell, outcome, round: round.round });
    for (const { fleet, ship } of victims) latestVictim(game, fleet, ship).cells.push(cell);
  }
  for (const { fleet, ship, bonus = 0 } of sinkings) {
    Object.assign(latestVictim(game, fleet, ship), { sunk: true, bonus });
  }
}

/** @param {Game} game */
function noteLeader(game) {
  const [first, second] = ranking(game);
  const leader = second?.rank > 1 ? first : undefined;
  game.newLeader = leader?.seat === game.leader ? undefined : leader;
  game.leader = leader?.seat ?? game.leader;
}

/** @type {(game: Game, round: RoundResolved) => void} */
function spoilContacts({ soundings }, { shots = [] }) {
  for (const { cell } of shots) if (soundings.get(cell) === 'contact') soundings.set(cell, 'stale');
}

/** The fleets in fog that a fleet's shots can strike.
 * @type {(round: RoundResolved, own?: string) => string[]}
 */
export const othersInFog = ({ inFog = [] }, own) => inFog.filter((fleet) => fleet !== own);

/** @type {(game: Game, round: RoundResolved) => void} */
function land(game, round) {
  const { shots = [], damage = [], weapons = [], volley = [] } = round;
  Object.assign(game, { lastRound: round, round: round.round + 1, score: round.score ?? 0 });
  game.picks = { cells: [] };
  game.oldWrecks = game.wrecks.length;
  const asked = volley.map(({ cell }) => cell);
  for (const { weapon, cells = [] } of weapons.filter(({ fleet }) => fleet === game.joined.fleet)) {
    game.used.push(weapon);
    if (weapon !== SONAR) continue;
    for (const cell of cells) game.soundings.set(cell, 'clear');
    asked.push(...cells);
  }
  for (const fleet of othersInFog(round, game.joined.fleet)) game.unanswered.push({ fleet, cells: asked });
  learn(game, round);
  noteLeader(game);
  spoilContacts(game, round);
  for (const { cell, fleet } of shots) {
    const before = game.shots.get(cell) ?? [];
    if (fleet !== game.joined.fleet && !before.some((each) => each.fleet === fleet)) {
      game.shots.set(cell, [...before, who(game, fleet)]);
    }
  }
  game.damage.push(...damage);
}

/** @type {(game: Game, lifted: FogLifted) => void} */
function lift(game, { score = 0, rounds = [] }) {
  game.score = score;
  for (const late of rounds) {
    learn(game, late);
    for (const { roundResolved: since } of game.history)
      if (late.contacts && since && since.round >= late.round) spoilContacts(game, since);
  }
  noteLeader(game);
}

/** @param {Table | undefined} table */
const fleetsOut = (table) => table?.seats?.filter(({ out }) => out).length;

/** @type {(game: Game, event: PlayerEvent) => Game} */
export function fold(game, event) {
  const putsOut = event.table && fleetsOut(event.table) !== fleetsOut(game.table);
  // A fleet that forfeits in fog is water.
  const answered = event.fogLifted ?? (event.notice?.forfeit && event.notice);
  if (event.placed || event.started || event.roundResolved || answered || putsOut) game.revision++;
  if (answered) game.unanswered = game.unanswered.filter(({ fleet }) => fleet !== answered.fleet);
  if (event.table) game.table = event.table;
  if (event.placed) game.ships = event.placed.ships;
  if (event.started) game.fleets = event.started.fleets;
  if (event.roundOpened) game.round = event.roundOpened.round;
  if (event.fired) game.picks = actionOf(game.joined, event.fired.cell);
  if (event.roundResolved) land(game, event.roundResolved);
  if (event.fogLifted) lift(game, event.fogLifted);
  if (event.eliminated) {
    Object.assign(game, { out: true, ghost: Boolean(game.joined.party) && !event.eliminated.forfeit });
  }
  if (event.gameOver) Object.assign(game, { over: event.gameOver, picks: { cells: [] } });
  if (event.rematchOffered) game.rematchBy = event.rematchOffered.fleet;
  if (event.started || event.roundResolved || event.fogLifted || event.notice || event.eliminated)
    game.history.push(event);
  return game;
}

/**
 * Works a result out once for each revision of a game.
 * @template Result
 * @param {(game: Game) => Result} work
 * @returns {(game: Game) => Result}
 */
export function perRevision(work) {
  /** @type {{game: Game, revision: number, result: Result} | undefined} */
  let last;
  return (game) => {
    const { revision } = game;
    if (last?.game !== game || last.revision !== revision) last = { game, revision, result: work(game) };
    return last.result;
  };
}

/** @param {PlayerEvent[]} events from `joined` on */
export const gameFrom = (events) => events.reduce(fold, newGame(/** @type {Joined} */ (events[0].joined)));
