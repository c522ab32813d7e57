//! Placing the fleet, and aiming.

use broadside_proto::v1::player_command::Command;
use crossterm::event::KeyCode;

use super::{Gesture, Response, Spot};
use crate::state::{Action, Battle, Dock, Heat};

/// Rightwards and downwards.
fn direction(gesture: Gesture) -> Option<(i64, i64)> {
    match gesture {
        Gesture::Key(KeyCode::Left) => Some((-1, 0)),
        Gesture::Key(KeyCode::Right) => Some((1, 0)),
        Gesture::Key(KeyCode::Up) => Some((0, -1)),
        Gesture::Key(KeyCode::Down) => Some((0, 1)),
        Gesture::Wheel(notches) => Some((0, notches.into())),
        _ => None,
    }
}

pub(super) fn place(dock: &mut Dock, gesture: Gesture) -> Response {
    match gesture {
        Gesture::Key(KeyCode::Enter) => return Response::Act(Action::Send(Command::Place(dock.fleet()))),
        Gesture::Key(KeyCode::Char('r')) => return Response::Act(Action::Send(Command::Suggest(true))),
        Gesture::Key(KeyCode::Char(' ' | 't')) => dock.turn(),
        Gesture::Key(KeyCode::Char(digit @ '1'..='5')) => dock.choose(digit as usize - '1' as usize),
        Gesture::Key(KeyCode::Tab) => dock.choose(dock.chosen + 1),
        Gesture::Key(KeyCode::BackTab) => dock.choose(dock.chosen + dock.ships.len().saturating_sub(1)),
        Gesture::Click(Spot::Cell(cell)) => dock.grab(cell),
        Gesture::Drag(Spot::Cell(cell)) => dock.drag(cell),
        Gesture::RightClick(Spot::Cell(cell)) => {
            dock.grab(cell);
            dock.turn();
        }
        _ => match direction(gesture) {
            Some((right, down)) => dock.shift(right, down),
            None => return Response::Ignored,
        },
    }
    Response::Done
}

pub(super) fn aim(battle: &mut Battle, against_bots: bool, gesture: Gesture) -> Response {
    let aim = &mut battle.aim;
    match gesture {
        Gesture::Key(KeyCode::Tab | KeyCode::BackTab) => {
            battle.shows_own_fleet = !battle.shows_own_fleet;
            return Response::Done;
        }
        Gesture::Key(KeyCode::Char('#')) if !against_bots => {
            return Response::Refuse("the heat map is for games against bots only".into());
        }
        Gesture::Key(KeyCode::Char('#')) => battle.heat = battle.heat.is_none().then(Heat::default),
        Gesture::Key(KeyCode::Enter) if aim.means_quit() => return Response::Act(Action::Quit),
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ')) => return fire(battle),
        Gesture::Click(Spot::Cell(cell)) if cell == aim.cursor && aim.typed.is_empty() => {
            return fire(battle);
        }
        Gesture::Click(Spot::Cell(cell)) => aim.point_at(cell),
        Gesture::Key(KeyCode::Char('q')) if battle.is_out => return Response::Ignored,
        Gesture::Key(KeyCode::Char(character)) if character.is_ascii_alphanumeric() => aim.type_in(character),
        Gesture::Key(KeyCode::Backspace) => aim.erase(),
        Gesture::Key(KeyCode::Esc) if !aim.typed.is_empty() => aim.typed.clear(),
        _ => match direction(gesture) {
            Some((right, down)) => aim.shift(right, down),
            None => return Response::Ignored,
        },
    }
    battle.shows_own_fleet = false;
    Response::Done
}

fn fire(battle: &mut Battle) -> Response {
    battle.shows_own_fleet = false;
    let cell = match battle.aim.take() {
        Ok(cell) => cell,
        Err(error) => return Response::Refuse(error.to_string()),
    };
    if battle.open_round.is_some() && std::mem::take(&mut battle.aim.is_spent) {
        return Response::Refuse(format!("you have just fired at {cell}: press again to repeat it"));
    }
    Response::Act(Action::Send(Command::Fire(cell.to_string())))
}
