//! Play in the terminal.

mod words;

pub(crate) use words::standings_lines;
