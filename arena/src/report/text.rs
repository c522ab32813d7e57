//! The report for a terminal.

use std::io::{self, Write};

use broadside_proto::printable;
use unicode_width::UnicodeWidthStr;

use super::summary::{ArenaReport, EntrySummary, counted};
use crate::{result::GameResult, schedule::Meetings, statistics::Estimate, tournament::Tournament};

pub(crate) fn text(out: &mut dyn Write, report: &ArenaReport) -> io::Result<()> {
    writeln!(out, "{}, with 95% intervals\n", report.conditions())?;
    let headings: &[&str] = match report.tournament.meetings {
        Meetings::AllAtOnce => &["bot", "top scorer", "survivor", "mean score"],
        Meetings::Alone => &["bot", "shots alone"],
        Meetings::League(_) => &["#", "bot", "rating", "top scorer", "forfeits", "worst loss"],
    };
    let mut rows = vec![headings.iter().map(ToString::to_string).collect()];
    rows.extend(report.ranking().into_iter().map(|summary| cells(report, summary)));
    aligned(out, &rows)?;
    writeln!(out, "\n{}", report.length())?;
    if report.tournament.table_size().is_some() {
        writeln!(out, "{}\nTo see a game, add --again and its number to the same command.", report.scale())?;
    }

    for EntrySummary { entry, tally, .. } in report.ranking() {
        if !tally.mishaps().is_empty() {
            writeln!(out, "\n{} {}:", entry.name, if tally.forfeits > 0 { "forfeited" } else { "failed" })?;
        }
        for kind in tally.mishaps() {
            writeln!(out, "  {}\n    first in game {}", kind.sentence(), kind.first_game)?;
            quote(out, &kind.first.stderr)?;
        }
    }
    Ok(())
}

pub(crate) fn one_game(out: &mut dyn Write, tournament: &Tournament, result: &GameResult) -> io::Result<()> {
    writeln!(out, "Game {} took {}.", result.game, counted(result.rounds.into(), "round"))?;
    for seat in &result.seats {
        let title = if seat.top_scorer { ", top scorer" } else { "" };
        writeln!(out, "  {}: {} points{title}", tournament.entries[seat.entry].name, seat.score)?;
        if let Some(mishap) = &seat.mishap {
            writeln!(out, "    it {}", mishap.cause)?;
            quote(out, &mishap.stderr)?;
        }
    }
    Ok(())
}

fn cells(report: &ArenaReport, summary: &EntrySummary) -> Vec<String> {
    let &EntrySummary { entry, tally, top_scorer, survivor, rating, .. } = summary;
    let percent = |share: Estimate| {
        format!("{:4.1}% ({:.1}-{:.1})", 100.0 * share.value, 100.0 * share.low, 100.0 * share.high)
    };
    let name = entry.name.clone();
    match rating {
        Some(Estimate { value, high, .. }) => vec![
            report.place_of(summary).to_string(),
            name,
            format!("{value:4.0} ± {:.0}", high - value),
            format!("{:5.1}%", 100.0 * top_scorer.value),
            tally.forfeits.to_string(),
            report.worst_loss(summary).unwrap_or_default(),
        ],
        None if report.tournament.meetings == Meetings::Alone => {
            let Estimate { value, low, high } = tally.shots.mean();
            vec![name, format!("{value:.2} ({low:.2}-{high:.2})")]
        }
        None => {
            let Estimate { value, low, high } = tally.score.mean();
            vec![name, percent(top_scorer), percent(survivor), format!("{value:3.0} ({low:.0}-{high:.0})")]
        }
    }
}

fn aligned(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
    for cells in rows {
        let padded = cells
            .iter()
            .enumerate()
            .map(|(column, cell)| cell.clone() + &" ".repeat(width(column) - cell.width()));
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn quote(out: &mut dyn Write, stderr: &[String]) -> io::Result<()> {
    stderr.iter().try_for_each(|line| writeln!(out, "    | {}", printable(line)))
}
