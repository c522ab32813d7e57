//! `broadside_node`.

use std::{
    error::Error,
    fmt::{Debug, Display},
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use broadside_bots::Level;
use broadside_node::*;
use broadside_proto::{FleetName, GameCode, v1};
use broadside_rules::battleship::Grid;

variants! {
    autopilot::Fault => NotStarted(String), Crashed(String), TooSlow(Duration),
    Flooded { stream: &'static str, kibibytes: usize }, Illegal(String), ..
}
traits! { autopilot::Fault => Send + Sync + Clone + Eq + Error }

traits! { autopilot::CommandLine => Send + Sync + Clone + Debug + Eq + FromStr }

variants! { autopilot::Pilot => Bot(Level), Program(autopilot::CommandLine) }
traits! { autopilot::Pilot => Send + Sync + Clone + Debug + Eq + From<Level> + FromStr + Display }

variants! { autopilot::PilotError => Unknown, NoCommand, OpenQuote, .. }
traits! { autopilot::PilotError => Send + Sync + Copy + Eq + Error }

async fn autopilot_play(node: Node, pilot: impl Into<autopilot::Pilot>) -> Result<(), autopilot::Fault> {
    autopilot::play(node, pilot).await
}
async fn call_find_game(
    coordinator: &Address,
    name: &FleetName,
    data: Option<&Path>,
    wanted: impl Fn(v1::Settings) -> bool,
) -> Result<GameCode, NodeError> {
    find_game(coordinator, name, data, wanted).await
}
const _: usize = COMMAND_BYTES;
const _: fn(&str) -> Result<v1::player_command::Command, Refusal> = parse_command;
const _: u32 = DEFAULT_CLOCK_SECONDS;
const _: u32 = DEFAULT_GRACE_SECONDS;

variants! { FleetChoice => Ask, Random, File(Vec<u8>), .. }
traits! { FleetChoice => Send + Sync + Clone + Eq + Debug }

fields! {
    NodeConfig => coordinator: Address, name: FleetName, seating: Seating, fleet: FleetChoice, bot: bool,
    data: Option<PathBuf>, transcript: Option<PathBuf>, ..
}
traits! { NodeConfig => Send + Sync + Clone + Debug }
const _: fn(Address, FleetName, Seating) -> NodeConfig = NodeConfig::new;

variants! {
    Seating => Create(v1::Settings), CreateOrJoin(GameCode, v1::Settings), Join(GameCode), Resume(GameCode),
    ..
}
traits! { Seating => Send + Sync + Copy + Debug + Eq }

const _: fn(u32, Grid, u32) -> v1::Settings = battleship_settings;
const _: fn(u32, bool) -> v1::Settings = curuk_settings;

variants! {
    ErrorKind => Invalid, Unreachable, WrongFingerprint, NoSuchGame, NoGameWaiting, SeveralGames, NameTaken,
    GameFull, Removed, Cancelled, Tampered, TakenOver, Limit, Storage, Other, ..
}
traits! { ErrorKind => Send + Sync + Copy + Debug + Eq }

traits! { NodeError => Send + Sync + Clone + Eq + Error + From<tonic::Status> }
fn node_error_new(kind: ErrorKind, message: impl Display) -> NodeError {
    NodeError::new(kind, message)
}
const _: fn(&NodeError) -> ErrorKind = NodeError::kind;
fn node_error_storage<E: Display>(action: &str, path: &Path) -> impl Fn(E) -> NodeError {
    NodeError::storage(action, path)
}

traits! { Events => Send + Sync + Debug }
async fn events_next(this: &mut Events) -> Option<v1::PlayerEvent> {
    Events::next(this).await
}
const _: fn(&mut Events) -> Option<v1::PlayerEvent> = Events::try_next;

traits! { Node => Send + Sync + Clone + Debug }
async fn node_start(config: NodeConfig) -> Result<Node, NodeError> {
    Node::start(config).await
}
async fn node_watch(coordinator: Address, game: GameCode, data: Option<&Path>) -> Result<Node, NodeError> {
    Node::watch(coordinator, game, data).await
}
const _: fn(&Node) -> GameCode = Node::game;
const _: fn(&Node) -> v1::Settings = Node::settings;
const _: fn(&Node) -> Events = Node::events;
async fn node_command(this: &Node, command: v1::player_command::Command) -> Option<v1::PlayerEvent> {
    Node::command(this, command).await
}
const _: fn(&Node) -> Option<v1::GameOver> = Node::game_over;
const _: fn(&Node) -> Option<Arc<Transcript>> = Node::transcript;
const _: fn(&Node) -> Option<GameCode> = Node::rematch_code;
async fn node_offer_rematch(this: &Node) {
    Node::offer_rematch(this).await
}
const _: fn(&Node) = Node::stop;
const _: fn(&Node) -> bool = Node::was_told_to_stop;
const _: fn(&Node) -> bool = Node::has_stopped;
async fn node_stopped(this: &Node) -> Result<(), NodeError> {
    Node::stopped(this).await
}

const _: fn(&Path, GameCode, &FleetName) -> bool = has_unfinished_seat;
const _: fn(&Path, GameCode) -> PathBuf = transcript_path;

traits! { Transcript => Send + Sync + Debug }
fn transcript_read(path: impl AsRef<Path>) -> Result<Transcript, TranscriptError> {
    Transcript::read(path)
}
const _: fn(Vec<u8>) -> Result<Transcript, TranscriptError> = Transcript::from_bytes;
const _: fn(&Transcript) -> Vec<u8> = Transcript::to_bytes;
const _: fn(&Transcript) -> v1::GameOver = Transcript::audit;
const _: fn(&Transcript) -> v1::Replay = Transcript::replay;

variants! {
    TranscriptError => Io(io::Error), Empty, Foreign, Newer(u32), Oversized, Truncated, Edited(String), ..
}
traits! { TranscriptError => Send + Sync + Error + From<io::Error> }

traits! { Refusal => Send + Sync + Clone + Eq + Error }

traits! { Address => Send + Sync + Clone + Debug + Eq + From<SocketAddr> + FromStr<Err = NodeError> + Display }
const _: fn(Address, Fingerprint) -> Address = Address::with_fingerprint;
const _: fn(&Address) -> Option<Fingerprint> = Address::fingerprint;

traits! { Fingerprint => Send + Sync + Copy + Debug + Eq + FromStr<Err = NodeError> + Display }
const _: fn(&[u8]) -> Fingerprint = Fingerprint::of;
