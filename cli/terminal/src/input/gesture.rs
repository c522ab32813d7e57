//! What the terminal reports, boiled down to what the screens tell apart.

use broadside_rules::battleship::Cell;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::layouts::latin;
use crate::state::ScreenAction;

/// What a place on the screen stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    /// A button that does what a key does.
    Key(KeyCode),
    Cell(Cell),
    /// A row of the menu or of the standings.
    Row(usize),
    /// A round or move of a finished game.
    Step(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Key(KeyCode),
    Click(Spot),
    RightClick(Spot),
    Drag(Spot),
    /// By this many notches, downwards.
    Wheel(i8),
    /// Ctrl-C.
    Interrupt,
}

/// How a screen took a gesture.
pub(super) enum GestureResult {
    Act(ScreenAction),
    Refuse(String),
    Done,
    /// It means nothing there, so it may mean what it does everywhere.
    Ignored,
}

impl Gesture {
    pub(super) fn of(event: &Event, spots: &[(Rect, Spot)]) -> Option<Self> {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => pressed(key),
            Event::Mouse(mouse) => pointed(mouse, spots),
            _ => None,
        }
    }

    /// Whether it is one of those that make a choice final.
    pub(super) fn confirms(self) -> bool {
        matches!(self, Self::Key(KeyCode::Enter | KeyCode::Char(' ')) | Self::Click(_))
    }
}

fn pressed(key: KeyEvent) -> Option<Gesture> {
    let code = key.code.as_char().map_or(key.code, |character| KeyCode::Char(latin(character)));
    // AltGr, which some keyboards need for `#`, comes as Control and Alt together.
    match (key.modifiers == KeyModifiers::CONTROL, code) {
        (false, code) => Some(Gesture::Key(code)),
        (true, KeyCode::Char('c')) => Some(Gesture::Interrupt),
        (true, KeyCode::Char('j')) => Some(Gesture::Key(KeyCode::Enter)),
        (true, KeyCode::Char('h')) => Some(Gesture::Key(KeyCode::Backspace)),
        (true, _) => None,
    }
}

fn pointed(mouse: MouseEvent, spots: &[(Rect, Spot)]) -> Option<Gesture> {
    let position = Position::new(mouse.column, mouse.row);
    let spot = spots.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, spot)| spot);
    match (mouse.kind, spot) {
        (MouseEventKind::Down(MouseButton::Left), Some(Spot::Key(key))) => Some(Gesture::Key(key)),
        (MouseEventKind::Down(MouseButton::Left), Some(spot)) => Some(Gesture::Click(spot)),
        (MouseEventKind::Down(MouseButton::Right), Some(spot)) => Some(Gesture::RightClick(spot)),
        (MouseEventKind::Drag(MouseButton::Left), Some(spot)) => Some(Gesture::Drag(spot)),
        (MouseEventKind::ScrollUp, _) => Some(Gesture::Wheel(-1)),
        (MouseEventKind::ScrollDown, _) => Some(Gesture::Wheel(1)),
        _ => None,
    }
}
