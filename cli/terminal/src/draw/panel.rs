//! The parts that several screens have: keys, the state of the table, the story and the scrubber.

use std::time::Instant;

use broadside_proto::v1::Phase;
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, take_bottom, take_left, take_top},
    theme,
};
use crate::{
    input::Spot,
    state::{ScreenState, Scrubber, SeatView, Surroundings},
    words::{
        CANNOT_SAVE, clock, listed, storm,
        story::{Note, Tone},
        width::wrapped,
    },
};

/// A key, and what it does.
pub(super) type KeyHint = (KeyCode, &'static str);

pub(super) const HELP: KeyHint = (KeyCode::Char('?'), "help");
pub(super) const MENU: KeyHint = (KeyCode::Esc, "menu");

pub(super) fn key_name(key: KeyCode) -> String {
    match key {
        // crossterm calls it Return on macOS.
        KeyCode::Enter => "Enter".to_owned(),
        KeyCode::Left => "←".to_owned(),
        KeyCode::Right => "→".to_owned(),
        KeyCode::Down => "↓".to_owned(),
        KeyCode::Backspace => "Backspace".to_owned(),
        other => other.to_string(),
    }
}

/// Lists keys in rows taken off the bottom of the area. Each can be clicked.
pub(super) fn keys(canvas: &mut Canvas, area: &mut Rect, keys: &[KeyHint]) {
    let width_of = |(key, what): KeyHint| (key_name(key).width() + 1 + what.width()) as u16;
    let mut rows: Vec<(u16, Vec<KeyHint>)> = Vec::new();
    for &key in keys {
        match rows.last_mut() {
            Some((used, row)) if *used + 2 + width_of(key) <= area.width => {
                *used += 2 + width_of(key);
                row.push(key);
            }
            _ => rows.push((width_of(key), vec![key])),
        }
    }
    let mut place = take_bottom(area, (rows.len() as u16).min(area.height / 4).max(1));
    for (_, row) in rows {
        let mut line = take_top(&mut place, 1);
        for (key, what) in row {
            let button = take_left(&mut line, width_of((key, what)));
            let name = Span::styled(key_name(key), theme::ACCENT);
            canvas.put(button, vec![name, Span::styled(format!(" {what}"), theme::FAINT)]);
            canvas.spot(button, Spot::Key(key));
            take_left(&mut line, 2);
        }
    }
}

/// The keys of any game that is not over.
pub(super) fn usual_keys(app: &ScreenState) -> impl Iterator<Item = KeyHint> {
    let way_out = match app.venue {
        Surroundings::Table | Surroundings::LocalTable => None,
        Surroundings::Room => Some((KeyCode::Char('/'), "room")),
        Surroundings::Gallery => Some((KeyCode::Char('q'), "quit")),
    };
    way_out.into_iter().chain([HELP, MENU])
}

/// The keys of any finished game, with those of this one.
pub(super) fn end_keys(canvas: &mut Canvas, area: &mut Rect, app: &ScreenState, own: &[KeyHint]) {
    let ways_on: &[KeyHint] = match app.venue {
        Surroundings::Table | Surroundings::LocalTable => {
            &[(KeyCode::Char('r'), "rematch"), (KeyCode::Char('q'), "quit")]
        }
        Surroundings::Room => &[(KeyCode::Char('r'), "play again"), (KeyCode::Char('q'), "room")],
        Surroundings::Gallery => &[(KeyCode::Char('q'), "quit")],
    };
    keys(canvas, area, &[ways_on, &[HELP, (KeyCode::Char(' '), "replay")], own].concat());
    if let Some(fleet) = &app.view().rematch {
        let offer = format!("{} offers a rematch.", app.view().narrator.name(fleet));
        let mut place = take_bottom(area, wrapped(&offer, area.width.into()).len() as u16);
        canvas.text(&mut place, &offer, theme::GOOD);
    }
}

/// What keeps the table from going on, other than somebody thinking.
pub(super) fn hindrance(view: &SeatView, now: Instant) -> Option<String> {
    let table = &view.known.table;
    let grace = table.grace_ms_left.map(|left| format!(" ({} left)", clock(view.left_of(left, now))));
    if table.cannot_save {
        Some(CANNOT_SAVE.to_owned())
    } else if table.reconnecting {
        let has_clock = view.known.started && view.known.has_clocks();
        let warning = if has_clock || table.turn_ms_left.is_some() { " Time may be running." } else { "" };
        Some(format!("Reconnecting…{warning}"))
    } else if table.paused {
        Some("Paused: no deadline runs.".to_owned())
    } else if table.phase() == Phase::Opening {
        let awaited = awaited(view).map(|names| format!(" Waiting for {names}"));
        Some(format!("Play is over.{}{}", awaited.unwrap_or_default(), grace.unwrap_or_default()))
    } else if let Some((fleets, _)) = storm::missed(table) {
        Some(format!("In fog: {}{}", names(view, fleets.into_iter())?, grace?))
    } else if view.known.is_storm()
        && view.known.started
        && table.stopped
        && table.seats.iter().all(|seat| !seat.awaited)
    {
        Some("The storm waits for a person to play.".to_owned())
    } else {
        let offline = view.known.opponents().filter(|seat| seat.offline && !seat.out && !seat.in_fog);
        let offline = names(view, offline.map(|seat| &seat.fleet));
        Some(format!("Offline: {}{}", offline?, grace.unwrap_or_default()))
    }
}

/// The others for whom the table waits.
pub(super) fn awaited(view: &SeatView) -> Option<String> {
    names(view, view.known.opponents().filter(|seat| seat.awaited).map(|seat| &seat.fleet))
}

fn names<'a>(view: &SeatView, fleets: impl Iterator<Item = &'a String>) -> Option<String> {
    let names: Vec<String> = fleets.map(|fleet| view.narrator.name(fleet)).collect();
    match names.len() {
        0 => None,
        1 | 2 => Some(listed(names)),
        several => Some(format!("{several} players")),
    }
}

pub(super) fn message(app: &ScreenState) -> Option<(String, Style)> {
    app.message.as_ref().map(|note| (note.text.clone(), theme::tone(note.tone)))
}

/// The newest notes that fit, oldest first.
pub(super) fn notes(canvas: &mut Canvas, mut area: Rect, all: &[Note], scrolled: usize) {
    let mut lines = Vec::new();
    let newest_first = all.iter().rev().filter(|note| note.tone != Tone::Pictured);
    let mut notes = newest_first.skip(scrolled).peekable();
    while let Some(note) = notes.peek() {
        let texts = wrapped(&note.text, usize::from(area.width).saturating_sub(2));
        if !lines.is_empty() && lines.len() + texts.len() > area.height.into() {
            break;
        }
        let mark = match note.tone {
            Tone::Shot(outcome) => theme::shot(outcome).symbol,
            Tone::Fog => theme::FOG.symbol,
            Tone::Good => '+',
            Tone::Chat => ' ',
            _ => '-',
        };
        for (index, text) in texts.into_iter().enumerate().rev() {
            let mark = if index == 0 { mark } else { ' ' };
            lines.push(Line::styled(format!("{mark} {text}"), theme::tone(note.tone)));
        }
        notes.next();
    }
    canvas.drawn.earlier_notes = scrolled + notes.count();
    for line in lines.into_iter().rev() {
        canvas.line(&mut area, line);
    }
}

/// A bar that shows how far a finished game has been played, and can be clicked or dragged.
pub(super) fn scrubber(canvas: &mut Canvas, mut row: Rect, scrubber: Scrubber) {
    for (key, place) in [(KeyCode::Left, take_left(&mut row, 2)), (KeyCode::Right, take_left(&mut row, 2))] {
        canvas.put(place, Span::styled(key_name(key), theme::ACCENT));
        canvas.spot(place, Spot::Key(key));
    }
    let gaps = usize::from(row.width).saturating_sub(1).max(1);
    let knob = (scrubber.step * gaps + scrubber.last / 2) / scrubber.last.max(1);
    for (index, place) in row.columns().enumerate() {
        let (symbol, style) = match index.cmp(&knob) {
            std::cmp::Ordering::Less => ("━", theme::ACCENT),
            std::cmp::Ordering::Equal => ("●", theme::ACCENT),
            std::cmp::Ordering::Greater => ("─", theme::FAINT),
        };
        canvas.put(place, Span::styled(symbol, style));
        canvas.spot(place, Spot::Step((index * scrubber.last + gaps / 2) / gaps));
    }
}

/// A faint line across a row taken off the top of the area.
pub(super) fn rule(canvas: &mut Canvas, area: &mut Rect) {
    canvas.line(area, Span::styled("─".repeat(area.width.into()), theme::FAINT));
}
