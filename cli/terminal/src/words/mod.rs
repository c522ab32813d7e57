//! The game in plain English, for the screen and for plain lines alike.

pub(crate) mod curuk;
pub(crate) mod replay;
pub(crate) mod room;
pub(crate) mod standings;
pub(crate) mod storm;
pub(crate) mod story;
pub(crate) mod width;

use std::time::Duration;

use broadside_proto::{
    printable,
    v1::{self, Forfeit, Ship},
};
use broadside_rules::battleship::Cell;

pub(crate) const CANNOT_SAVE: &str = "The game cannot be saved just now. Is the disk full? Trying again.";

/// `1 round`, `2 rounds`.
pub(crate) fn counted(count: u32, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// `Ana, Bo and Cy`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// `B7 C7`.
pub(crate) fn spelled(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// `Party rules, 2 shots a round.` Nothing for the classic game.
pub(crate) fn rules_in_brief(joined: &v1::Joined) -> String {
    let shots = joined.shots.max(1);
    match (joined.party, shots) {
        _ if !joined.waves.is_empty() => storm::in_brief(joined),
        (false, 1) => String::new(),
        (false, _) => format!("{shots} shots a round."),
        (true, _) => format!("Party rules, {} a round.", counted(shots, "shot", "shots")),
    }
}

pub(crate) fn battleship_rules(joined: &v1::Joined) -> String {
    if !joined.waves.is_empty() {
        return storm::rules(joined);
    }
    let shots = joined.shots.max(1);
    let cells = if shots == 1 { "a cell".to_owned() } else { format!("up to {shots} cells") };
    let end = match joined.party {
        true => {
            "Party rules: everybody hears which ships sink, and a sunk player fires on as a ghost, who can \
            still be the top scorer. It ends when one fleet is left."
        }
        false => "Stay afloat, and score the most.",
    };
    format!(
        "Everybody picks {cells}, and all shots land at once on every other fleet. Each ship hit gives 10 \
         points, and those who sink it share 30. {end}"
    )
}

/// A node's reason, which is written to follow a colon, as a sentence of its own.
pub(crate) fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().map(|first| format!("{}{}.", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}

/// `2:05`. It rounds up, so that `0:00` means that the time is gone.
pub(crate) fn clock(left: Duration) -> String {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub(crate) fn ship(ship: Ship) -> String {
    ship.as_str_name().trim_start_matches("SHIP_").to_lowercase()
}

/// What follows the name of a fleet that forfeited.
pub(crate) fn forfeited(forfeit: Forfeit) -> &'static str {
    match forfeit {
        Forfeit::Resigned => "resigned",
        Forfeit::Passed => "passed three rounds in a row",
        Forfeit::Away => "stayed away too long",
        Forfeit::Dropped => "got dropped from the game",
        Forfeit::Clock => "ran out of time",
        Forfeit::Unspecified => "forfeited",
    }
}

/// For a player who leaves a game that is not over.
pub(crate) fn farewell(joined: &v1::Joined) -> String {
    let game = printable(&joined.game);
    if joined.fleet.is_empty() {
        return format!("Game {game} is not over.");
    }
    format!(
        "Game {game} is not over. The same command resumes it, with --game {game} in place of any --new, \
         --fresh or earlier --game."
    )
}
