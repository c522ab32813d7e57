//! The report for programs and spreadsheets: one record for each entry, in the order of `--bots`.

use std::io::{self, Write};

use serde::Serialize;

use super::summary::{ArenaReport, EntrySummary};
use crate::schedule::Meetings;

/// Each `_low` and `_high` bound a 95% interval.
#[derive(Debug, Serialize)]
struct EntryRecord {
    bot: String,
    games: u32,
    top_scorer_share: f64,
    top_scorer_low: f64,
    top_scorer_high: f64,
    survivor_share: f64,
    survivor_low: f64,
    survivor_high: f64,
    mean_score: f64,
    score_low: f64,
    score_high: f64,
    /// Only when each bot plays alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_shots: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shots_low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shots_high: Option<f64>,
    forfeits: u32,
    /// One sentence for each way in which it failed, a line each.
    faults: String,
    /// The end of it in the first game of each way.
    stderr: String,
    name: String,
    median_rounds: u32,
    /// Only in a league.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_high: Option<f64>,
    /// The game's number, or 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_loss: Option<u64>,
}

pub(crate) fn json(out: &mut dyn Write, report: &ArenaReport) -> io::Result<()> {
    let mut records = report.entries.iter().map(|summary| record(report, summary, |text| text));
    records.try_for_each(|record| writeln!(out, "{}", serde_json::to_string(&record)?))
}

pub(crate) fn csv(out: &mut dyn Write, report: &ArenaReport) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    report.entries.iter().try_for_each(|summary| writer.serialize(record(report, summary, no_formula)))?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// A spreadsheet takes a cell that starts with an apostrophe for text.
fn no_formula(text: String) -> String {
    let starts_formula = |first: char| "=+-@＝＋－＠".contains(first);
    if text.trim_start().starts_with(starts_formula) { format!("'{text}") } else { text }
}

fn record(report: &ArenaReport, summary: &EntrySummary, as_cell: fn(String) -> String) -> EntryRecord {
    let &EntrySummary { entry, tally, top_scorer, survivor, rating, .. } = summary;
    let (score, mishaps) = (tally.score.mean(), tally.mishaps());
    let shots = (report.tournament.meetings == Meetings::Alone).then(|| tally.shots.mean());
    let stderr: Vec<_> = mishaps.iter().flat_map(|kind| kind.first.stderr.clone()).collect();
    EntryRecord {
        bot: as_cell(entry.pilot.to_string()),
        games: tally.games,
        top_scorer_share: top_scorer.value,
        top_scorer_low: top_scorer.low,
        top_scorer_high: top_scorer.high,
        survivor_share: survivor.value,
        survivor_low: survivor.low,
        survivor_high: survivor.high,
        mean_score: score.value,
        score_low: score.low,
        score_high: score.high,
        mean_shots: shots.map(|shots| shots.value),
        shots_low: shots.map(|shots| shots.low),
        shots_high: shots.map(|shots| shots.high),
        forfeits: tally.forfeits,
        faults: as_cell(mishaps.iter().map(|kind| kind.sentence()).collect::<Vec<_>>().join("\n")),
        stderr: as_cell(stderr.join("\n")),
        name: as_cell(entry.name.clone()),
        median_rounds: tally.rounds.median(),
        rating: rating.map(|rating| rating.value),
        rating_low: rating.map(|rating| rating.low),
        rating_high: rating.map(|rating| rating.high),
        worst_loss: rating.map(|_| tally.worst_loss.map_or(0, |lost| lost.game)),
    }
}
