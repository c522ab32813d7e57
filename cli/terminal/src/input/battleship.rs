//! Placing the fleet, and aiming.

use broadside_proto::v1::{Fired, player_command::Command};
use crossterm::event::KeyCode;

use super::{
    gesture::{Gesture, GestureResult, Spot},
    volley, weapon,
};
use crate::state::{BattleshipScreen, FleetDraft, GameScreen, HeatLayer, ScreenAction, SeatView};

/// What the table allows the player at this moment.
#[derive(Clone, Copy)]
pub(super) struct ShotChance {
    /// The round that a shot would be for.
    pub(super) round: u32,
    pub(super) is_open: bool,
    pub(super) has_weapons: bool,
    pub(super) against_bots: bool,
}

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

pub(super) fn place(draft: &mut FleetDraft, gesture: Gesture) -> GestureResult {
    match gesture {
        Gesture::Key(KeyCode::Enter) => {
            return GestureResult::Act(ScreenAction::Send(Command::Place(draft.fleet())));
        }
        Gesture::Key(KeyCode::Char('r')) => {
            return GestureResult::Act(ScreenAction::Send(Command::Suggest(true)));
        }
        Gesture::Key(KeyCode::Char(' ' | 't')) => draft.turn(),
        Gesture::Key(KeyCode::Char(digit @ '1'..='5')) => draft.choose(digit as usize - '1' as usize),
        Gesture::Key(KeyCode::Tab) => draft.choose(draft.chosen + 1),
        Gesture::Key(KeyCode::BackTab) => draft.choose(draft.chosen + draft.ships.len().saturating_sub(1)),
        Gesture::Click(Spot::Cell(cell)) => draft.grab(cell),
        Gesture::Drag(Spot::Cell(cell)) => draft.drag(cell),
        Gesture::RightClick(Spot::Cell(cell)) => {
            draft.grab(cell);
            draft.turn();
        }
        _ => match direction(gesture) {
            Some((right, down)) => draft.shift(right, down),
            None => return GestureResult::Ignored,
        },
    }
    GestureResult::Done
}

/// For a spectator, or a player who is out. The cursor tells who has fired at a cell.
pub(super) fn watch(view: &mut SeatView, gesture: Gesture) -> GestureResult {
    match (gesture, direction(gesture), &mut view.game) {
        (Gesture::Key(KeyCode::Tab), ..) => view.follow_another(1),
        (Gesture::Key(KeyCode::BackTab), ..) => view.follow_another(-1),
        (Gesture::Click(Spot::Cell(cell)), _, GameScreen::Battleship(battle)) => battle.aim.point_at(cell),
        (_, Some((right, down)), GameScreen::Battleship(battle)) => battle.aim.shift(right, down),
        _ => return GestureResult::Ignored,
    }
    GestureResult::Done
}

pub(super) fn aim(battle: &mut BattleshipScreen, chance: ShotChance, gesture: Gesture) -> GestureResult {
    if chance.has_weapons {
        match weapon::wield(battle, chance.round, gesture) {
            GestureResult::Ignored => {}
            taken => return taken,
        }
    }
    if battle.aim.shots > 1 && battle.weapons.in_hand.is_none() {
        match volley::pick(battle, chance.round, gesture) {
            GestureResult::Ignored => {}
            taken => return taken,
        }
    }
    let aim = &mut battle.aim;
    match gesture {
        Gesture::Key(KeyCode::Tab | KeyCode::BackTab) => {
            battle.shows_own_fleet = !battle.shows_own_fleet;
            return GestureResult::Done;
        }
        Gesture::Key(KeyCode::Char('#')) if !chance.against_bots => {
            return GestureResult::Refuse("the heat map is for games against bots only".into());
        }
        Gesture::Key(KeyCode::Char('#')) => battle.heat = battle.heat.is_none().then(HeatLayer::default),
        Gesture::Key(KeyCode::Enter) if aim.means_quit() => return GestureResult::Act(ScreenAction::Quit),
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ')) => return fire(battle, chance),
        Gesture::Click(Spot::Cell(cell)) if cell == aim.cursor && aim.typed.is_empty() => {
            return fire(battle, chance);
        }
        Gesture::Click(Spot::Cell(cell)) => aim.point_at(cell),
        Gesture::Key(KeyCode::Char(character)) if character.is_ascii_alphanumeric() => aim.type_in(character),
        Gesture::Key(KeyCode::Backspace) => aim.erase(),
        Gesture::Key(KeyCode::Esc) if !aim.typed.is_empty() => aim.typed.clear(),
        _ => match direction(gesture) {
            Some((right, down)) => aim.shift(right, down),
            None => return GestureResult::Ignored,
        },
    }
    battle.shows_own_fleet = false;
    GestureResult::Done
}

fn fire(battle: &mut BattleshipScreen, chance: ShotChance) -> GestureResult {
    battle.shows_own_fleet = false;
    let cell = match battle.aim.take() {
        Ok(cell) => cell,
        Err(error) => return GestureResult::Refuse(error.to_string()),
    };
    if chance.is_open && std::mem::take(&mut battle.aim.is_spent) {
        return GestureResult::Refuse(format!("you have just fired at {cell}: press again to repeat it"));
    }
    GestureResult::Act(ScreenAction::Send(Command::FireIn(Fired {
        weapon: None,
        round: chance.round,
        cell: cell.to_string(),
    })))
}
