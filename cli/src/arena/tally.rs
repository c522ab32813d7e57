//! What one entry has done in some games.

use std::{fmt, mem::discriminant, ops::Add};

use broadside_node::autopilot::Fault;
use broadside_rules::battleship::Titles;

use super::{statistics::Sample, tournament::TRIAL_GAMES};

/// Adding is exact, so tallies may be added in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) games: u32,
    pub(super) top_scorer: u32,
    pub(super) survivor: u32,
    pub(super) score: Sample,
    pub(super) rounds: Sample,
    /// One for each kind, earliest first.
    pub(super) mishaps: Vec<Mishaps>,
}

/// Why a seat forfeited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mishap {
    Fault(Fault),
    Resigned,
    Withdrawn,
}

/// The mishaps of one kind, of which the first stands for all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mishaps {
    pub(super) count: u32,
    first: Mishap,
    first_game: u32,
}

impl Tally {
    pub(super) fn count_game(&mut self, titles: Titles, score: u32, rounds: u32) {
        self.games += 1;
        self.top_scorer += u32::from(titles.top_scorer);
        self.survivor += u32::from(titles.survivor);
        self.score = self.score + Sample::of(score);
        self.rounds = self.rounds + Sample::of(rounds);
    }

    pub(super) fn note(&mut self, mishap: Mishap, game: u32) {
        self.merge(Mishaps { count: 1, first: mishap, first_game: game });
    }

    pub(super) fn failed_games(&self) -> u32 {
        self.mishaps.iter().filter(|kind| matches!(kind.first, Mishap::Fault(_))).map(|kind| kind.count).sum()
    }

    fn merge(&mut self, more: Mishaps) {
        match self.mishaps.iter_mut().find(|known| known.first.is_like(&more.first)) {
            Some(known) if known.first_game < more.first_game => known.count += more.count,
            Some(known) => *known = Mishaps { count: known.count + more.count, ..more },
            None => self.mishaps.push(more),
        }
        self.mishaps.sort_by_key(|kind| kind.first_game);
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        other.mishaps.into_iter().for_each(|more| self.merge(more));
        Self {
            games: self.games + other.games,
            top_scorer: self.top_scorer + other.top_scorer,
            survivor: self.survivor + other.survivor,
            score: self.score + other.score,
            rounds: self.rounds + other.rounds,
            mishaps: self.mishaps,
        }
    }
}

impl Mishap {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fault(one), Self::Fault(other)) => discriminant(one) == discriminant(other),
            _ => self == other,
        }
    }
}

impl From<Fault> for Mishap {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for Mishaps {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "in {} game{} it ", self.count, if self.count == 1 { "" } else { "s" })?;
        match &self.first {
            Mishap::Fault(fault) => fault.fmt(formatter),
            Mishap::Resigned => formatter.write_str("resigned"),
            Mishap::Withdrawn => {
                write!(formatter, "was not started, having failed in each of the first {TRIAL_GAMES}")
            }
        }
    }
}
