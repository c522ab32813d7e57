//! Curuk's moves and results in words.

use std::time::Duration;

use broadside_proto::{
    printable,
    v1::{
        CurukMove, CurukPlayer, CurukResult, Ending, Hand, Hint, Illegal, Mistake, Standing, Target, Value,
    },
};

use super::{clock, counted, forfeited};

/// `left to their right`, as the mover would say it.
pub(crate) fn presses(chosen: CurukMove) -> String {
    let hand = if chosen.hand() == Hand::Left { "left" } else { "right" };
    let target = match chosen.target() {
        Target::TheirLeft => "their left",
        Target::TheirRight => "their right",
        Target::MyOther | Target::Unspecified => "other hand",
    };
    match chosen.give {
        0 => format!("{hand} to {target}"),
        give => format!("{hand} to {target}, giving {give}"),
    }
}

pub(crate) fn prospect(value: Value) -> &'static str {
    match value {
        Value::Win => "a win",
        Value::Loss => "a loss",
        Value::Draw | Value::Unspecified => "a draw",
    }
}

pub(crate) fn mistake(mistake: &Mistake) -> String {
    let better = mistake.better.map(|better| format!(" Better was {}.", presses(better)));
    format!(
        "Move {} by {} turned {} into {}.{}",
        mistake.ply,
        printable(&mistake.fleet),
        prospect(mistake.before()),
        prospect(mistake.after()),
        better.unwrap_or_default()
    )
}

/// Who won, and how.
pub(crate) fn result(result: &CurukResult, standings: &[Standing]) -> String {
    let winner = standings.iter().find(|standing| standing.winner);
    let loser = standings.iter().find(|standing| !standing.winner);
    let (Some(winner), Some(loser)) = (winner, loser) else { return "Nobody wins.".to_owned() };
    let how = match result.ending() {
        Ending::Fists => "has two fists",
        Ending::IllegalMove => "made an illegal move",
        Ending::FalseCall => "called the end of a game that was not over",
        Ending::Forfeit | Ending::Unspecified => forfeited(loser.forfeit()),
    };
    format!("{} wins: {} {how}.", printable(&winner.fleet), printable(&loser.fleet))
}

/// The move that lost the game, if one did.
pub(crate) fn losing_move(result: &CurukResult) -> Option<&Mistake> {
    result.mistakes.iter().find(|mistake| mistake.ply == result.losing_ply)
}

/// Why a pair of presses is refused, short enough for a button.
pub(crate) fn refusal(illegal: Illegal) -> Option<&'static str> {
    match illegal {
        Illegal::Unspecified => None,
        Illegal::HandIsFist => Some("a fist cannot move"),
        Illegal::TargetIsFist => Some("a fist cannot be attacked"),
        Illegal::NoLives => Some("no life is left"),
        Illegal::OnlySwaps => Some("it would only swap the hands"),
        Illegal::MergeMakesFist => Some("the sum would be a fist"),
        Illegal::Give => Some("give 1 or 2 fingers"),
    }
}

/// Where the player to move stands against perfect play.
pub(crate) fn outlook(value: Value) -> Option<&'static str> {
    match value {
        Value::Win => Some("You can force a win."),
        Value::Draw => Some("You are holding a draw."),
        Value::Loss => Some("Perfect play would beat you."),
        Value::Unspecified => None,
    }
}

pub(crate) fn hint(hint: &Hint) -> String {
    let end = match hint.value() {
        Value::Win => format!("wins in {}", counted(hint.plies, "move", "moves")),
        Value::Loss => format!("holds out for {}", counted(hint.plies, "move", "moves")),
        Value::Draw | Value::Unspecified => "holds the draw".to_owned(),
    };
    format!("Hint: {} {end}.", presses(hint.r#move.unwrap_or_default()))
}

/// `Ana: left 1, right 3, 5 lives, 2:58`.
pub(crate) fn player(player: &CurukPlayer) -> String {
    let (fleet, lives) = (printable(&player.fleet), counted(player.lives, "life", "lives"));
    let time = clock(Duration::from_millis(player.clock_ms.into()));
    format!("{fleet}: left {}, right {}, {lives}, {time}", player.left, player.right)
}
