//! Who sits at the table, and whom it waits for.

use std::cmp::Reverse;

use broadside_core::events::weapon_from;
use broadside_proto::v1::{Activity, TableSeat};
use broadside_rules::battleship::Ship;
use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    canvas::{Canvas, take_left, take_top},
    theme,
};
use crate::{
    state::{BattleshipScreen, GameScreen, SeatView, key_of},
    words::width::shortened,
};

/// A row this wide has room for the state in words, and for the ships that were hit.
const ROOMY: u16 = 28;

/// Lists the seats in rows taken off the top of the area: in two columns if `rows` are too few.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: &mut Rect,
    view: &SeatView,
    battle: Option<&BattleshipScreen>,
    rows: u16,
) {
    let is_race = battle.is_some() && view.known.is_storm();
    let mut seats: Vec<&TableSeat> = if view.known.started && !is_race {
        view.known.opponents().collect()
    } else {
        view.known.table.seats.iter().collect()
    };
    seats.sort_by_key(|seat| Reverse(public_score(view, seat)));
    let columns = if seats.len() > rows.into() { 2 } else { 1 };
    let width = area.width / columns;
    for pair in seats.chunks(columns.into()) {
        let mut line = take_top(area, 1);
        for seat in pair {
            row(canvas, take_left(&mut line, width), view, seat, battle);
        }
    }
}

fn public_score(view: &SeatView, seat: &TableSeat) -> u32 {
    let mut scores = view.known.battle.public_scores.iter();
    scores.find(|score| score.fleet == seat.fleet).map_or(0, |score| score.points)
}

fn state(view: &SeatView, seat: &TableSeat) -> (char, &'static str, Style) {
    match seat.activity() {
        Activity::Out => ('x', "out", theme::FAINT),
        Activity::Waiting if seat.ghost => ('·', "resting", theme::FAINT),
        _ if seat.in_fog => (theme::FOG.symbol, "in fog", theme::WARNING),
        _ if seat.offline => ('!', "offline", theme::WARNING),
        _ if seat.away => ('z', "away", theme::WARNING),
        Activity::Placing => match view.game {
            GameScreen::Battleship(_) => ('…', "placing", theme::ACCENT),
            GameScreen::Curuk(_) => ('…', "reading", theme::ACCENT),
        },
        Activity::Ready => ('✓', "ready", theme::GOOD),
        Activity::Aiming => ('…', "aiming", theme::ACCENT),
        Activity::Fired => ('✓', "fired", theme::GOOD),
        Activity::Passed => ('-', "passed", theme::WARNING),
        Activity::Reporting => ('…', "judging", theme::FAINT),
        Activity::Opening => ('…', "opening", theme::FAINT),
        Activity::Waiting | Activity::Unspecified => ('·', "waiting", theme::FAINT),
    }
}

/// The name comes last, so that no script or width can shift the rest.
fn row(
    canvas: &mut Canvas,
    mut row: Rect,
    view: &SeatView,
    seat: &TableSeat,
    battle: Option<&BattleshipScreen>,
) {
    let (symbol, word, style) = state(view, seat);
    let is_roomy = row.width >= ROOMY;
    let is_race = battle.is_some() && view.known.is_storm();
    let width = if is_race && !is_roomy { 1 } else { 2 };
    canvas.put(take_left(&mut row, width), Span::styled(symbol.to_string(), style));
    if is_roomy && is_race {
        let weapons: String = seat.weapons().filter_map(weapon_from).map(key_of).collect();
        canvas.put(take_left(&mut row, 4), Span::styled(weapons, theme::ACCENT));
    } else if is_roomy {
        canvas.put(take_left(&mut row, 8), Span::styled(word, style.not_bold()));
    }
    if battle.is_some() && is_roomy && (!view.known.is_spectator() || view.known.joined.party) {
        let is_ghost = seat.ghost.then(|| vec![Span::styled("ghost", theme::GHOST)]);
        let ships = Ship::ALL.map(|ship| match view.known.battle.prey.get(&(seat.fleet.clone(), ship)) {
            Some(true) => Span::styled("#", theme::FAINT),
            Some(false) if !seat.out => Span::styled(theme::letter(ship).to_string(), theme::BAD),
            _ => Span::styled("·", theme::FAINT),
        });
        canvas.put(take_left(&mut row, 6), is_ghost.unwrap_or_else(|| ships.to_vec()));
    }
    if let Some(battle) = battle {
        if view.has_several_rivals() {
            let badge = theme::fleet(seat.seat);
            canvas.put(take_left(&mut row, 1), Span::styled(badge.symbol.to_string(), badge.style));
            let is_followed = battle.followed.as_ref() == Some(&seat.fleet);
            canvas
                .put(take_left(&mut row, 1), Span::styled(if is_followed { ">" } else { "" }, theme::ACCENT));
        }
        if is_race {
            let score = format!("{:>4}", public_score(view, seat));
            canvas.put(
                take_left(&mut row, 5 - u16::from(seat.ghost && !is_roomy)),
                Span::styled(score, theme::STRONG),
            );
        }
        if seat.ghost && !is_roomy {
            canvas.put(take_left(&mut row, 1), Span::styled("†", theme::GHOST));
        }
    }
    let role = match seat {
        _ if !is_roomy || view.known.started => "",
        _ if seat.seat == view.known.joined.seat => " (you)",
        TableSeat { bot: true, .. } => " (bot)",
        _ => "",
    };
    let name = shortened(&seat.fleet, usize::from(row.width).saturating_sub(role.len() + 1));
    let name = Span::styled(
        name,
        if is_race && seat.seat == view.known.joined.seat {
            theme::CHOSEN
        } else if seat.ghost {
            theme::GHOST
        } else if seat.out {
            theme::FAINT
        } else {
            theme::PLAIN
        },
    );
    canvas.put(row, vec![name, Span::styled(role, theme::FAINT)]);
}
