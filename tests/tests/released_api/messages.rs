//! `broadside_proto::v1`. A message that callers build has no `..`, since they name all its fields.

use broadside_proto::{SettingsError, v1::*};
use bytes::Bytes;

variants! { settings::Kind => Battleship(BattleshipSettings), Curuk(CurukSettings), .. }
traits! { settings::Kind => Copy + Eq + std::hash::Hash }
variants! {
    entry::Kind => Created(Created), Seated(Seated), Left(Left), Committed(Committed), Started(Started),
    Salvo(Salvo), Reports(Reports), Skipped(Skipped), Forfeited(Forfeited), Paused(Paused),
    Deposited(Deposited), Ended(Ended), Opened(Opening), Revealed(Revealed), Closed(Closed), Seeded(Seeded),
    Rolled(Roll), Moved(Moved), ..
}
variants! { watch_response::Update => Entry(Entry), Stored(Bytes), Status(Status), .. }
variants! {
    play_request::Command => Hello(Box<Hello>), Commit(Committed), Fire(Fire), Report(Report),
    Open(Opening), Reveal(Revealed), Resign(Resign), OfferRematch(Rematch), Pause(Paused), Skip(Skip),
    Drop(Remove), Free(Remove), Seed(Seeded), Move(Moved), CallEnd(Ended), ..
}
traits! { play_request::Command => Eq + std::hash::Hash }
fields! { player_event::Started => fleets: Vec<String>, .. }
traits! { player_event::Started => Eq + std::hash::Hash }
variants! {
    player_event::Event => Joined(Joined), Table(Table), Placed(Fleet), Started(player_event::Started),
    RoundOpened(RoundOpened), Fired(Fired), RoundResolved(RoundResolved), Eliminated(Eliminated),
    Notice(Notice), GameOver(GameOver), RematchOffered(RematchOffered), Refused(Refused), Suggested(Fleet),
    HeatMap(HeatMap), Hint(Hint), Rolled(Rolled), TurnOpened(TurnOpened), MoveMade(MoveMade), ..
}
variants! {
    player_command::Command => Fire(String), Place(Fleet), Suggest(bool), Resign(bool), HeatMap(bool),
    Pause(bool), Skip(String), Drop(String), Free(String), Move(CurukMove), Hint(bool), FireIn(Fired), ..
}
fields! { Settings => players: u32, grace_seconds: u32, kind: Option<settings::Kind> }
traits! { Settings => Copy + Eq + std::hash::Hash }
const _: fn(&Settings) -> Result<(), SettingsError> = Settings::check;
const _: fn(&Settings) -> Option<BattleshipSettings> = Settings::battleship;
const _: fn(&Settings) -> Option<CurukSettings> = Settings::curuk;
fields! { BattleshipSettings => side: u32, max_rounds: u32, turn_seconds: u32 }
traits! { BattleshipSettings => Copy + Eq + std::hash::Hash }
fields! { CurukSettings => clock_seconds: u32, cutoff: bool }
traits! { CurukSettings => Copy + Eq + std::hash::Hash }
fields! { CurukMove => hand: i32, target: i32, give: u32 }
traits! { CurukMove => Copy + Eq + std::hash::Hash }
fields! { Roll => throws: Vec<Throw>, .. }
const _: fn(&Roll) -> u32 = Roll::first_seat;
fields! { Throw => seat_one: u32, seat_two: u32, .. }
traits! { Throw => Copy + Eq + std::hash::Hash }
variants! { Phase => Unspecified, Lobby, Playing, Opening, Closed, .. }
variants! { Forfeit => Unspecified, Resigned, Passed, Away, Dropped, Clock, .. }
variants! { Hand => Unspecified, Left, Right, .. }
variants! { Target => Unspecified, TheirLeft, TheirRight, MyOther, .. }
fields! { Entry => seat: u32, fleet: String, kind: Option<entry::Kind>, .. }
traits! { Entry => From<entry::Kind> }
const _: fn(u32, entry::Kind) -> Entry = Entry::about;
fields! { Created => game: String, settings: Option<Settings>, protocol: u32, .. }
traits! { Created => Eq + std::hash::Hash }
fields! {
    Seated => name: String, signing_key: Vec<u8>, sending_key: Vec<u8>, receiving_key: Vec<u8>, bot: bool
}
traits! { Seated => Eq + std::hash::Hash }
fields! { Left => freed: bool, .. }
traits! { Left => Copy + Eq + std::hash::Hash }
fields! { Committed => commitment: Vec<u8> }
traits! { Committed => Eq + std::hash::Hash }
traits! { Started => Copy + Eq + std::hash::Hash }
fields! { Salvo => round: u32, shots: Vec<Shot>, .. }
fields! { Shot => seat: u32, cell: String, fleet: String, .. }
traits! { Shot => Eq + std::hash::Hash }
fields! { Reports => round: u32, seats: Vec<SeatReports>, .. }
fields! { SeatReports => seat: u32, afloat: bool, sealed: Bytes, fleet: String, .. }
traits! { SeatReports => Eq + std::hash::Hash }
fields! { Skipped => round: u32, .. }
traits! { Skipped => Copy + Eq + std::hash::Hash }
fields! { Forfeited => reason: i32, .. }
traits! { Forfeited => Copy + Eq + std::hash::Hash }
fields! { Paused => paused: bool }
traits! { Paused => Copy + Eq + std::hash::Hash }
traits! { Deposited => Copy + Eq + std::hash::Hash }
fields! { Ended =>  }
traits! { Ended => Copy + Eq + std::hash::Hash }
fields! {
    Opening => ships: String, salt: Vec<u8>, sending_secret: Vec<u8>, seq: u32, hash: Vec<u8>,
    signature: Vec<u8>
}
traits! { Opening => Eq + std::hash::Hash }
fields! { Revealed => receiving_secret: Vec<u8> }
traits! { Revealed => Eq + std::hash::Hash }
fields! { Closed => cancelled: bool, .. }
traits! { Closed => Copy + Eq + std::hash::Hash }
fields! { Seeded => seed: Vec<u8> }
traits! { Seeded => Eq + std::hash::Hash }
fields! { Moved => ply: u32, r#move: Option<CurukMove>, signature: Vec<u8>, clock_ms: u32 }
traits! { Moved => Eq + std::hash::Hash }
fields! { ListGamesRequest =>  }
traits! { ListGamesRequest => Copy + Eq + std::hash::Hash }
fields! { ListGamesResponse => games: Vec<Game>, .. }
fields! { GetGameRequest => game: String }
traits! { GetGameRequest => Eq + std::hash::Hash }
fields! {
    Game => game: String, settings: Option<Settings>, phase: i32, seats: Vec<GameSeat>,
    status: Option<Status>, ..
}
fields! { GameSeat => seat: u32, fleet: String, bot: bool, ready: bool, out: bool, forfeit: i32, .. }
traits! { GameSeat => Eq + std::hash::Hash }
fields! {
    Status => seq: u32, round: u32, waiting_for: Vec<String>, offline: Vec<String>,
    turn_ms_left: Option<u32>, grace_ms_left: Option<u32>, clocks_ms: Vec<u32>, stopped: bool,
    rematch: Option<Rematch>, ..
}
traits! { Status => Eq + std::hash::Hash }
fields! { Rematch => game: String, fleet: String }
traits! { Rematch => Eq + std::hash::Hash }
fields! { WatchRequest => game: String, after: u32, stored: bool }
traits! { WatchRequest => Eq + std::hash::Hash }
fields! { WatchResponse => seq: u32, update: Option<watch_response::Update>, .. }
fields! { PlayRequest => command: Option<play_request::Command> }
traits! { PlayRequest => Eq + std::hash::Hash + From<play_request::Command> }
fields! {
    Hello => game: String, token: Vec<u8>, after: u32, join: Option<Seated>, create: Option<Settings>,
    or_join: bool
}
traits! { Hello => Eq + std::hash::Hash }
fields! { Fire => round: u32, cell: String }
traits! { Fire => Eq + std::hash::Hash }
fields! { Report => round: u32, afloat: bool, sealed: Bytes }
traits! { Report => Eq + std::hash::Hash }
fields! { Resign =>  }
traits! { Resign => Copy + Eq + std::hash::Hash }
fields! { Skip => round: u32, seat: u32 }
traits! { Skip => Copy + Eq + std::hash::Hash }
fields! { Remove => seat: u32, fleet: String }
traits! { Remove => Eq + std::hash::Hash }
fields! {
    PlayResponse => welcome: Option<Welcome>, entries: Vec<Bytes>, status: Option<Status>, refusal: String,
    ..
}
traits! { PlayResponse => Eq + std::hash::Hash }
fields! { Welcome => seat: u32, seq: u32, .. }
traits! { Welcome => Copy + Eq + std::hash::Hash }
fields! { PlayerEvent => event: Option<player_event::Event>, .. }
traits! { PlayerEvent => From<player_event::Event> }
fields! { PlayerCommand => command: Option<player_command::Command> }
fields! {
    Joined => game: String, side: u32, fleet: String, seat: u32, creator: bool, settings: Option<Settings>,
    ships: Vec<ShipClass>, ..
}
fields! { ShipClass => ship: i32, length: u32, .. }
traits! { ShipClass => Copy + Eq + std::hash::Hash }
fields! {
    Table => phase: i32, round: u32, seats: Vec<TableSeat>, reconnecting: bool, paused: bool,
    turn_ms_left: Option<u32>, grace_ms_left: Option<u32>, stopped: bool, ..
}
fields! {
    TableSeat => seat: u32, fleet: String, bot: bool, ready: bool, offline: bool, awaited: bool, out: bool,
    forfeit: i32, clock_ms: u32, ..
}
traits! { TableSeat => Eq + std::hash::Hash }
fields! { Fleet => ships: Vec<Placement> }
fields! { Placement => ship: i32, cell: String, vertical: bool, cells: Vec<String> }
traits! { Placement => Eq + std::hash::Hash }
fields! { RoundOpened => round: u32, .. }
traits! { RoundOpened => Copy + Eq + std::hash::Hash }
fields! { Fired => round: u32, cell: String }
traits! { Fired => Eq + std::hash::Hash }
fields! {
    RoundResolved => round: u32, cell: String, outcome: i32, score: u32, victims: Vec<Victim>,
    sinkings: Vec<Sinking>, shots: Vec<PublicShot>, damage: Vec<Damage>, sunk_fleets: Vec<String>,
    points: u32, ..
}
fields! { Victim => fleet: String, ship: i32, .. }
traits! { Victim => Eq + std::hash::Hash }
fields! { Sinking => fleet: String, ship: i32, bonus: u32, .. }
traits! { Sinking => Eq + std::hash::Hash }
fields! { PublicShot => fleet: String, cell: String, .. }
traits! { PublicShot => Eq + std::hash::Hash }
fields! { Damage => ship: i32, cell: String, fleet: String, sunk: bool, .. }
traits! { Damage => Eq + std::hash::Hash }
fields! { Eliminated => round: u32, forfeit: i32, .. }
traits! { Eliminated => Copy + Eq + std::hash::Hash }
fields! { Notice => kind: i32, fleet: String, round: u32, forfeit: i32, .. }
traits! { Notice => Eq + std::hash::Hash }
fields! {
    GameOver => standings: Vec<Standing>, rounds: u32, log_hash: String, altered: String,
    curuk: Option<CurukResult>, ..
}
fields! {
    Standing => fleet: String, score: u32, survivor: bool, top_scorer: bool, verdict: i32, lie: Option<Lie>,
    reason: String, incomplete: bool, ships: Vec<Placement>, seat: u32, bot: bool, out_in_round: u32,
    forfeit: i32, winner: bool, ..
}
fields! { Lie => kind: i32, round: u32, cell: String, told: String, said: String, truth: String, .. }
traits! { Lie => Eq + std::hash::Hash }
fields! { RematchOffered => game: String, fleet: String, .. }
traits! { RematchOffered => Eq + std::hash::Hash }
fields! { Refused => reason: String, .. }
traits! { Refused => Eq + std::hash::Hash }
fields! { HeatMap => round: u32, cells: Vec<f32>, .. }
fields! { Rolled => roll: Option<Roll>, position: Option<CurukPosition>, .. }
fields! { CurukPosition => players: Vec<CurukPlayer>, to_move: String, .. }
fields! { CurukPlayer => fleet: String, left: u32, right: u32, lives: u32, clock_ms: u32, .. }
traits! { CurukPlayer => Eq + std::hash::Hash }
fields! { TurnOpened => ply: u32, position: Option<CurukPosition>, choices: Vec<Choice>, value: i32, .. }
fields! { Choice => r#move: Option<CurukMove>, illegal: i32, kind: i32, after: Option<CurukPosition>, .. }
fields! {
    MoveMade => ply: u32, fleet: String, r#move: Option<CurukMove>, kind: i32,
    position: Option<CurukPosition>, ..
}
fields! { Hint => r#move: Option<CurukMove>, value: i32, plies: u32, .. }
traits! { Hint => Copy + Eq + std::hash::Hash }
fields! { CurukResult => ending: i32, mistakes: Vec<Mistake>, losing_ply: u32, .. }
fields! { Mistake => ply: u32, fleet: String, before: i32, after: i32, better: Option<CurukMove>, .. }
traits! { Mistake => Eq + std::hash::Hash }
fields! {
    Replay => joined: Option<Joined>, game_over: Option<GameOver>, rounds: Vec<ReplayRound>,
    rolled: Option<Rolled>, moves: Vec<MoveMade>, ..
}
fields! { ReplayRound => round: u32, seats: Vec<RoundResolved>, .. }
variants! { Ship => Unspecified, Carrier, Battleship, Cruiser, Submarine, Destroyer, .. }
variants! { Outcome => Unspecified, Hit, TooLate, Miss, .. }
variants! { NoticeKind => Unspecified, Paused, Resumed, Skipped, Forfeited, .. }
variants! { Verdict => Unspecified, Honest, Cheated, Unverified, .. }
variants! {
    LieKind => Unspecified, Outcome, Sinking, Bonus, Afloat, Unreadable, IllegalFleet, OtherFleet, WrongKey,
    IllegalMove, ..
}
variants! { Illegal => Unspecified, HandIsFist, TargetIsFist, NoLives, OnlySwaps, MergeMakesFist, Give, .. }
variants! { MoveKind => Unspecified, Attack, Revive, Merge, .. }
variants! { Value => Unspecified, Win, Draw, Loss, .. }
variants! { Ending => Unspecified, Fists, Forfeit, IllegalMove, FalseCall, .. }
