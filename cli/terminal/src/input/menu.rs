//! Moving through a menu, on any screen.

use crossterm::event::KeyCode;

use super::gesture::{Gesture, Spot};
use crate::state::{Menu, MenuEffect};

/// Until an item is chosen, the effect is that the same menu stays open.
pub(super) fn respond(mut menu: Menu, gesture: Gesture) -> MenuEffect {
    match gesture {
        Gesture::Key(KeyCode::Esc) => return MenuEffect::Close,
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ')) => return menu.items.swap_remove(menu.chosen).1,
        Gesture::Click(Spot::Row(row)) if row < menu.items.len() => return menu.items.swap_remove(row).1,
        Gesture::Key(KeyCode::Up | KeyCode::BackTab) => menu.move_by(-1),
        Gesture::Key(KeyCode::Down | KeyCode::Tab) => menu.move_by(1),
        Gesture::Wheel(notches) => menu.move_by(notches.into()),
        _ => {}
    }
    MenuEffect::Open(menu)
}
