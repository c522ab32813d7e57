//! What is typed in plain lines.

use std::future;

use broadside_core::parse_command;
use broadside_proto::v1::player_command::Command;
use broadside_rules::battleship::{CellError, Grid};
use tokio::sync::mpsc;

use crate::stdin::{self, TypedLine};

#[derive(Debug, PartialEq)]
pub(super) enum PlainCommand {
    Blank,
    Help,
    Quit,
    Command(Command),
    /// Cells to add to a volley.
    Pick(String),
    /// Cells to take back, or else the last one.
    Unpick(String),
    /// Fires what is picked.
    Send,
    Unreadable(String),
}

/// Stdin, which outlasts each game of a room. It is not touched until a line is wanted.
#[derive(Default)]
pub(super) struct Keyboard {
    lines: Option<mpsc::Receiver<TypedLine>>,
    is_closed: bool,
    /// A command that waits for its turn. No line is read meanwhile.
    pub(super) held: Option<PlainCommand>,
    pub(super) has_quit: bool,
}

impl Keyboard {
    /// `None` once at the end of the input, and for a line that is held as unreadable. Cancel-safe.
    pub(super) async fn next_line(&mut self) -> Option<String> {
        if self.is_closed || self.held.is_some() {
            return future::pending().await;
        }
        match self.lines.get_or_insert_with(stdin::lines).recv().await {
            Some(Ok(line)) => return Some(line),
            Some(Err(reason)) => self.held = Some(PlainCommand::Unreadable(reason)),
            None => self.is_closed = true,
        }
        None
    }

    pub(super) fn has_ended(&self) -> bool {
        self.is_closed && self.held.is_none()
    }
}

impl PlainCommand {
    pub(super) fn read(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (first, rest) = line.split_once([' ', '\t', ',']).unwrap_or((line, ""));
        match (first.to_lowercase().as_str(), rest.trim()) {
            ("", "") => Self::Blank,
            ("help" | "?", "") => Self::Help,
            ("quit", "") => Self::Quit,
            ("send", "") => Self::Send,
            ("pick", cells) => Self::Pick(cells.to_owned()),
            ("unpick", cells) => Self::Unpick(cells.to_owned()),
            _ if !matches!(Grid::LARGEST.parse_cell(first), Err(CellError::Malformed(_))) => {
                Self::Command(Command::Fire(line.to_owned()))
            }
            _ => parse_command(line).map_or_else(|error| Self::Unreadable(error.to_string()), Self::Command),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_cell_is_a_shot_even_off_the_grid() {
        let read = PlainCommand::read;
        assert_eq!(read("\u{feff} b7\r\n"), PlainCommand::Command(Command::Fire("b7".into())));
        assert_eq!(read("Z99"), PlainCommand::Command(Command::Fire("Z99".into())));
        assert_eq!(read("B7 c7"), PlainCommand::Command(Command::Fire("B7 c7".into())));
        assert_eq!(read("Pick B7"), PlainCommand::Pick("B7".into()));
        assert_eq!(read("RESIGN"), PlainCommand::Command(Command::Resign(true)));
        assert_eq!(read("Quit\n"), PlainCommand::Quit);
        assert_eq!(read(" \r\n"), PlainCommand::Blank);
        assert!(matches!(read("launch B7"), PlainCommand::Unreadable(_)));
    }
}
