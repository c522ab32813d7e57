//! Curuk's types on the wire, and back.

use broadside_proto::v1;
use broadside_rules::curuk::{Hand, Illegal, Move, MoveKind, Player, Position, Target, Value};

/// A move on the wire.
pub fn move_of(Move { hand, target, give }: Move) -> v1::CurukMove {
    let hand = match hand {
        Hand::Left => v1::Hand::Left,
        Hand::Right => v1::Hand::Right,
    };
    let target = match target {
        Target::TheirLeft => v1::Target::TheirLeft,
        Target::TheirRight => v1::Target::TheirRight,
        Target::MyOther => v1::Target::MyOther,
    };
    v1::CurukMove { hand: hand.into(), target: target.into(), give: give.into() }
}

pub(crate) fn move_from(presses: v1::CurukMove) -> Option<Move> {
    let hand = match presses.hand() {
        v1::Hand::Left => Hand::Left,
        v1::Hand::Right => Hand::Right,
        v1::Hand::Unspecified => return None,
    };
    let target = match presses.target() {
        v1::Target::TheirLeft => Target::TheirLeft,
        v1::Target::TheirRight => Target::TheirRight,
        v1::Target::MyOther => Target::MyOther,
        v1::Target::Unspecified => return None,
    };
    Some(Move { hand, target, give: presses.give.try_into().unwrap_or(u8::MAX) })
}

/// The position as its mover sees it.
pub fn position_from(shown: &v1::CurukPosition) -> Option<Position> {
    let player = |moves: bool| {
        let player = shown.players.iter().find(|player| (player.fleet == shown.to_move) == moves)?;
        let [left, right, lives] =
            [player.left, player.right, player.lives].map(|count| u8::try_from(count).ok());
        Some(Player { left: left?, right: right?, lives: lives? })
    };
    Some(Position { mover: player(true)?, other: player(false)? })
}

pub(crate) fn kind_of(kind: MoveKind) -> v1::MoveKind {
    match kind {
        MoveKind::Attack => v1::MoveKind::Attack,
        MoveKind::Revive => v1::MoveKind::Revive,
        MoveKind::Merge => v1::MoveKind::Merge,
    }
}

pub(crate) fn illegal_of(illegal: Illegal) -> v1::Illegal {
    match illegal {
        Illegal::HandIsFist => v1::Illegal::HandIsFist,
        Illegal::TargetIsFist => v1::Illegal::TargetIsFist,
        Illegal::NoLives => v1::Illegal::NoLives,
        Illegal::OnlySwaps => v1::Illegal::OnlySwaps,
        Illegal::MergeMakesFist => v1::Illegal::MergeMakesFist,
        Illegal::Give => v1::Illegal::Give,
    }
}

pub(crate) fn value_of(value: Value) -> v1::Value {
    match value {
        Value::Win => v1::Value::Win,
        Value::Draw => v1::Value::Draw,
        Value::Loss => v1::Value::Loss,
    }
}
