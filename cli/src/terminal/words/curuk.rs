//! Curuk's moves and results in words.

use broadside_proto::{
    printable,
    v1::{CurukMove, CurukResult, Ending, Hand, Mistake, Standing, Target, Value},
};

use super::forfeited;

/// `left to their right`, as the mover would say it.
pub(in crate::terminal) fn presses(chosen: CurukMove) -> String {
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

pub(in crate::terminal) fn prospect(value: Value) -> &'static str {
    match value {
        Value::Win => "a win",
        Value::Loss => "a loss",
        Value::Draw | Value::Unspecified => "a draw",
    }
}

pub(in crate::terminal) fn mistake(mistake: &Mistake) -> String {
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
pub(in crate::terminal) fn result(result: &CurukResult, standings: &[Standing]) -> String {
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
pub(in crate::terminal) fn losing_move(result: &CurukResult) -> Option<&Mistake> {
    result.mistakes.iter().find(|mistake| mistake.ply == result.losing_ply)
}
