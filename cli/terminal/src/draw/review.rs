//! The end screen and the replay of Battleship: every fleet, the standings and the verdicts.

use std::collections::{BTreeMap, BTreeSet};

use broadside_proto::{
    printable,
    v1::{GameOver, Outcome, ProgramOutput, Verdict},
};
use broadside_rules::battleship::{Cell, Grid};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    board::Board,
    canvas::{Canvas, take_bottom, take_left, take_top},
    layout, panel,
    theme::{self, Look},
};
use crate::{
    input::Spot,
    state::{RevealedFleet, Review, ScreenState},
    words::{
        self, standings, storm,
        story::Narrator,
        width::{shortened, wrapped},
    },
};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &ScreenState, grid: Grid, review: &Review) {
    let Some(over) = &app.view().known.over else { return };
    let (mut plan, scrubber) = (layout::one_grid(area, grid), review.scrubber);
    let focus = review.focus.and_then(|index| review.fleets.get(index));
    let narrator = &app.view().narrator;

    let shooters = review.fleets.iter().filter(|fleet| is_shown(fleet, focus) && !scrubber.is_at_end());
    let shots = shooters.flat_map(|fleet| fleet.aimed_at(grid, scrubber.step, focus.is_some()));
    let caption = focus.map_or("All fleets".to_owned(), |fleet| narrator.name(&fleet.standing.fleet));
    let board = Board {
        grid,
        caption: Line::styled(caption, theme::STRONG),
        in_view: grid.cell(0, if review.shows_bottom { grid.side() - 1 } else { 0 }),
        marked: &shots.collect::<Vec<_>>(),
        is_clickable: false,
    };
    let looks = looks(grid, review, focus);
    board.draw(canvas, plan.grid, |cell| looks.get(&cell).copied().unwrap_or(theme::WATER));

    let area = &mut plan.panel;
    panel::end_keys(canvas, area, app, &[(KeyCode::Down, "each fleet")]);
    if scrubber.last > 0 {
        panel::scrubber(canvas, take_bottom(area, 1), scrubber);
    }
    let title = match scrubber.is_at_end() {
        true => format!("Game over: {}", words::counted(over.rounds, "round", "rounds")),
        false => format!("Round {} of {}", scrubber.step, scrubber.last),
    };
    let wave =
        storm::wave_of(&app.view().known.joined, scrubber.step as u32).filter(|_| !scrubber.is_at_end());
    let wave = wave.map(|(number, wave)| format!(", wave {number}, ×{}", wave.worth));
    canvas.line(area, Span::styled(title + &wave.unwrap_or_default(), theme::ACCENT));
    for (index, fleet) in review.fleets.iter().enumerate() {
        let row = take_top(area, 1);
        canvas.spot(row, Spot::Row(index));
        standing(canvas, row, fleet, review, review.focus == Some(index));
    }
    panel::rule(canvas, area);
    let texts = match focus {
        _ if !scrubber.is_at_end() => round(narrator, review, focus),
        Some(fleet) => account(fleet),
        None => summary(over, narrator),
    };
    fill(canvas, area, &texts);
    let outputs = words::replay::printed_in(&app.printed, scrubber.step, scrubber.last);
    let outputs = outputs.filter(|output| focus.is_none_or(|fleet| fleet.standing.fleet == output.fleet));
    printed(canvas, area, narrator, &outputs.collect::<Vec<_>>());
}

/// The programs share the rows that are left, and each shows the end of what it printed.
fn printed(canvas: &mut Canvas, area: &mut Rect, narrator: &Narrator, outputs: &[&ProgramOutput]) {
    for (index, output) in outputs.iter().enumerate() {
        let room = (usize::from(area.height) / (outputs.len() - index)).saturating_sub(1).max(1);
        let lines: Vec<_> = output.lines.iter().map(|line| printable(line)).collect();
        let rows: Vec<_> = lines.iter().flat_map(|line| wrapped(line, area.width.into())).collect();
        canvas.line(area, Span::styled(format!("{} printed:", narrator.name(&output.fleet)), theme::FAINT));
        for row in &rows[rows.len().saturating_sub(room)..] {
            canvas.line(area, Span::styled(row.to_string(), theme::PLAIN));
        }
    }
}

/// Says so when not everything fits.
fn fill(canvas: &mut Canvas, area: &mut Rect, texts: &[(String, Style)]) {
    let rows: usize = texts.iter().map(|(text, _)| wrapped(text, area.width.into()).len()).sum();
    if rows > area.height.into() {
        canvas.put(take_bottom(area, 1), Span::styled("… ↑↓ for each fleet", theme::FAINT));
    }
    for (text, style) in texts {
        canvas.text(area, text, *style);
    }
}

fn is_shown(fleet: &RevealedFleet, focus: Option<&RevealedFleet>) -> bool {
    focus.is_none_or(|focus| focus.standing.seat == fleet.standing.seat)
}

/// Painted in layers: all shots, the fleets, and over them the fleet in focus with its own shots.
fn looks(grid: Grid, review: &Review, focus: Option<&RevealedFleet>) -> BTreeMap<Cell, Look> {
    let step = review.scrubber.step;
    let shots = review.fleets.iter().flat_map(|fleet| fleet.shots(grid, step));
    let mut looks: BTreeMap<_, _> = shots.map(|(cell, _)| (cell, theme::SPLASH)).collect();
    let mut hulls = BTreeMap::new();
    for fleet in &review.fleets {
        let seat = fleet.standing.seat;
        let hull = if focus.is_some() { theme::distant_fleet(seat) } else { theme::fleet(seat) };
        for cell in fleet.ships.iter().flat_map(|ship| ship.cells()).collect::<BTreeSet<_>>() {
            let overlap =
                if focus.is_some() { Look { style: hull.style, ..theme::OVERLAP } } else { theme::OVERLAP };
            hulls.entry(cell).and_modify(|look| *look = overlap).or_insert(hull);
        }
    }
    looks.extend(hulls);
    if let Some(fleet) = focus {
        // A hit stays, whatever is fired there later.
        let hits = fleet.shots(grid, step).filter(|&(_, outcome)| outcome == Outcome::Hit);
        looks.extend(fleet.shots(grid, step).chain(hits).map(|(cell, outcome)| (cell, theme::shot(outcome))));
        let style = theme::fleet(fleet.standing.seat).style;
        for ship in &fleet.ships {
            looks.extend(ship.cells().map(|cell| (cell, Look { symbol: theme::letter(ship.ship), style })));
        }
    }
    let shown = review.fleets.iter().filter(|fleet| is_shown(fleet, focus));
    for cell in shown.flat_map(|fleet| fleet.damage(grid, step)) {
        looks.entry(cell).and_modify(|look| *look = theme::struck(*look));
    }
    for cell in
        review.fleets.iter().filter(|fleet| is_shown(fleet, focus)).flat_map(|fleet| fleet.wrecks(grid, step))
    {
        looks.entry(cell).and_modify(|look| look.symbol = theme::WRECK.symbol);
    }
    let contacts =
        focus.and_then(|fleet| fleet.until(step).last()).into_iter().flat_map(|round| &round.contacts);
    looks.extend(contacts.filter_map(|cell| Some((grid.parse_cell(cell).ok()?, theme::CONTACT))));
    looks
}

/// The name comes last, so that no script or width can shift the rest.
fn standing(canvas: &mut Canvas, mut row: Rect, fleet: &RevealedFleet, review: &Review, has_focus: bool) {
    let (standing, scrubber) = (&fleet.standing, review.scrubber);
    let badge = theme::fleet(standing.seat);
    canvas.put(take_left(&mut row, 1), Span::styled(if has_focus { ">" } else { "" }, theme::ACCENT));
    canvas.put(take_left(&mut row, 1), Span::styled(badge.symbol.to_string(), badge.style));
    let so_far = fleet.until(scrubber.step).last().map_or(0, |round| round.score);
    let score = if scrubber.is_at_end() { standing.score } else { so_far };
    canvas.put(take_left(&mut row, 6), Span::styled(format!("{score:>5}"), theme::STRONG));
    if scrubber.is_at_end() {
        let (symbol, style) = match standing.verdict() {
            Verdict::Honest => ("✓", theme::GOOD),
            Verdict::Cheated => ("✗", theme::BAD),
            Verdict::Unverified | Verdict::Unspecified => ("?", theme::WARNING),
        };
        let word = standings::verdict_word(standing.verdict());
        let (width, verdict) = if row.width >= 30 { (11, word) } else { (2, symbol) };
        canvas.put(take_left(&mut row, width), Span::styled(verdict, style.not_bold()));
    }
    let is_out = (1..=scrubber.step).contains(&(standing.out_in_round as usize));
    let style = match scrubber.is_at_end() {
        true if standing.victory => theme::GOOD,
        false if is_out => theme::FAINT,
        _ => theme::PLAIN,
    };
    canvas.put(row, Span::styled(shortened(&standing.fleet, row.width.into()), style));
}

fn summary(over: &GameOver, narrator: &Narrator) -> Vec<(String, Style)> {
    let mut over = over.clone();
    for standing in &mut over.standings {
        let you = if standing.fleet == narrator.listener { " (you)" } else { "" };
        standing.fleet = narrator.name(&standing.fleet) + you;
    }
    let is_clean = over.standings.iter().all(|standing| standing.verdict() == Verdict::Honest);
    let verdicts = standings::verdicts(&over).into_iter();
    let verdicts = verdicts.map(|verdict| (verdict, if is_clean { theme::PLAIN } else { theme::WARNING }));
    standings::titles(&over).map(|title| (title, theme::STRONG)).into_iter().chain(verdicts).collect()
}

fn account(fleet: &RevealedFleet) -> Vec<(String, Style)> {
    let standing = &fleet.standing;
    let honest = || (format!("{} played honestly.", printable(&standing.fleet)), theme::PLAIN);
    let verdict = standings::finding(standing).map_or_else(honest, |finding| (finding, theme::WARNING));
    let mut texts = vec![verdict, (words::sentence(&standings::fate(standing)), theme::PLAIN)];
    texts.extend(standing.top_scorer.then(|| ("Top scorer.".to_owned(), theme::GOOD)));
    texts.extend(standing.survivor.then(|| ("Survivor.".to_owned(), theme::GOOD)));
    texts.extend(fleet.ships.is_empty().then(|| ("Its fleet is not known.".to_owned(), theme::FAINT)));
    texts
}

/// What each shot of the round did: the hits first.
fn round(narrator: &Narrator, review: &Review, focus: Option<&RevealedFleet>) -> Vec<(String, Style)> {
    let shown = review.fleets.iter().filter(|fleet| is_shown(fleet, focus));
    let mut rounds: Vec<_> = shown
        .filter_map(|fleet| Some((&fleet.standing.fleet, fleet.until(review.scrubber.step).last()?)))
        .collect();
    rounds.sort_by_key(|(_, round)| round.volley.iter().map(|shot| shot.outcome).min().unwrap_or(i32::MAX));
    let notes = rounds.into_iter().flat_map(|(fleet, round)| narrator.retell(fleet, round));
    notes.map(|note| (note.text, theme::tone(note.tone))).collect()
}
