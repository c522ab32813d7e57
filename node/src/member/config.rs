//! Who enters which room, and how they play.

use std::{fmt, path::PathBuf};

use crate::{Address, FleetChoice, Player};
use broadside_proto::{FleetName, GameCode, v1::OwnLink};

/// What a [`Membership`](super::Membership) is started with.
#[derive(Clone, Debug)]
pub struct MembershipConfig {
    /// A site, or a host's coordinator.
    pub address: Address,
    /// Which room there.
    pub room: RoomChoice,
    /// The name that the others see.
    pub name: FleetName,
    /// Where the member's token, seats and transcripts are saved.
    pub data: PathBuf,
    /// Where each game's fleet comes from. A person's fleet file serves for one game, which reveals it.
    pub fleet: FleetChoice,
    /// One more place for the latest game's transcript.
    pub transcript: Option<PathBuf>,
    /// Who plays the seats.
    pub player: Player,
    /// The other player of Curuk sits at the same screen.
    pub shares_screen: bool,
    /// Ready for every game, without being asked.
    pub always_ready: bool,
    /// The name is that of a member who is offline: ask the owner for that place.
    pub come_back: bool,
}

/// Which room to enter.
#[derive(Clone)]
pub enum RoomChoice {
    /// One to open and own, unless this name has opened one there and not left it.
    New,
    /// The room with this code.
    Code(GameCode),
    /// The room with this code, in the place that a member's own link hands on.
    Place {
        /// Its code.
        room: GameCode,
        /// That link's key.
        link: OwnLink,
    },
    /// A room that this process has opened.
    Opened {
        /// Its code.
        room: GameCode,
        /// The token that opened it, for a member who has yet to save one.
        token: String,
    },
}

impl fmt::Debug for RoomChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::New => f.write_str("New"),
            Self::Code(room) | Self::Place { room, .. } | Self::Opened { room, .. } => room.fmt(f),
        }
    }
}
