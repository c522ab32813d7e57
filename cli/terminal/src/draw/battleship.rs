//! Battleship in play: the target grid, the player's own fleet and the panel.

use std::time::{Duration, Instant};

use broadside_proto::v1::{Activity, Outcome};
use broadside_rules::battleship::Cell;
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    board::Board,
    canvas::{Canvas, take_left, take_top},
    layout, panel, seats,
    theme::{self, Look},
};
use crate::{
    state::{BattleshipView, ScreenState, SeatView},
    words::{clock, listed},
};

/// The time left stays this near the prompt, however wide the screen is.
const PROMPT_COLUMNS: u16 = 33;
const LITTLE_TIME: Duration = Duration::from_secs(10);

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &ScreenState, battle: &BattleshipView) {
    let view = app.view();
    let mut plan = layout::two_grids(area, battle.grid);
    let shows_own_alone = plan.second_grid.is_none() && battle.shows_own_fleet;
    let board = |caption, marked, is_clickable| Board {
        grid: battle.grid,
        caption: Line::styled(caption, theme::STRONG),
        in_view: Some(battle.aim.cursor),
        marked,
        is_clickable,
    };
    let cursor = [battle.aim.cursor];
    if !shows_own_alone {
        board("Targets", &cursor, true).draw(canvas, plan.grid, |cell| target_look(view, battle, cell));
    }
    if let Some(area) = plan.second_grid.or(shows_own_alone.then_some(plan.grid)) {
        board("Your fleet", &[], false).draw(canvas, area, |cell| own_look(battle, cell));
    }

    let area = &mut plan.panel;
    let mut keys =
        if plan.header.is_some() && !battle.is_out { vec![(KeyCode::Enter, "fire")] } else { Vec::new() };
    if plan.second_grid.is_none() {
        keys.push((KeyCode::Tab, if shows_own_alone { "targets" } else { "own fleet" }));
    }
    let has_heat = !battle.is_out && view.is_against_bots();
    keys.extend(has_heat.then_some((KeyCode::Char('#'), "heat map")));
    keys.extend([panel::HELP, panel::MENU]);
    panel::keys(canvas, area, &keys);
    header(canvas, plan.header.unwrap_or_else(|| take_top(area, 1)), view, battle);

    let mut status = take_top(area, if plan.header.is_some() { 2 } else { 4 });
    prompt(canvas, take_top(&mut status, 1), view, battle);
    let (text, style) = panel::message(app).unwrap_or_else(|| remark(view, battle, canvas.now));
    canvas.text(&mut status, &text, style);
    if plan.header.is_some() {
        let mut table = take_left(area, area.width * 4 / 9);
        take_left(area, 2);
        let rows = table.height.saturating_sub(1);
        health(canvas, &mut table, battle);
        seats::draw(canvas, &mut table, view, Some(battle), rows);
    } else {
        health(canvas, area, battle);
        seats::draw(canvas, area, view, Some(battle), area.height.saturating_sub(9));
        panel::rule(canvas, area);
    }
    panel::story(canvas, *area, app);
}

fn splash(battle: &BattleshipView, cell: Cell) -> Option<Look> {
    let (round, _) = battle.other_shots.get(&cell)?.last()?;
    Some(if *round == battle.last_round { theme::FRESH_SPLASH } else { theme::SPLASH })
}

/// In a duel the other's shots can strike only the player, so they say nothing about the targets.
fn others_hunt_too(view: &SeatView) -> bool {
    view.players() > 2
}

fn target_look(view: &SeatView, battle: &BattleshipView, cell: Cell) -> Look {
    let picked = (battle.picked == Some(cell)).then_some(theme::PICKED);
    let own_shot = || {
        let shot = battle.telling_shot(cell)?;
        Some(if battle.has_sunk_all(&shot.victims) { theme::HIT_AND_SUNK } else { theme::shot(shot.outcome) })
    };
    let heat = || theme::heat(*battle.heat.as_ref()?.cells.get(battle.grid.index_of(cell))?);
    let splash = || splash(battle, cell).filter(|_| others_hunt_too(view));
    picked.or_else(own_shot).or_else(heat).or_else(splash).unwrap_or(theme::WATER)
}

fn own_look(battle: &BattleshipView, cell: Cell) -> Look {
    let here =
        battle.fleet.iter().filter(|placed| placed.offset_of(cell).is_some()).map(|placed| placed.ship);
    let (sunk, afloat): (Vec<_>, Vec<_>) = here.partition(|ship| battle.sunk.contains(ship));
    match afloat[..] {
        [] if sunk.is_empty() => splash(battle, cell).unwrap_or(theme::WATER),
        [] => theme::WRECK,
        [ship, ..] if battle.damage.contains(&(ship, cell)) => theme::HIT,
        [ship] => theme::hull(ship),
        _ => theme::OVERLAP,
    }
}

fn header(canvas: &mut Canvas, mut row: Rect, view: &SeatView, battle: &BattleshipView) {
    canvas.put_right(&mut row, Span::styled(format!("Score {}", battle.score), theme::STRONG));
    let round = Span::styled(format!("Round {}", view.table.round.max(1)), theme::STRONG);
    let name = format!("  {}", view.narrator.name(&view.joined.fleet));
    canvas.put(row, vec![round, Span::styled(if row.width > 30 { &name } else { "" }, theme::FAINT)]);
}

fn prompt(canvas: &mut Canvas, mut row: Rect, view: &SeatView, battle: &BattleshipView) {
    row.width = row.width.min(PROMPT_COLUMNS);
    if let Some(left) = view.table.turn_ms_left.map(|left| view.left_of(left, canvas.now)) {
        let style = if left <= LITTLE_TIME && view.may_act() { theme::BAD } else { theme::STRONG };
        canvas.put_right(&mut row, Span::styled(clock(left), style));
    }
    let aim = &battle.aim;
    let target = if aim.typed.is_empty() { aim.cursor.to_string() } else { format!("{}_", aim.typed) };
    let line = match battle.picked {
        _ if aim.means_quit() => Line::styled("Quit? Enter, or Esc", theme::WARNING),
        _ if battle.is_out => Line::styled("You are out. Watching…", theme::STRONG),
        _ if view.may_act() => Line::from(vec![
            Span::styled(format!("Fire at {target}"), theme::ACCENT),
            Span::styled(" with Enter", theme::FAINT),
        ]),
        Some(cell) => Line::styled(format!("You picked {cell}."), theme::STRONG),
        None if view.own_seat().is_some_and(|seat| seat.activity() == Activity::Passed) => {
            Line::styled("You pass this round.", theme::WARNING)
        }
        None => Line::styled("Your turn comes next round.", theme::FAINT),
    };
    canvas.put(row, line);
}

/// Whom the table waits for or, while it waits for the player, what is known of the cell aimed at.
fn remark(view: &SeatView, battle: &BattleshipView, now: Instant) -> (String, Style) {
    if let Some(hindrance) = panel::hindrance(view, now) {
        return (hindrance, theme::WARNING);
    }
    if let Some(awaited) = panel::awaited(view).filter(|_| !view.may_act()) {
        return (format!("Waiting for {awaited}."), theme::PLAIN);
    }
    let cell = battle.aim.cursor;
    let own_shots = battle.own_shots.get(&cell).into_iter().flatten();
    let mut facts: Vec<String> = own_shots
        .map(|shot| match shot.outcome {
            Outcome::Hit => format!("you hit {}", view.narrator.victims(&shot.victims)),
            Outcome::TooLate => "too late, a ship was hit here before".to_owned(),
            Outcome::Miss | Outcome::Unspecified => "you missed".to_owned(),
        })
        .collect();
    facts.dedup();
    if let Some(shots) = battle.other_shots.get(&cell).filter(|_| others_hunt_too(view)) {
        let fired = view.opponents().filter(|seat| shots.iter().any(|(_, fleet)| *fleet == seat.fleet));
        facts.push(format!("{} fired here", listed(fired.map(|seat| view.narrator.name(&seat.fleet)))));
    }
    match facts[..] {
        [] if battle.last_round == 0 => {
            ("Aim with the arrows or the mouse, or type a cell.".into(), theme::FAINT)
        }
        [] => (String::new(), theme::FAINT),
        _ => (format!("{cell}: {}.", facts.join("; ")), theme::PLAIN),
    }
}

/// The player's own ships in one row, cell by cell.
fn health(canvas: &mut Canvas, area: &mut Rect, battle: &BattleshipView) {
    let mut spans = vec![Span::styled(if area.width >= 27 { "Yours " } else { "" }, theme::FAINT)];
    for placed in &battle.fleet {
        spans.extend(placed.cells().map(|cell| {
            let look = match placed.ship {
                ship if battle.sunk.contains(&ship) => theme::WRECK,
                ship if battle.damage.contains(&(ship, cell)) => theme::HIT,
                ship => theme::hull(ship),
            };
            Span::styled(look.symbol.to_string(), look.style)
        }));
        spans.push(Span::raw(" "));
    }
    canvas.line(area, spans);
}
