//! The wire format of broadside: the gRPC service, the public log and a player's events, with
//! the few checks that the coordinator and the nodes must agree on. It holds no rules of play.

#![warn(missing_docs)]

mod cell;
pub mod chain;
mod code;
#[cfg(feature = "grpc")]
mod codec;
pub mod dice;
pub mod limits;
mod name;
mod redacted;
mod room_change;
mod seat;
mod settings;
pub mod signed;
mod text;

pub use cell::{CellError, canonical_cell};
pub use code::{CodeError, GameCode};
#[cfg(feature = "grpc")]
pub use codec::small_buffers;
pub use name::{FleetName, NameError};
pub use seat::SeatNumber;
pub use settings::{BattleRules, BattleSettings, GameKind, SettingsError};
pub use text::{printable, quoted};

/// The generated messages and stubs of the package `broadside.v1`.
#[allow(
    clippy::all,
    clippy::uninlined_format_args,
    missing_debug_implementations,
    missing_docs,
    unreachable_pub
)]
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/broadside.v1.rs"));
    include!(concat!(env!("OUT_DIR"), "/broadside.v1.serde.rs"));
}

/// The encoded `FileDescriptorSet`, for gRPC reflection.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// The lowest version of the protocol: what a classic game logs in `Created`, and what a node
/// speaks if it does not say.
pub const PROTOCOL: u32 = 1;

/// The highest version of the protocol that this build speaks. It reads all from [`PROTOCOL`] on.
pub const NEWEST_PROTOCOL: u32 = 3;

/// The gRPC metadata in which a node states its version of the protocol, as a decimal number.
pub const PROTOCOL_METADATA: &str = "broadside-protocol";

/// The gRPC trailer in which a failed call names its cause, as a word such as `gameFull`.
pub const REFUSAL_METADATA: &str = "broadside-refusal";

/// The coordinator's port when an address names none.
pub const DEFAULT_PORT: u16 = 7465;

/// The length of every sealed report in a game of one shot a round, whatever it says.
pub const SEALED_REPORT_BYTES: usize = 20;

/// This many passes in a row forfeit a fleet afloat. For a ghost, and in a storm, they only end the waiting.
pub const PASSES_TO_FORFEIT: u32 = 3;

impl v1::Entry {
    /// An entry about one seat.
    pub fn about(seat: u32, kind: v1::entry::Kind) -> Self {
        Self { seat, fleet: String::new(), kind: Some(kind) }
    }
}

impl From<v1::entry::Kind> for v1::Entry {
    fn from(kind: v1::entry::Kind) -> Self {
        Self::about(0, kind)
    }
}

impl From<v1::play_request::Command> for v1::PlayRequest {
    fn from(command: v1::play_request::Command) -> Self {
        Self { command: Some(command) }
    }
}

impl From<v1::player_event::Event> for v1::PlayerEvent {
    fn from(event: v1::player_event::Event) -> Self {
        Self { event: Some(event) }
    }
}

impl From<v1::room_request::Request> for v1::RoomRequest {
    fn from(request: v1::room_request::Request) -> Self {
        Self { request: Some(request), ..Self::default() }
    }
}

impl From<v1::room_event::Event> for v1::RoomEvent {
    fn from(event: v1::room_event::Event) -> Self {
        Self { event: Some(event) }
    }
}
