//! The game in plain English, for the screen and for plain lines alike.

pub(super) mod curuk;
pub(super) mod standings;

use broadside_proto::v1::Forfeit;
pub(crate) use standings::standings_lines;

/// `1 round`, `2 rounds`.
pub(super) fn counted(count: u32, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// `Ana, Bo and Cy`.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// What follows the name of a fleet that forfeited.
pub(super) fn forfeited(forfeit: Forfeit) -> &'static str {
    match forfeit {
        Forfeit::Resigned => "resigned",
        Forfeit::Passed => "passed three rounds in a row",
        Forfeit::Away => "stayed away too long",
        Forfeit::Dropped => "got dropped by the game's creator",
        Forfeit::Clock => "ran out of time",
        Forfeit::Unspecified => "forfeited",
    }
}
