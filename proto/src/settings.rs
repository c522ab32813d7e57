//! A game's settings: their check, their kind and the protocol that they need.

use std::ops::RangeInclusive;

use crate::{
    PROTOCOL, limits,
    v1::{BattleshipSettings, CurukSettings, Settings, settings::Kind},
};

/// Which game is played, with the settings that belong to that game alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// Battleship.
    Battleship(BattleshipSettings),
    /// The finger game.
    Curuk(CurukSettings),
}

/// Why no game can have these settings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// They name no game, or one that this version does not know.
    #[error("the settings name no kind of game")]
    NoKind,
    /// Curuk with this many players.
    #[error("Curuk is for 2 players, not {0}")]
    CurukPlayers(u32),
    /// A number is too small or too large.
    #[error("{what} must be {} to {}, not {value}", allowed.start(), allowed.end())]
    OutOfRange {
        /// The setting, in words.
        what: &'static str,
        /// What it was set to.
        value: u32,
        /// What it may be.
        allowed: RangeInclusive<u32>,
    },
}

fn within(what: &'static str, value: u32, allowed: RangeInclusive<u32>) -> Result<(), SettingsError> {
    if allowed.contains(&value) { Ok(()) } else { Err(SettingsError::OutOfRange { what, value, allowed }) }
}

impl Settings {
    /// Whether they are within the limits of the protocol.
    pub fn check(&self) -> Result<(), SettingsError> {
        within("the number of players", self.players, limits::PLAYERS)?;
        within("the grace period in seconds", self.grace_seconds, limits::SECONDS)?;
        match self.kind.ok_or(SettingsError::NoKind)? {
            Kind::Battleship(game) => {
                within("the side of the grid", game.side, limits::SIDE)?;
                within("the number of rounds", game.max_rounds, limits::ROUNDS)?;
                within("the turn limit in seconds", game.turn_seconds, 0..=*limits::SECONDS.end())
            }
            Kind::Curuk(_) if self.players != 2 => Err(SettingsError::CurukPlayers(self.players)),
            Kind::Curuk(game) => within("the clock in seconds", game.clock_seconds, limits::SECONDS),
        }
    }

    /// Which game they are for. Settings that name none, which [`check`](Self::check) refuses,
    /// read as Battleship with every number at 0.
    pub fn game_kind(&self) -> GameKind {
        match self.kind {
            Some(Kind::Battleship(game)) => GameKind::Battleship(game),
            Some(Kind::Curuk(game)) => GameKind::Curuk(game),
            None => GameKind::Battleship(BattleshipSettings::default()),
        }
    }

    /// The lowest version of the protocol in which this game can be played and audited.
    pub fn protocol(&self) -> u32 {
        match self.kind {
            Some(Kind::Battleship(_) | Kind::Curuk(_)) | None => PROTOCOL,
        }
    }

    /// The settings of Battleship, if that is the game.
    pub fn battleship(&self) -> Option<BattleshipSettings> {
        match self.kind? {
            Kind::Battleship(game) => Some(game),
            Kind::Curuk(_) => None,
        }
    }

    /// The settings of Curuk, if that is the game.
    pub fn curuk(&self) -> Option<CurukSettings> {
        match self.kind? {
            Kind::Curuk(game) => Some(game),
            Kind::Battleship(_) => None,
        }
    }
}
