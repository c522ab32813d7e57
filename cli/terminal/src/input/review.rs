//! Stepping through a finished game.

use crossterm::event::KeyCode;

use super::gesture::{Gesture, GestureResult, Spot};
use crate::state::{GameScreen, Review, SeatView};

pub(super) fn respond(view: &mut SeatView, gesture: Gesture) -> GestureResult {
    let Some(scrubber) = view.scrubber() else { return GestureResult::Ignored };
    match gesture {
        Gesture::Key(KeyCode::Left) => scrubber.go_by(-1),
        Gesture::Key(KeyCode::Right) => scrubber.go_by(1),
        Gesture::Key(KeyCode::Char('[')) => scrubber.go_by(-10),
        Gesture::Key(KeyCode::Char(']')) => scrubber.go_by(10),
        Gesture::Key(KeyCode::Home) => scrubber.go_to(0),
        Gesture::Key(KeyCode::End) => scrubber.go_to(scrubber.last),
        Gesture::Key(KeyCode::Char(' ')) => scrubber.play_or_pause(),
        Gesture::Click(Spot::Step(step)) | Gesture::Drag(Spot::Step(step)) => scrubber.go_to(step),
        _ => {
            let GameScreen::Battleship(battle) = &mut view.game else { return GestureResult::Ignored };
            return battle.review.as_mut().map_or(GestureResult::Ignored, |review| look(review, gesture));
        }
    }
    GestureResult::Done
}

fn look(review: &mut Review, gesture: Gesture) -> GestureResult {
    match gesture {
        Gesture::Key(KeyCode::Up | KeyCode::BackTab) => review.move_focus(-1),
        Gesture::Key(KeyCode::Down | KeyCode::Tab) => review.move_focus(1),
        Gesture::Click(Spot::Row(row)) => review.focus = Some(row).filter(|_| review.focus != Some(row)),
        Gesture::Key(KeyCode::PageUp) | Gesture::Wheel(..0) => review.shows_bottom = false,
        Gesture::Key(KeyCode::PageDown) | Gesture::Wheel(0..) => review.shows_bottom = true,
        _ => return GestureResult::Ignored,
    }
    GestureResult::Done
}
