//! What a node is started with.

use std::{fmt, path::PathBuf};

use broadside_proto::{FleetName, GameCode, v1::Settings};

use crate::{Address, Player};

/// What a node is started with. Make one with [`NodeConfig::new`], then set its fields.
#[derive(Clone, Debug)]
pub struct NodeConfig {
    /// Where the game is.
    pub coordinator: Address,
    /// The name that the others see.
    pub name: FleetName,
    /// Which game to sit down at.
    pub seating: Seating,
    /// Ignored by Curuk, and by a saved seat whose fleet is confirmed.
    pub fleet: FleetChoice,
    /// Who plays the seat.
    pub player: Player,
    /// Where the seat and the transcript are saved. Without it, the game dies with the process.
    pub data: Option<PathBuf>,
    /// One more place for the transcript.
    pub transcript: Option<PathBuf>,
    /// Both players of Curuk sit at one screen, so they may ask for hints.
    pub shares_screen: bool,
    /// For a seat that a room has reserved. Without it the node draws its own, and a saved seat keeps the one it has.
    pub seat_token: Option<SeatToken>,
}

/// The secret that holds a seat at its coordinator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SeatToken(pub(crate) [u8; 32]);

/// Which game a node sits down at. A seat that its data folder holds in that game is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// A new game, with a random code.
    Create(Settings),
    /// The game with this code, which is created if nobody has yet.
    CreateOrJoin(GameCode, Settings),
    /// The game with this code.
    Join(GameCode),
    /// Only a saved seat will do.
    Resume(GameCode),
}

/// Where a node's fleet comes from.
#[derive(Clone, PartialEq, Eq)]
pub enum FleetChoice {
    /// Wait for the command `place`.
    Ask,
    /// Any legal fleet.
    Random,
    /// The contents of a fleet file.
    File(Vec<u8>),
}

impl FleetChoice {
    /// For a person's later games: the first has revealed the fleet of a file.
    pub fn retire_file(&mut self) {
        if matches!(self, Self::File(_)) {
            *self = Self::Ask;
        }
    }
}

impl NodeConfig {
    /// A script with a random fleet, whose seat is not saved.
    pub fn new(coordinator: Address, name: FleetName, seating: Seating) -> Self {
        Self {
            coordinator,
            name,
            seating,
            fleet: FleetChoice::Random,
            player: Player::Script,
            data: None,
            transcript: None,
            shares_screen: false,
            seat_token: None,
        }
    }
}

impl From<[u8; 32]> for SeatToken {
    fn from(secret: [u8; 32]) -> Self {
        Self(secret)
    }
}

impl fmt::Debug for SeatToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SeatToken(..)")
    }
}

impl fmt::Debug for FleetChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ask => "Ask",
            Self::Random => "Random",
            Self::File(_) => "File(..)",
        })
    }
}
