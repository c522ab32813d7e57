//! Curuk's presses: a hand, a target, perhaps a number, then Enter. Pressing one again takes it back.

use broadside_core::view::GameView;
use broadside_proto::v1::{CurukMove, Hand, MoveIn, Target, player_command::Command};
use crossterm::event::KeyCode;

use super::gesture::{Gesture, GestureResult};
use crate::{
    state::{CurukScreen, ScreenAction},
    words::curuk::refusal,
};

pub(super) fn get_ready(gesture: Gesture) -> GestureResult {
    match gesture {
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ')) => {
            GestureResult::Act(ScreenAction::Send(Command::Ready(true)))
        }
        _ => GestureResult::Ignored,
    }
}

pub(super) fn press(game: &mut CurukScreen, known: &GameView, gesture: Gesture) -> GestureResult {
    let Gesture::Key(key) = gesture else { return GestureResult::Ignored };
    let has_hand = game.pressed.hand() != Hand::Unspecified;
    let letter = match key {
        KeyCode::Left if has_hand => 'j',
        KeyCode::Right if has_hand => 'l',
        KeyCode::Left => 'a',
        KeyCode::Right => 'd',
        KeyCode::Down => 's',
        KeyCode::Up if game.pressed.give == 1 => '2',
        KeyCode::Up => '1',
        KeyCode::Enter => ' ',
        KeyCode::Char(letter @ ('a' | 's' | 'd' | 'j' | 'l' | 'h' | '1' | '2' | ' ')) => letter,
        KeyCode::Backspace if game.take_back() => return GestureResult::Done,
        KeyCode::Esc if has_hand => {
            game.pressed = CurukMove::default();
            return GestureResult::Done;
        }
        _ => return GestureResult::Ignored,
    };
    let Some(ply) = known.turn().map(|turn| turn.ply) else {
        return GestureResult::Refuse("it is not your move".into());
    };
    match letter {
        'h' if !known.curuk.allows_hints() => {
            GestureResult::Refuse("there are no hints in a game between two people".into())
        }
        'h' => GestureResult::Act(ScreenAction::Send(Command::Hint(true))),
        'a' => hand(game, known, Hand::Left),
        'd' => hand(game, known, Hand::Right),
        _ if !has_hand => GestureResult::Refuse("choose one of your own hands first".into()),
        'j' => target(game, known, Target::TheirLeft),
        'l' => target(game, known, Target::TheirRight),
        's' => target(game, known, Target::MyOther),
        '1' | '2' if game.offers_give(known) => {
            let give = if letter == '1' { 1 } else { 2 };
            game.pressed.give = if game.pressed.give == give { 0 } else { give };
            GestureResult::Done
        }
        ' ' if game.preview(known).is_some() => {
            GestureResult::Act(ScreenAction::Send(Command::MoveIn(MoveIn {
                ply,
                r#move: Some(game.pressed),
            })))
        }
        _ => GestureResult::Done,
    }
}

fn hand(game: &mut CurukScreen, known: &GameView, hand: Hand) -> GestureResult {
    choose(
        game,
        known,
        if game.pressed.hand() == hand { CurukMove::default() } else { CurukScreen::with_hand(hand) },
    )
}

fn target(game: &mut CurukScreen, known: &GameView, target: Target) -> GestureResult {
    choose(
        game,
        known,
        game.with_target(if game.pressed.target() == target { Target::Unspecified } else { target }),
    )
}

fn choose(game: &mut CurukScreen, known: &GameView, pressed: CurukMove) -> GestureResult {
    match known.obstacle(pressed).and_then(refusal) {
        Some(reason) => GestureResult::Refuse(format!("not allowed: {reason}")),
        None => {
            game.pressed = pressed;
            GestureResult::Done
        }
    }
}
