//! Curuk's presses: a hand, a target, perhaps a number, then Enter. Pressing one again takes it back.

use broadside_proto::v1::{CurukMove, Hand, Target, player_command::Command};
use crossterm::event::KeyCode;

use super::{Gesture, Response};
use crate::{
    state::{Action, Duel},
    words::curuk::refusal,
};

pub(super) fn press(duel: &mut Duel, gesture: Gesture) -> Response {
    let Gesture::Key(key) = gesture else { return Response::Ignored };
    let has_hand = duel.pressed.hand() != Hand::Unspecified;
    let letter = match key {
        KeyCode::Left if has_hand => 'j',
        KeyCode::Right if has_hand => 'l',
        KeyCode::Left => 'a',
        KeyCode::Right => 'd',
        KeyCode::Down => 's',
        KeyCode::Enter => ' ',
        KeyCode::Char(letter @ ('a' | 's' | 'd' | 'j' | 'l' | 'h' | '1' | '2' | ' ')) => letter,
        KeyCode::Backspace if duel.take_back() => return Response::Done,
        KeyCode::Esc if has_hand => {
            duel.pressed = CurukMove::default();
            return Response::Done;
        }
        _ => return Response::Ignored,
    };
    match letter {
        _ if duel.turn.is_none() => Response::Refuse("it is not your move".into()),
        'h' => Response::Act(Action::Send(Command::Hint(true))),
        'a' => hand(duel, Hand::Left),
        'd' => hand(duel, Hand::Right),
        _ if !has_hand => Response::Refuse("choose one of your own hands first".into()),
        'j' => target(duel, Target::TheirLeft),
        'l' => target(duel, Target::TheirRight),
        's' => target(duel, Target::MyOther),
        '1' | '2' if duel.offers_give() => {
            let give = if letter == '1' { 1 } else { 2 };
            duel.pressed.give = if duel.pressed.give == give { 0 } else { give };
            Response::Done
        }
        ' ' if duel.preview().is_some() => Response::Act(Action::Send(Command::Move(duel.pressed))),
        _ => Response::Done,
    }
}

fn hand(duel: &mut Duel, hand: Hand) -> Response {
    choose(duel, if duel.pressed.hand() == hand { CurukMove::default() } else { Duel::with_hand(hand) })
}

fn target(duel: &mut Duel, target: Target) -> Response {
    choose(duel, duel.with_target(if duel.pressed.target() == target { Target::Unspecified } else { target }))
}

fn choose(duel: &mut Duel, pressed: CurukMove) -> Response {
    match duel.obstacle(pressed).and_then(refusal) {
        Some(reason) => Response::Refuse(format!("not allowed: {reason}")),
        None => {
            duel.pressed = pressed;
            Response::Done
        }
    }
}
