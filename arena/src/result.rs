//! How one game ended. A league's folder stores these as they are.

use broadside_node::autopilot::Fault;
use broadside_rules::battleship::{Finish, HIT_POINTS, SINKING_BONUS, Ship, Titles, titles};
use serde::{Deserialize, Serialize};

use crate::tournament::Tournament;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// Its number, from 1.
    pub(crate) game: u64,
    pub(crate) rounds: u32,
    pub(crate) seats: Vec<SeatResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatResult {
    /// Its place in `--bots`, from 0.
    pub(crate) entry: usize,
    pub(crate) score: u32,
    /// How many it fired.
    pub(crate) shots: u32,
    pub(crate) top_scorer: bool,
    pub(crate) survivor: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mishap: Option<Mishap>,
}

/// Why a seat stopped playing before its time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mishap {
    pub(crate) kind: MishapKind,
    /// Reads on from "it".
    pub(crate) cause: String,
    /// The end of what the program wrote there in its last move.
    pub(crate) stderr: Vec<String>,
    /// A ghost has no fleet to forfeit, so it loses only its further shots.
    pub(crate) as_ghost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MishapKind {
    /// The arena's own failure, which only earlier releases recorded.
    NotStarted,
    Crashed,
    TooSlow,
    Flooded,
    Illegal,
    Resigned,
    Withdrawn,
}

impl GameResult {
    /// Forfeits did not cut it short, so its rounds say how long a game takes.
    pub(crate) fn was_played_out(&self) -> bool {
        self.seats.iter().filter(|seat| !seat.forfeited()).count() >= self.seats.len().min(2)
    }

    /// Whether a game of this tournament, with these entries in its seats, could have ended so.
    pub(crate) fn is_possible(&self, tournament: &Tournament, entries: &[usize]) -> bool {
        let (last_round, options) = (tournament.options.max_rounds(tournament.grid), tournament.options);
        let finish = |seat: &SeatResult| Finish {
            score: seat.score,
            afloat: seat.survivor,
            honest: !seat.forfeited(),
        };
        let claimed =
            self.seats.iter().map(|seat| Titles { survivor: seat.survivor, top_scorer: seat.top_scorer });
        let survivors = self.seats.iter().filter(|seat| seat.survivor).count();
        let points_of_a_fleet: u32 =
            Ship::ALL.iter().map(|ship| ship.length() * HIT_POINTS + SINKING_BONUS).sum();
        let is_within_reach = |seat: &SeatResult| {
            let opponents = if seat.shots > 0 { entries.len() as u32 - 1 } else { 0 };
            let may_fail = |mishap: &Mishap| {
                tournament.entries[seat.entry].is_program() && (options.has_ghosts() || !mishap.as_ghost)
            };
            seat.shots <= self.rounds * options.most_shots() as u32
                && seat.score <= opponents * points_of_a_fleet * options.worth(last_round)
                && seat.mishap.as_ref().is_none_or(may_fail)
        };
        self.seats.iter().map(|seat| &seat.entry).eq(entries)
            && (self.rounds == last_round || self.rounds < last_round && survivors <= 1)
            && self.seats.iter().all(is_within_reach)
            && claimed.eq(titles(&self.seats.iter().map(finish).collect::<Vec<_>>()))
    }

    /// Some program in it was never started, so the game is still to be played.
    pub(crate) fn is_void(&self) -> bool {
        self.seats.iter().flat_map(|seat| &seat.mishap).any(|mishap| mishap.kind == MishapKind::NotStarted)
    }

    /// It took as long, and gave the same scores.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.rounds == other.rounds
            && self.seats.iter().map(SeatResult::merit).eq(other.seats.iter().map(SeatResult::merit))
    }
}

impl SeatResult {
    pub(crate) fn forfeited(&self) -> bool {
        self.mishap.as_ref().is_some_and(Mishap::is_forfeit)
    }

    /// Greater is better. A forfeit is behind any score, and level with another forfeit.
    pub(crate) fn merit(&self) -> Option<u32> {
        (!self.forfeited()).then_some(self.score)
    }
}

impl Mishap {
    pub(crate) fn of(fault: &Fault, stderr: Vec<String>) -> Self {
        let kind = match fault {
            Fault::NotStarted(_) => MishapKind::NotStarted,
            Fault::TooSlow(_) => MishapKind::TooSlow,
            Fault::Flooded { .. } => MishapKind::Flooded,
            Fault::Illegal(_) => MishapKind::Illegal,
            _ => MishapKind::Crashed,
        };
        Self { stderr, ..Self::new(kind, fault.to_string()) }
    }

    pub(crate) fn resigned() -> Self {
        Self::new(MishapKind::Resigned, "resigned".to_owned())
    }

    pub(crate) fn withdrawn(after_games: u32) -> Self {
        Self::new(
            MishapKind::Withdrawn,
            format!("was not started, having failed in each of the first {after_games}"),
        )
    }

    fn new(kind: MishapKind, cause: String) -> Self {
        Self { kind, cause, stderr: Vec::new(), as_ghost: false }
    }

    /// Too little of the processor or of memory can end a sound program so.
    pub(crate) fn may_come_of_crowding(&self) -> bool {
        matches!(self.kind, MishapKind::TooSlow | MishapKind::Crashed | MishapKind::Illegal)
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        !self.as_ghost
    }
}
