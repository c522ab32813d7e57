//! Curuk's moves and results in words.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::{
    printable,
    v1::{
        CurukMove, CurukPlayer, CurukResult, CurukSettings, Ending, Hand, Hint, Illegal, Mistake, Standing,
        Target, Value,
    },
};

use super::{clock, counted, forfeited, sentence};

pub(crate) fn fist_rule(settings: CurukSettings) -> &'static str {
    if settings.cutoff { "cutoff: five or more is a fist" } else { "five is a fist, and more wraps round" }
}

/// What a player should know before any clock starts.
pub(crate) fn settings(settings: CurukSettings, computer: Option<Level>) -> Vec<String> {
    let time = match settings.has_clocks() {
        true => format!("Each clock has {}.", clock(Duration::from_secs(settings.clock_seconds.into()))),
        false => "There is no clock.".to_owned(),
    };
    let level = computer.map(|level| format!("The computer's level is {level}."));
    [time, sentence(fist_rule(settings))].into_iter().chain(level).collect()
}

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

fn prospect(value: Value) -> &'static str {
    match value {
        Value::Win => "a win",
        Value::Loss => "a loss",
        Value::Draw | Value::Unspecified => "an even game",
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
        Value::Win => Some("You can win from here."),
        Value::Draw => Some("The game is even."),
        Value::Loss => Some("Careful: the computer can win from here."),
        Value::Unspecified => None,
    }
}

pub(crate) fn hint(hint: &Hint) -> String {
    let end = match hint.value() {
        Value::Win => format!("wins in {}", counted(hint.plies, "move", "moves")),
        Value::Loss => format!("holds out for {}", counted(hint.plies, "move", "moves")),
        Value::Draw | Value::Unspecified => "keeps the game even".to_owned(),
    };
    format!("Hint: {} {end}.", presses(hint.r#move.unwrap_or_default()))
}

/// `Ana: left 1, right 3, 5 lives, 2:58`.
pub(crate) fn player(player: &CurukPlayer, settings: CurukSettings) -> String {
    let (fleet, lives) = (printable(&player.fleet), counted(player.lives, "life", "lives"));
    let time = clock(Duration::from_millis(player.clock_ms.into()));
    let time = if settings.has_clocks() { format!(", {time}") } else { String::new() };
    format!("{fleet}: left {}, right {}, {lives}{time}", player.left, player.right)
}
