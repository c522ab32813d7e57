//! What a node is started with.

use std::{fmt, path::PathBuf};

use broadside_proto::{
    FleetName, GameCode,
    v1::{BattleshipSettings, CurukSettings, Settings, settings::Kind},
};
use broadside_rules::battleship::Grid;

use crate::Address;

pub const DEFAULT_GRACE_SECONDS: u32 = 120;
pub const DEFAULT_CLOCK_SECONDS: u32 = 180;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeConfig {
    pub coordinator: Address,
    pub name: FleetName,
    pub seating: Seating,
    /// Ignored by Curuk, and by a saved seat whose fleet is confirmed.
    pub fleet: FleetChoice,
    /// Labels the seat as a program's.
    pub bot: bool,
    /// Where the seat and the transcript are saved. Without it, the game dies with the process.
    pub data: Option<PathBuf>,
    /// One more place for the transcript.
    pub transcript: Option<PathBuf>,
    /// A game of Curuk starts only once the player has said `ready`, and both are at their boards.
    pub waits_for_ready: bool,
    /// Both players of Curuk sit at one screen, so they may ask for hints.
    pub shares_screen: bool,
}

/// Which game a node sits down at. A seat that its data folder holds in that game is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seating {
    /// A new game, with a random code.
    Create(Settings),
    /// The game with this code, which is created if nobody has yet.
    CreateOrJoin(GameCode, Settings),
    Join(GameCode),
    /// Only a saved seat will do.
    Resume(GameCode),
}

#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum FleetChoice {
    /// Wait for the command `place`.
    Ask,
    Random,
    /// The contents of a fleet file.
    File(Vec<u8>),
}

impl NodeConfig {
    pub fn new(coordinator: Address, name: FleetName, seating: Seating) -> Self {
        Self {
            coordinator,
            name,
            seating,
            fleet: FleetChoice::Random,
            bot: false,
            data: None,
            transcript: None,
            waits_for_ready: false,
            shares_screen: false,
        }
    }
}

/// Settings for Battleship with the usual grace period. A `turn_seconds` of 0 is no limit.
pub fn battleship_settings(players: u32, grid: Grid, turn_seconds: u32) -> Settings {
    let game = BattleshipSettings { side: grid.side(), max_rounds: grid.max_rounds(), turn_seconds };
    Settings { players, grace_seconds: DEFAULT_GRACE_SECONDS, kind: Some(Kind::Battleship(game)) }
}

/// Settings for Curuk with the usual grace period.
pub fn curuk_settings(clock_seconds: u32, cutoff: bool) -> Settings {
    let game = CurukSettings { clock_seconds, cutoff };
    Settings { players: 2, grace_seconds: DEFAULT_GRACE_SECONDS, kind: Some(Kind::Curuk(game)) }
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
