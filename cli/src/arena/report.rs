//! A tournament's result as a table, JSON lines or CSV.

use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{statistics::share, tally::Tally, tournament::Tournament};

/// One entry's result. Each `_low` and `_high` bound a 95% interval.
#[derive(Debug, Serialize)]
pub(super) struct Row {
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
    /// One sentence for each way in which it forfeited, a line each.
    faults: String,
}

pub(super) fn rows(tournament: &Tournament, tallies: &[Tally]) -> Vec<Row> {
    let rows = tournament.entries.iter().zip(tallies).map(|(entry, tally)| {
        let (top_scorer, survivor) =
            (share(tally.top_scorer, tally.games), share(tally.survivor, tally.games));
        let (score, shots) = (tally.score.mean(), tournament.alone.then(|| tally.rounds.mean()));
        Row {
            bot: entry.to_string(),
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
            forfeits: tally.mishaps.iter().map(|kind| kind.count).sum(),
            faults: tally.mishaps.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
        }
    });
    rows.collect()
}

pub(super) fn json(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    rows.iter().try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?))
}

pub(super) fn csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

pub(super) fn table(out: &mut impl Write, tournament: &Tournament, rows: &[Row]) -> io::Result<()> {
    let Tournament { games, grid, seed, alone, .. } = tournament;
    let noun = if *games == 1 { "game" } else { "games" };
    writeln!(out, "{games} {noun} on {grid}, seed {seed}, with 95% intervals\n")?;

    let headings: &[&str] =
        if *alone { &["bot", "shots alone"] } else { &["bot", "top scorer", "survivor", "mean score"] };
    let mut lines = vec![headings.iter().map(ToString::to_string).collect::<Vec<_>>()];
    lines.extend(rows.iter().map(Row::cells));
    let width = |column: usize| lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
    for cells in &lines {
        let padded = cells
            .iter()
            .enumerate()
            .map(|(column, cell)| cell.clone() + &" ".repeat(width(column) - cell.width()));
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }

    for row in rows.iter().filter(|row| row.forfeits > 0) {
        writeln!(out, "\n{} forfeited:", row.bot)?;
        row.faults.lines().try_for_each(|fault| writeln!(out, "  {fault}"))?;
    }
    Ok(())
}

impl Row {
    fn cells(&self) -> Vec<String> {
        if let (Some(mean), Some(low), Some(high)) = (self.mean_shots, self.shots_low, self.shots_high) {
            return vec![self.bot.clone(), format!("{mean:.2} ({low:.2}-{high:.2})")];
        }
        let percent = |shares: [f64; 3]| {
            let [share, low, high] = shares.map(|share| 100.0 * share);
            format!("{share:4.1}% ({low:.1}-{high:.1})")
        };
        vec![
            self.bot.clone(),
            percent([self.top_scorer_share, self.top_scorer_low, self.top_scorer_high]),
            percent([self.survivor_share, self.survivor_low, self.survivor_high]),
            format!("{:3.0} ({:.0}-{:.0})", self.mean_score, self.score_low, self.score_high),
        ]
    }
}
