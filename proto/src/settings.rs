//! A game's settings: their check, their kind and the protocol that they need.

use std::ops::RangeInclusive;

use crate::{
    PROTOCOL, SEALED_REPORT_BYTES, limits,
    v1::{BattleshipSettings, CurukSettings, Settings, StormSettings, VolleySettings, settings::Kind},
};

/// The version of the protocol that has volleys and party rules.
const VOLLEY_PROTOCOL: u32 = 2;
/// The version that has the storm rules.
const STORM_PROTOCOL: u32 = 3;

/// Which game is played, with the settings that belong to that game alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// Battleship, under any rules.
    Battleship(BattleSettings),
    /// The finger game.
    Curuk(CurukSettings),
}

/// A game of Battleship, in whichever spelling its log has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BattleSettings {
    /// The side of the grid.
    pub side: u32,
    /// The game ends after this round.
    pub max_rounds: u32,
    /// 0 is no limit.
    pub turn_seconds: u32,
    /// What else differs between games.
    pub rules: BattleRules,
}

/// As much of the rules as the coordinator must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "game.proto describes the fields")]
pub enum BattleRules {
    /// A fleet that is sunk is out.
    Classic { shots: u32 },
    /// It fires on, as a ghost.
    Party { shots: u32 },
    /// There are ghosts, an action is any short text, and a round may land without a fleet.
    Storm { report_bytes: u32, public_bytes: u32, fog_seconds: u32 },
}

impl Default for BattleRules {
    fn default() -> Self {
        Self::Classic { shots: 1 }
    }
}

/// Why no game can have these settings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// They name no game, or one that this version does not know.
    #[error("the settings name no kind of game that this broadside knows: a newer one may")]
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
        if let Some(Kind::Storm(game)) = self.kind {
            within("the length of a report", game.report_bytes, limits::ANSWER_PART_BYTES)?;
            within("the length of the wrecks", game.public_bytes, limits::ANSWER_PART_BYTES)?;
            within("the wait before a fog in seconds", game.fog_seconds, limits::SECONDS)?;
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

    /// Which game they are for. Battleship has three spellings, and only this reads them. Settings that
    /// name no game, which [`check`](Self::check) refuses, read as Battleship with no grid.
    pub fn game_kind(&self) -> GameKind {
        GameKind::Battleship(match self.kind {
            Some(Kind::Battleship(BattleshipSettings { side, max_rounds, turn_seconds })) => {
                BattleSettings { side, max_rounds, turn_seconds, rules: BattleRules::default() }
            }
            Some(Kind::Volleys(VolleySettings { side, max_rounds, turn_seconds, shots, party })) => {
                let rules = if party { BattleRules::Party { shots } } else { BattleRules::Classic { shots } };
                BattleSettings { side, max_rounds, turn_seconds, rules }
            }
            Some(Kind::Storm(game)) => {
                let StormSettings { side, max_rounds, turn_seconds, report_bytes, public_bytes, fog_seconds } =
                    game;
                let rules = BattleRules::Storm { report_bytes, public_bytes, fog_seconds };
                BattleSettings { side, max_rounds, turn_seconds, rules }
            }
            Some(Kind::Curuk(game)) => return GameKind::Curuk(game),
            None => BattleSettings::default(),
        })
    }

    /// The lowest version of the protocol in which this game can be played and audited.
    pub fn protocol(&self) -> u32 {
        match self.kind {
            Some(Kind::Battleship(_) | Kind::Curuk(_)) | None => PROTOCOL,
            Some(Kind::Volleys(_)) => VOLLEY_PROTOCOL,
            Some(Kind::Storm(_)) => STORM_PROTOCOL,
        }
    }

    /// The settings of Battleship, if that is the game.
    pub fn battleship(&self) -> Option<BattleSettings> {
        if let GameKind::Battleship(game) = self.game_kind() { Some(game) } else { None }
    }

    /// The settings of Curuk, if that is the game.
    pub fn curuk(&self) -> Option<CurukSettings> {
        if let GameKind::Curuk(game) = self.game_kind() { Some(game) } else { None }
    }
}

impl BattleSettings {
    /// A player whose fleet is sunk fires on.
    pub fn has_ghosts(&self) -> bool {
        !matches!(self.rules, BattleRules::Classic { .. })
    }

    /// The storm rules hold.
    pub fn is_storm(&self) -> bool {
        matches!(self.rules, BattleRules::Storm { .. })
    }

    /// The length of all that one fleet answers to a salvo at a table of so many, whatever it says.
    pub fn answer_bytes(&self, players: u32) -> usize {
        // Each further shot takes six bits, and a report of one shot has one to spare.
        let report_of = |shots: u32| SEALED_REPORT_BYTES + (6 * shots as usize).saturating_sub(7).div_ceil(8);
        let (report, public) = match self.rules {
            BattleRules::Classic { shots } => (report_of(shots), 0),
            BattleRules::Party { shots } => (report_of(shots), 1),
            BattleRules::Storm { report_bytes, public_bytes, .. } => {
                (report_bytes as usize, public_bytes as usize)
            }
        };
        report * players.saturating_sub(1) as usize + public
    }
}

/// In the spelling that needs the lowest version of the protocol.
impl From<BattleSettings> for Kind {
    fn from(BattleSettings { side, max_rounds, turn_seconds, rules }: BattleSettings) -> Self {
        let volleys =
            |shots, party| Self::Volleys(VolleySettings { side, max_rounds, turn_seconds, shots, party });
        match rules {
            BattleRules::Classic { shots: 1 } => {
                Self::Battleship(BattleshipSettings { side, max_rounds, turn_seconds })
            }
            BattleRules::Classic { shots } => volleys(shots, false),
            BattleRules::Party { shots } => volleys(shots, true),
            BattleRules::Storm { report_bytes, public_bytes, fog_seconds } => Self::Storm(StormSettings {
                side,
                max_rounds,
                turn_seconds,
                report_bytes,
                public_bytes,
                fog_seconds,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{BattleRules::*, *};

    const STORM: BattleRules = Storm { report_bytes: 29, public_bytes: 10, fog_seconds: 10 };

    fn game(rules: BattleRules) -> BattleSettings {
        BattleSettings { side: 10, max_rounds: 200, turn_seconds: 0, rules }
    }

    fn settings(kind: Kind) -> Settings {
        Settings { players: 2, grace_seconds: 1, kind: Some(kind) }
    }

    #[test]
    fn only_the_classic_game_has_protocol_1_and_it_has_one_spelling() {
        for (rules, protocol) in [
            (Classic { shots: 1 }, 1),
            (Party { shots: 1 }, 2),
            (Classic { shots: 2 }, 2),
            (Party { shots: 5 }, 2),
            (STORM, 3),
        ] {
            let settings = settings(game(rules).into());
            assert_eq!((settings.check(), settings.protocol()), (Ok(()), protocol));
            assert_eq!(settings.game_kind(), GameKind::Battleship(game(rules)));
        }
        for (shots, party) in [(1, false), (0, true), (6, true)] {
            let spelled = VolleySettings { side: 10, max_rounds: 200, turn_seconds: 0, shots, party };
            assert!(settings(Kind::Volleys(spelled)).check().is_err());
        }
    }

    #[test]
    fn an_answer_has_the_length_that_the_manual_gives() {
        let among_two = [1, 2, 3, 4, 5].map(|shots| game(Classic { shots }).answer_bytes(2));
        assert_eq!(among_two, [20, 21, 22, 23, 23]);
        assert_eq!(game(Party { shots: 5 }).answer_bytes(10), 208);
        assert_eq!(game(STORM).answer_bytes(10), 271);
    }

    #[test]
    fn no_storm_has_answers_that_overflow_an_entry() {
        let longest = game(Storm { report_bytes: 32, public_bytes: 32, fog_seconds: 1 });
        assert_eq!(settings(longest.into()).check(), Ok(()));
        assert!(10 * (longest.answer_bytes(10) + 16) < limits::ENTRY_BYTES);
        assert!(
            settings(game(Storm { report_bytes: 33, public_bytes: 10, fog_seconds: 1 }).into())
                .check()
                .is_err()
        );
    }
}
