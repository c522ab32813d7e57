//! Stepping through a finished game.

use crossterm::event::KeyCode;

use super::{Gesture, Response, Spot};
use crate::state::{Game, Review, View};

pub(super) fn respond(view: &mut View, gesture: Gesture) -> Response {
    let Some(scrubber) = view.scrubber() else { return Response::Ignored };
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
            let Game::Battleship(battle) = &mut view.game else { return Response::Ignored };
            return battle.review.as_mut().map_or(Response::Ignored, |review| look(review, gesture));
        }
    }
    Response::Done
}

fn look(review: &mut Review, gesture: Gesture) -> Response {
    match gesture {
        Gesture::Key(KeyCode::Up | KeyCode::BackTab) => review.move_focus(-1),
        Gesture::Key(KeyCode::Down | KeyCode::Tab) => review.move_focus(1),
        Gesture::Click(Spot::Row(row)) => review.focus = Some(row).filter(|_| review.focus != Some(row)),
        Gesture::Key(KeyCode::PageUp) | Gesture::Wheel(..0) => review.shows_bottom = false,
        Gesture::Key(KeyCode::PageDown) | Gesture::Wheel(0..) => review.shows_bottom = true,
        _ => return Response::Ignored,
    }
    Response::Done
}
