//! The figures and the sentences that all forms of the report share.

use broadside_bots::Level;
use broadside_node::autopilot::Pilot;
use broadside_proto::printable;

use crate::{
    entries::BotEntry,
    rating::{BASE_RATING, PRIOR_DEVIATION, ratings},
    statistics::{Estimate, share},
    tally::{EntryTally, MishapCount, Scoreboard},
    tournament::Tournament,
};

#[derive(Debug)]
pub(crate) struct ArenaReport<'a> {
    pub(super) tournament: &'a Tournament,
    scoreboard: &'a Scoreboard,
    /// The first `medium`, against which the others are rated.
    anchor: Option<usize>,
    /// In the order of `--bots`.
    pub(super) entries: Vec<EntrySummary<'a>>,
    /// The worst losses that the league's folder holds.
    pub(crate) kept_losses: Vec<u64>,
}

#[derive(Debug)]
pub(super) struct EntrySummary<'a> {
    /// Its place in `--bots`.
    pub(super) index: usize,
    pub(super) entry: &'a BotEntry,
    pub(super) tally: &'a EntryTally,
    pub(super) top_scorer: Estimate,
    pub(super) survivor: Estimate,
    /// Only in a league.
    pub(super) rating: Option<Estimate>,
}

impl<'a> ArenaReport<'a> {
    pub(crate) fn new(tournament: &'a Tournament, scoreboard: &'a Scoreboard) -> Self {
        let anchor = tournament.entries.iter().position(|entry| entry.pilot == Pilot::Bot(Level::Medium));
        let half_points: Vec<_> = scoreboard.entries.iter().map(|tally| &tally.half_points[..]).collect();
        let ratings = tournament.table_size().map(|size| ratings(&half_points, size, anchor));
        let entries = tournament.entries.iter().zip(&scoreboard.entries).enumerate();
        let entries = entries.map(|(index, (entry, tally))| EntrySummary {
            index,
            entry,
            tally,
            top_scorer: share(tally.top_scorer, tally.games),
            survivor: share(tally.survivor, tally.games),
            rating: ratings.as_ref().map(|ratings| ratings[index]),
        });
        Self { tournament, scoreboard, anchor, entries: entries.collect(), kept_losses: Vec::new() }
    }

    /// In a league the best first, and otherwise as they were entered.
    pub(super) fn ranking(&self) -> Vec<&EntrySummary<'a>> {
        let mut ranking: Vec<_> = self.entries.iter().collect();
        ranking.sort_by_key(|summary| self.place_of(summary));
        ranking
    }

    /// From 1. Entries whose ratings read the same share a place.
    pub(super) fn place_of(&self, summary: &EntrySummary) -> usize {
        let rounded = |summary: &EntrySummary| summary.rating.map(|rating| rating.value.round());
        1 + self.entries.iter().filter(|other| rounded(other) > rounded(summary)).count()
    }

    /// Such as "660 games on 10 x 10, party rules, seed 1".
    pub(super) fn conditions(&self) -> String {
        let Tournament { grid, options, seed, .. } = self.tournament;
        let (played, total) = (self.scoreboard.games, self.tournament.calendar().total_games());
        let part = if played < total { format!("{played} of ") } else { String::new() };
        let tables =
            self.tournament.table_size().filter(|&size| size > 2).map(|size| format!("at tables of {size}"));
        let rules = options.has_ghosts().then(|| format!("{} rules", options.rules().name()));
        let shots = options.fixed_shots().filter(|&shots| shots > 1 || options.has_ghosts());
        let shots = shots.map(|shots| counted(shots as u64, "shot") + " a round");
        let games = format!("{part}{} on {grid}", counted(total, "game"));
        [Some(games), tables, rules, shots, Some(format!("seed {seed}"))]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(super) fn length(&self) -> String {
        match self.scoreboard.rounds.median() {
            0 => "Every game ended by forfeit.".to_owned(),
            rounds => format!("The median game took {}.", counted(rounds.into(), "round")),
        }
    }

    pub(super) fn scale(&self) -> String {
        let base = self.anchor.map_or("the average", |anchor| &self.tournament.entries[anchor].name);
        format!(
            "Ratings are Elo, with {base} at {BASE_RATING} and a prior standard deviation of {PRIOR_DEVIATION}."
        )
    }

    /// Such as "game 17: 40 to 320 against bo".
    pub(super) fn worst_loss(&self, summary: &EntrySummary) -> Option<String> {
        let lost = summary.tally.worst_loss?;
        let winner = &self.tournament.entries[lost.winner].name;
        let how = if lost.forfeited { "forfeited at " } else { "" };
        Some(format!("game {}: {how}{} to {} against {winner}", lost.game, lost.score, lost.winning_score))
    }
}

impl MishapCount {
    /// Such as "in 3 games it resigned".
    pub(super) fn sentence(&self) -> String {
        let ghost = if self.first.as_ghost { ", as a ghost," } else { "" };
        format!("in {}{ghost} it {}", counted(self.count.into(), "game"), printable(&self.first.cause))
    }
}

pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
