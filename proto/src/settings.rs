//! A game's settings: their check, their kind and the protocol that they need.

use std::ops::RangeInclusive;

use crate::{
    PROTOCOL, SEALED_REPORT_BYTES, limits,
    v1::{BattleshipSettings, CurukSettings, Settings, VolleySettings, settings::Kind},
};

/// The version of the protocol that has volleys and party rules.
const VOLLEY_PROTOCOL: u32 = 2;

/// Which game is played, with the settings that belong to that game alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// Battleship. The classic game is the case of one shot and no party rules.
    Battleship(VolleySettings),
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
        if let Kind::Volleys(game) = self.kind.ok_or(SettingsError::NoKind)? {
            // The classic game has one spelling, which every version reads.
            let fewest = limits::SHOTS.start() + u32::from(!game.party);
            within("the number of shots a round", game.shots, fewest..=*limits::SHOTS.end())?;
        }
        match self.game_kind() {
            GameKind::Battleship(game) => {
                within("the side of the grid", game.side, limits::SIDE)?;
                within("the number of rounds", game.max_rounds, limits::ROUNDS)?;
                within("the turn limit in seconds", game.turn_seconds, 0..=*limits::SECONDS.end())
            }
            GameKind::Curuk(_) if self.players != 2 => Err(SettingsError::CurukPlayers(self.players)),
            GameKind::Curuk(game) => within("the clock in seconds", game.clock_seconds, limits::SECONDS),
        }
    }

    /// Which game they are for. Battleship has two spellings, and only this reads them. Settings that
    /// name no game, which [`check`](Self::check) refuses, read as Battleship with every number at 0.
    pub fn game_kind(&self) -> GameKind {
        match self.kind {
            Some(Kind::Battleship(BattleshipSettings { side, max_rounds, turn_seconds })) => {
                GameKind::Battleship(VolleySettings {
                    side,
                    max_rounds,
                    turn_seconds,
                    shots: 1,
                    party: false,
                })
            }
            Some(Kind::Volleys(game)) => GameKind::Battleship(game),
            Some(Kind::Curuk(game)) => GameKind::Curuk(game),
            None => GameKind::Battleship(VolleySettings::default()),
        }
    }

    /// The lowest version of the protocol in which this game can be played and audited.
    pub fn protocol(&self) -> u32 {
        match self.kind {
            Some(Kind::Battleship(_) | Kind::Curuk(_)) | None => PROTOCOL,
            Some(Kind::Volleys(_)) => VOLLEY_PROTOCOL,
        }
    }

    /// The settings of Battleship, if that is the game.
    pub fn battleship(&self) -> Option<VolleySettings> {
        if let GameKind::Battleship(game) = self.game_kind() { Some(game) } else { None }
    }

    /// The settings of Curuk, if that is the game.
    pub fn curuk(&self) -> Option<CurukSettings> {
        if let GameKind::Curuk(game) = self.game_kind() { Some(game) } else { None }
    }
}

impl VolleySettings {
    /// The length of all that one fleet answers to a salvo at a table of so many, whatever it says.
    pub fn answer_bytes(&self, players: u32) -> usize {
        // Each further shot takes six bits, and a report of one shot has one to spare.
        let further_bits = 6 * self.shots.saturating_sub(1) as usize;
        let report = SEALED_REPORT_BYTES + further_bits.saturating_sub(1).div_ceil(8);
        report * players.saturating_sub(1) as usize + usize::from(self.party)
    }
}

/// In the spelling that needs the lowest version of the protocol.
impl From<VolleySettings> for Kind {
    fn from(game: VolleySettings) -> Self {
        match game {
            VolleySettings { side, max_rounds, turn_seconds, shots: 1, party: false } => {
                Self::Battleship(BattleshipSettings { side, max_rounds, turn_seconds })
            }
            _ => Self::Volleys(game),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: VolleySettings =
        VolleySettings { side: 10, max_rounds: 200, turn_seconds: 0, shots: 1, party: false };

    #[test]
    fn only_the_classic_game_has_protocol_1_and_it_has_one_spelling() {
        let settings = |kind| Settings { players: 2, grace_seconds: 1, kind: Some(kind) };
        for (shots, party, protocol) in [(1, false, 1), (1, true, 2), (2, false, 2), (5, true, 2)] {
            let game = VolleySettings { shots, party, ..GAME };
            let settings = settings(game.into());
            assert_eq!((settings.check(), settings.protocol()), (Ok(()), protocol));
            assert_eq!(settings.game_kind(), GameKind::Battleship(game));
        }
        for (shots, party) in [(1, false), (0, true), (6, true)] {
            assert!(settings(Kind::Volleys(VolleySettings { shots, party, ..GAME })).check().is_err());
        }
    }

    #[test]
    fn an_answer_has_the_length_that_the_manual_gives() {
        let among_two = [1, 2, 3, 4, 5].map(|shots| VolleySettings { shots, ..GAME }.answer_bytes(2));
        assert_eq!(among_two, [20, 21, 22, 23, 23]);
        assert_eq!(VolleySettings { shots: 5, party: true, ..GAME }.answer_bytes(10), 208);
    }
}
