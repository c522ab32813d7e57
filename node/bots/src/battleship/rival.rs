//! What another player's shots give away.
//!
//! Most players who hit a ship fire next to the hit until it sinks. So a shot beside an earlier
//! one speaks for the placements that it would follow up, and a shot far away speaks against all
//! that the player would have left wounded.

use broadside_rules::battleship::{Cell, CellSet, Damage, Grid};

use super::{
    distance::distance,
    track::{Candidate, Seats, Track},
};

/// The chance that a player who follows up picks one given cell beside the hits.
const FOLLOW_UP_CHANCE: f32 = 0.3;
/// How much less often than a random gunner such a player fires at open water.
const STRAY_RATIO: f32 = 0.8;
/// A shot that is less likely than this, against a random one, counts as fired at open water.
const OPEN_WATER: f32 = 2.0;
/// People change their ways, so the trust in either direction has a bound.
const MAX_ODDS: f32 = 30.0;

#[derive(Clone, Debug)]
pub(super) struct Rival {
    seat: usize,
    grid: Grid,
    fired: CellSet,
    /// The odds that this player follows up hits, rather than firing at random.
    odds: f32,
}

/// A rival has fired only at open water, which makes the ships that they had hit less likely.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurnedAway {
    pub(super) seat: Seats,
    pub(super) factor: f32,
}

impl Rival {
    pub(super) fn new(seat: usize, grid: Grid) -> Self {
        Self { seat, grid, fired: CellSet::default(), odds: 2.0 }
    }

    /// Weighs the tracks, as they stood before the round, by this volley. `own_wounds` is the
    /// damage to our ships afloat, which explains a shot as well as any other ship does.
    pub(super) fn read(
        &mut self,
        volley: &[Cell],
        tracks: &mut [Track],
        own_wounds: &[Damage],
    ) -> Option<TurnedAway> {
        let factor = 1.0 - self.trust();
        let strays =
            volley.iter().filter(|&&shot| self.read_shot(shot, tracks, own_wounds) < OPEN_WATER).count();
        volley.iter().for_each(|&shot| self.fired.insert(shot));
        (strays > 0 && strays == volley.len()).then_some(TurnedAway { seat: 1 << self.seat, factor })
    }

    /// The chance that this player follows up hits.
    fn trust(&self) -> f32 {
        self.odds / (1.0 + self.odds)
    }

    /// Gives the shot's likelihood, as a multiple of a random one's.
    fn read_shot(&mut self, shot: Cell, tracks: &mut [Track], own_wounds: &[Damage]) -> f32 {
        let anchors: Vec<Cell> =
            neighbours(self.grid, shot).filter(|&cell| self.fired.contains(cell)).collect();
        let chances: Vec<f32> = tracks
            .iter()
            .map(|track| {
                let over = |&anchor| track.chance_over(anchor, |candidate| self.follows_up(candidate, shot));
                anchors.iter().map(over).sum()
            })
            .collect();
        let after_us =
            own_wounds.iter().any(|wound| wound.by == self.seat && distance(wound.cell, shot) == 1);
        let explained = f32::from(after_us) + chances.iter().sum::<f32>();

        let trust = self.trust();
        let follow_up = FOLLOW_UP_CHANCE * self.grid.side().pow(2) as f32;
        let likelihood = |explained: f32| 1.0 + trust * (follow_up - 1.0) * explained.min(1.0);
        for (track, &chance) in tracks.iter_mut().zip(&chances).filter(|&(_, &chance)| chance > 0.0) {
            let factor = likelihood(1.0) / likelihood(explained - chance);
            for &anchor in &anchors {
                track.revise_over(anchor, |candidate, _| {
                    if self.follows_up(candidate, shot) {
                        candidate.weight *= factor;
                    }
                });
            }
        }
        self.odds =
            (self.odds * (STRAY_RATIO + follow_up * explained.min(1.0))).clamp(MAX_ODDS.recip(), MAX_ODDS);
        likelihood(explained)
    }

    /// Whether the shot, which is beside one of this player's on the candidate, would pursue it.
    fn follows_up(&self, candidate: &Candidate, shot: Cell) -> bool {
        if candidate.pursuers >> self.seat & 1 == 0 || !candidate.is_afloat() {
            return false;
        }
        // A second shot on the ship shows its direction.
        let mut landed = candidate.placement.cells().filter(|&cell| self.fired.contains(cell));
        landed.clone().all(|cell| cell.row() == shot.row())
            || landed.all(|cell| cell.column() == shot.column())
    }
}

fn neighbours(grid: Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(move |(right, down)| {
        grid.cell(cell.column().checked_add_signed(right)?, cell.row().checked_add_signed(down)?)
    })
}
