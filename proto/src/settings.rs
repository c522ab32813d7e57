//! The check of a game's settings.

use std::ops::RangeInclusive;

use crate::{
    limits,
    v1::{BattleshipSettings, CurukSettings, Settings, settings::Kind},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("the settings name no kind of game")]
    NoKind,
    #[error("Curuk is for 2 players, not {0}")]
    CurukPlayers(u32),
    #[error("{what} must be {} to {}, not {value}", allowed.start(), allowed.end())]
    OutOfRange { what: &'static str, value: u32, allowed: RangeInclusive<u32> },
}

fn within(what: &'static str, value: u32, allowed: RangeInclusive<u32>) -> Result<(), SettingsError> {
    if allowed.contains(&value) { Ok(()) } else { Err(SettingsError::OutOfRange { what, value, allowed }) }
}

impl Settings {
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

    pub fn battleship(&self) -> Option<BattleshipSettings> {
        match self.kind? {
            Kind::Battleship(game) => Some(game),
            Kind::Curuk(_) => None,
        }
    }

    pub fn curuk(&self) -> Option<CurukSettings> {
        match self.kind? {
            Kind::Curuk(game) => Some(game),
            Kind::Battleship(_) => None,
        }
    }
}
