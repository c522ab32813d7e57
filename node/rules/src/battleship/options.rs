//! What a game's creator may change about the rules.

use super::{Grid, grid::seated};

/// The most shots that a volley can have.
pub const MAX_SHOTS: usize = 5;

/// How many shots a round a player has, and whether party rules hold. The default is the classic game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameOptions {
    shots: u8,
    party: bool,
}

/// A number of shots that no game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of shots a round must be 1 to {MAX_SHOTS}, not {0}")]
pub struct ShotsError(u32);

/// What has become of a seat's fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FleetState {
    /// It has an undamaged cell.
    Afloat,
    /// All five ships have sunk. Under party rules its player is a ghost.
    Sunk,
    /// Its player has resigned or was put out, before or after it sank.
    Forfeited,
}

impl GameOptions {
    /// One shot a round.
    pub const CLASSIC: Self = Self { shots: 1, party: false };
    /// Two shots a round, with ghosts and public sinkings.
    pub const PARTY: Self = Self { shots: 2, party: true };

    /// The same rules with another number of shots a round.
    pub fn with_shots(self, shots: u32) -> Result<Self, ShotsError> {
        if (1..=MAX_SHOTS as u32).contains(&shots) {
            Ok(Self { shots: shots as u8, ..self })
        } else {
            Err(ShotsError(shots))
        }
    }

    /// The most shots that a player may fire in one round.
    pub fn shots(self) -> usize {
        self.shots.into()
    }

    /// Sunk players fire on as ghosts, and everybody learns which ships sink.
    pub fn is_party(self) -> bool {
        self.party
    }

    /// Whether a player fires, as long as the game is not over.
    pub fn may_fire(self, fleet: FleetState) -> bool {
        match fleet {
            FleetState::Afloat => true,
            FleetState::Sunk => self.party,
            FleetState::Forfeited => false,
        }
    }

    /// The grid of a table whose creator chooses none.
    pub fn usual_grid(self, players: u32) -> Grid {
        if self.party { Grid::party_for_players(players) } else { Grid::for_players(players) }
    }

    /// About how many rounds a game lasts among players who hunt round their hits.
    ///
    /// It is a power law, fitted to the median games of `medium` bots.
    pub fn estimated_rounds(self, players: u32, grid: Grid) -> u32 {
        let (players, cells) = (f64::from(seated(players)), f64::from(grid.side().pow(2)));
        let [scale, by_cells, by_players, by_shots] =
            if self.party { [1.8, 0.76, -0.54, -0.86] } else { [0.93, 0.84, -0.08, -0.93] };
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
