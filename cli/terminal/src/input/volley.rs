//! Picking the cells of a volley, taking one back, and firing them.

use broadside_rules::battleship::Cell;
use crossterm::event::KeyCode;

use super::gesture::{Gesture, GestureResult, Spot};
use crate::state::{BattleshipScreen, ScreenAction};

/// What it ignores is aiming, as with one shot a round.
pub(super) fn pick(battle: &mut BattleshipScreen, round: u32, gesture: Gesture) -> GestureResult {
    let aim = &mut battle.aim;
    let cell = match gesture {
        Gesture::Key(KeyCode::Enter) if aim.means_quit() => return GestureResult::Ignored,
        Gesture::Key(KeyCode::Enter) if aim.is_ready_to_fire() => {
            return GestureResult::Act(ScreenAction::Send(aim.volley_in(round)));
        }
        Gesture::Key(KeyCode::Backspace | KeyCode::Delete) if aim.typed.is_empty() => {
            aim.take_back();
            return GestureResult::Done;
        }
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ' | ',')) => match aim.take() {
            Ok(cell) => cell,
            Err(error) => return GestureResult::Refuse(error.to_string()),
        },
        Gesture::Click(Spot::Cell(cell)) => cell,
        _ => return GestureResult::Ignored,
    };
    battle.shows_own_fleet = false;
    toggle(battle, cell, gesture != Gesture::Key(KeyCode::Enter))
}

fn toggle(battle: &mut BattleshipScreen, cell: Cell, may_take_back: bool) -> GestureResult {
    let aim = &mut battle.aim;
    aim.point_at(cell);
    if aim.picks.contains(&cell) {
        aim.picks.retain(|&picked| picked != cell || !may_take_back);
    } else if aim.is_full() {
        return GestureResult::Refuse("that is all your shots: Enter fires, Backspace takes one back".into());
    } else {
        aim.picks.push(cell);
    }
    GestureResult::Done
}
