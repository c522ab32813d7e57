//! A league's report as one web page that needs no other file and runs no script.

use std::fmt;

use super::summary::{ArenaReport, EntrySummary};
use crate::{folder::loss_file, rating::BASE_RATING, statistics::Estimate};

const STYLE: &str = include_str!("report.css");
/// The axis takes the first of these steps that needs no more than [`MOST_TICKS`].
const TICK_STEPS: [f64; 7] = [25.0, 50.0, 100.0, 250.0, 500.0, 1000.0, 5000.0];
const MOST_TICKS: f64 = 8.0;

pub(crate) fn html(report: &ArenaReport) -> String {
    let ranking = report.ranking();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>broadside league</title>
<style>{STYLE}</style>
<main>
<h1>broadside league</h1>
<p>{}. {}</p>
{}
<p>Each bar is a 95% interval. {}</p>
<h2>Head to head</h2>
<p>How often the row finished ahead of the column, in percent. A tie counts half.</p>
{}
<h2>Worst losses and forfeits</h2>
<p>Open a file of this folder with <code>broadside replay</code>. For any other game, add <code>--again</code>
and its number to the league's command.</p>
<div class="entries">{}</div>
</main>
</html>
"#,
        Escaped(&report.conditions()),
        report.length(),
        ranking_table(report, &ranking),
        Escaped(&report.scale()),
        cross_table(report, &ranking),
        ranking.iter().map(|summary| troubles(report, summary)).collect::<String>(),
    )
}

/// From one tick to another, round all intervals.
struct RatingAxis {
    from: f64,
    to: f64,
    step: f64,
}

impl RatingAxis {
    fn round(ratings: impl Iterator<Item = Estimate>) -> Self {
        let (low, high) = ratings.fold((BASE_RATING - 1.0, BASE_RATING + 1.0), |(low, high), rating| {
            (low.min(rating.low), high.max(rating.high))
        });
        let step = TICK_STEPS.into_iter().find(|step| high - low <= step * MOST_TICKS).unwrap_or(high - low);
        Self { from: (low / step).floor() * step, to: (high / step).ceil() * step, step }
    }

    fn percent(&self, rating: f64) -> f64 {
        100.0 * (rating - self.from) / (self.to - self.from)
    }

    fn labels(&self) -> String {
        let ticks = (0..=((self.to - self.from) / self.step).round() as u32)
            .map(|tick| self.from + f64::from(tick) * self.step);
        ticks
            .map(|tick| format!(r#"<span style="left:{:.2}%">{tick:.0}</span>"#, self.percent(tick)))
            .collect()
    }
}

fn ranking_table(report: &ArenaReport, ranking: &[&EntrySummary]) -> String {
    let axis = RatingAxis::round(ranking.iter().filter_map(|summary| summary.rating));
    let rows = ranking.iter().filter_map(|summary| {
        let Estimate { value, low, high } = summary.rating?;
        Some(format!(
            r#"<tr><td>{}<th scope="row">{}<td><b>{value:.0}</b><td class="margin">± {:.0}<td class="plot"><div><i style="left:{:.2}%;right:{:.2}%"></i><b style="left:{:.2}%"></b></div><td>{:.0}%<td>{}
"#,
            report.place_of(summary),
            name(summary),
            high - value,
            axis.percent(low),
            100.0 - axis.percent(high),
            axis.percent(value),
            100.0 * summary.top_scorer.value,
            summary.tally.forfeits,
        ))
    });
    format!(
        r#"<table class="ranking" style="--tick:{:.4}%">
<thead><tr><th>#<th class="name">Bot<th colspan="2" class="name">Rating<th class="plot"><div>{}</div><th>Top scorer<th>Forfeits
<tbody>{}</table>"#,
        axis.percent(axis.from + axis.step),
        axis.labels(),
        rows.collect::<String>(),
    )
}

fn cross_table(report: &ArenaReport, ranking: &[&EntrySummary]) -> String {
    let cell = |row: &EntrySummary, column: &EntrySummary| {
        let (won, lost) = (row.tally.half_points[column.index], column.tally.half_points[row.index]);
        if won + lost == 0 {
            return "<td>".to_owned();
        }
        let (percent, games) = (100.0 * f64::from(won) / f64::from(won + lost), (won + lost) / 2);
        let (side, depth) = (if won >= lost { "ahead" } else { "behind" }, (percent - 50.0).abs() / 100.0);
        format!(
            r#"<td class="{side}" style="--depth:{depth:.2}" title="{} of {games}">{percent:.0}"#,
            f64::from(won) / 2.0
        )
    };
    let heads = ranking.iter().map(|column| format!(r#"<th scope="col">{}"#, name(column)));
    let rows = ranking.iter().map(|row| {
        let cells: String = ranking.iter().map(|column| cell(row, column)).collect();
        format!("<tr><td>{}<th scope=\"row\">{}{cells}\n", report.place_of(row), name(row))
    });
    format!(
        r#"<div class="wide" tabindex="0"><table class="cross"><thead><tr><td colspan="2">{}
<tbody>{}</table></div>"#,
        heads.collect::<String>(),
        rows.collect::<String>(),
    )
}

fn troubles(report: &ArenaReport, summary: &EntrySummary) -> String {
    let loss = match report.worst_loss(summary).zip(summary.tally.worst_loss) {
        Some((words, lost)) if report.kept_losses.contains(&lost.game) => {
            format!("Worst loss in {}<br><code>{}</code>", Escaped(&words), loss_file(lost.game))
        }
        Some((words, _)) => format!("Worst loss in {}", Escaped(&words)),
        None => "It lost no game.".to_owned(),
    };
    let mishaps = summary.tally.mishaps();
    let causes = mishaps.iter().map(|kind| {
        let stderr = kind.first.stderr.join("\n");
        let stderr = if stderr.is_empty() { stderr } else { format!("<pre>{}</pre>", Escaped(&stderr)) };
        format!(
            r#"<p class="cause">From game {}: {}</p>{stderr}"#,
            kind.first_game,
            Escaped(&kind.sentence())
        )
    });
    let class = if mishaps.is_empty() { "" } else { r#" class="failing""# };
    format!(
        "<section{class}><h3>{}</h3><p>{loss}</p>{}</section>\n",
        name(summary),
        causes.collect::<String>()
    )
}

fn name(summary: &EntrySummary) -> String {
    format!(
        r#"<bdi title="{}">{}</bdi>"#,
        Escaped(&summary.entry.pilot.to_string()),
        Escaped(&summary.entry.name)
    )
}

/// Stays text, between tags and in an attribute in double quotes.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' => write!(formatter, "&#{};", u32::from(character)),
            _ => write!(formatter, "{character}"),
        })
    }
}
