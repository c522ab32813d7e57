//! Taking a weapon, turning it, putting it away, and using it.

use broadside_proto::v1::{Fired, player_command::Command};
use broadside_rules::battleship::Weapon;
use crossterm::event::KeyCode;

use super::gesture::{Gesture, GestureResult, Spot};
use crate::state::{BattleshipScreen, ScreenAction, key_of};

/// What it ignores moves the cursor, which the weapon in hand follows.
pub(super) fn wield(battle: &mut BattleshipScreen, round: u32, gesture: Gesture) -> GestureResult {
    let (aim, weapons) = (&mut battle.aim, &mut battle.weapons);
    let asked =
        Weapon::ALL.into_iter().find(|&weapon| gesture == Gesture::Key(KeyCode::Char(key_of(weapon))));
    match (asked, gesture) {
        (Some(weapon), _) if !weapons.left.has(weapon) => {
            return GestureResult::Refuse(format!("you have no {weapon} left"));
        }
        (Some(_), _) => weapons.in_hand = asked.filter(|_| asked != weapons.in_hand),
        _ if weapons.in_hand.is_none() => return GestureResult::Ignored,
        (_, Gesture::Key(KeyCode::Char(' ')) | Gesture::RightClick(_)) => weapons.is_turned ^= true,
        (_, Gesture::Key(KeyCode::Esc | KeyCode::Backspace)) if aim.typed.is_empty() => {
            weapons.in_hand = None
        }
        (_, Gesture::Key(KeyCode::Enter)) if !aim.means_quit() => return launch(battle, round),
        (_, Gesture::Click(Spot::Cell(cell))) if cell == aim.cursor && aim.typed.is_empty() => {
            return launch(battle, round);
        }
        (_, Gesture::Drag(Spot::Cell(cell))) => aim.point_at(cell),
        _ => return GestureResult::Ignored,
    }
    battle.shows_own_fleet = false;
    GestureResult::Done
}

fn launch(battle: &mut BattleshipScreen, round: u32) -> GestureResult {
    battle.shows_own_fleet = false;
    match battle.aim.take().map(|cell| battle.weapons.aimed_at(cell, battle.grid)) {
        Ok(Some(aimed)) => {
            let fired = Fired { round, cell: aimed.to_string(), weapon: None };
            GestureResult::Act(ScreenAction::Send(Command::FireIn(fired)))
        }
        Ok(None) => GestureResult::Refuse("it does not fit on this grid".into()),
        Err(error) => GestureResult::Refuse(error.to_string()),
    }
}
