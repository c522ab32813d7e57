//! What a game's creator may change about the rules.

use std::ops::RangeInclusive;

use super::{Arsenal, Grid, Turn, Volley, Weapon, grid::seated};

/// The most shots a round that a game's creator can choose.
pub const MAX_SHOTS: usize = 5;

static STORM_WAVES: [Wave; 3] = [
    Wave { rounds: 1..=4, shots: 1, worth: 1 },
    Wave { rounds: 5..=8, shots: 2, worth: 2 },
    Wave { rounds: 9..=12, shots: 3, worth: 3 },
];

/// Which rules hold, and how many shots a round a player has. The default is the classic game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameOptions {
    rules: Rules,
    /// In a round that belongs to no wave.
    shots: u8,
}

/// A set of rules. Each has all that the one before it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// Shots, hits and sinkings.
    Classic,
    /// Ghosts and public sinkings.
    Party,
    /// Waves, weapons and wrecks.
    Storm,
}

/// A part of a storm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wave {
    /// The rounds that it has.
    pub rounds: RangeInclusive<u32>,
    /// The most shots of a volley.
    pub shots: usize,
    /// Every point counts this many times.
    pub worth: u32,
}

/// Why a game cannot have the number of shots that was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShotsError {
    /// No game has this many.
    #[error("the number of shots a round must be 1 to {MAX_SHOTS}, not {0}")]
    OutOfRange(u32),
    /// The waves decide.
    #[error("the number of shots cannot be chosen under the storm rules: its waves have 1, 2 and 3")]
    Storm,
}

/// What has become of a seat's fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FleetState {
    /// It has an undamaged cell.
    Afloat,
    /// All five ships have sunk. Under party or storm rules its player is a ghost.
    Sunk,
    /// Its player has resigned or was put out, before or after it sank.
    Forfeited,
}

impl Rules {
    /// The simplest first.
    pub const ALL: [Self; 3] = [Self::Classic, Self::Party, Self::Storm];

    /// The rules that have this [name](Self::name).
    pub fn called(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rules| rules.name() == word)
    }

    /// As a player types it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Party => "party",
            Self::Storm => "storm",
        }
    }

    /// These rules, with nothing changed.
    pub const fn usual(self) -> GameOptions {
        GameOptions { rules: self, shots: if matches!(self, Self::Party) { 2 } else { 1 } }
    }
}

impl GameOptions {
    /// One shot a round.
    pub const CLASSIC: Self = Rules::Classic.usual();
    /// Two shots a round, with ghosts and public sinkings.
    pub const PARTY: Self = Rules::Party.usual();
    /// Three waves, with weapons and wrecks.
    pub const STORM: Self = Rules::Storm.usual();

    /// The same rules with another number of shots a round.
    pub fn with_shots(self, shots: u32) -> Result<Self, ShotsError> {
        match self.rules {
            Rules::Storm => Err(ShotsError::Storm),
            _ if (1..=MAX_SHOTS as u32).contains(&shots) => Ok(Self { shots: shots as u8, ..self }),
            _ => Err(ShotsError::OutOfRange(shots)),
        }
    }

    /// Which rules hold.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// Sunk players fire on as ghosts, and everybody learns which ships sink.
    pub fn has_ghosts(self) -> bool {
        self.rules != Rules::Classic
    }

    /// There are waves, weapons and wrecks.
    pub fn is_storm(self) -> bool {
        self.rules == Rules::Storm
    }

    /// None, unless the game is a storm.
    pub fn waves(self) -> &'static [Wave] {
        if self.is_storm() { &STORM_WAVES } else { &[] }
    }

    /// The weapons with which a fleet starts.
    pub fn arsenal(self) -> Arsenal {
        Weapon::ALL.into_iter().filter(|_| self.is_storm()).collect()
    }

    /// What a player who has these weapons may do in that round.
    pub fn turn(self, round: u32, weapons: Arsenal) -> Turn {
        let wave = self.waves().iter().rfind(|wave| *wave.rounds.start() <= round);
        let (shots, worth) = wave.map_or((self.shots.into(), 1), |wave| (wave.shots, wave.worth));
        Turn { round, shots, worth, weapons }
    }

    /// How many times every point of that round counts.
    pub fn worth(self, round: u32) -> u32 {
        self.turn(round, Arsenal::default()).worth
    }

    /// The shots a round, where every round has as many.
    pub fn fixed_shots(self) -> Option<usize> {
        (!self.is_storm()).then_some(self.shots.into())
    }

    /// The most shots that any action of the game has.
    pub fn most_shots(self) -> usize {
        self.fixed_shots().unwrap_or(Volley::LONGEST)
    }

    /// The game ends after this round, whoever is afloat.
    pub fn max_rounds(self, grid: Grid) -> u32 {
        self.waves().last().map_or(2 * grid.side().pow(2), |wave| *wave.rounds.end())
    }

    /// Whether a game is over, with so many fleets afloat after so many rounds have landed.
    pub fn is_over(self, grid: Grid, afloat: usize, rounds_landed: u32) -> bool {
        afloat <= 1 || rounds_landed >= self.max_rounds(grid)
    }

    /// Whether a player fires, as long as the game is not over.
    pub fn may_fire(self, fleet: FleetState) -> bool {
        match fleet {
            FleetState::Afloat => true,
            FleetState::Sunk => self.has_ghosts(),
            FleetState::Forfeited => false,
        }
    }

    /// The grid of a table whose creator chooses none.
    pub fn usual_grid(self, players: u32) -> Grid {
        if self.has_ghosts() { Grid::party_for_players(players) } else { Grid::for_players(players) }
    }

    /// About how many rounds a game lasts among players who hunt round their hits.
    ///
    /// It is a power law, fitted to the median games of `medium` bots.
    pub fn estimated_rounds(self, players: u32, grid: Grid) -> u32 {
        let (players, cells) = (f64::from(seated(players)), f64::from(grid.side().pow(2)));
        let [scale, by_cells, by_players, by_shots] = match self.rules {
            Rules::Classic => [0.93, 0.84, -0.08, -0.93],
            Rules::Party => [1.8, 0.76, -0.54, -0.86],
            Rules::Storm => return self.max_rounds(grid),
        };
        let rounds =
            scale * cells.powf(by_cells) * players.powf(by_players) * f64::from(self.shots).powf(by_shots);
        rounds.ceil() as u32
    }
}

impl Default for GameOptions {
    fn default() -> Self {
        Self::CLASSIC
    }
}
