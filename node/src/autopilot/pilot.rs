//! Who plays a seat in a person's place.

use std::{fmt, str::FromStr};

use broadside_bots::Level;
use broadside_proto::printable;

const PROGRAM_PREFIX: &str = "exec:";

/// Spelled `easy`, `medium`, `hard` or `exec:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pilot {
    Bot(Level),
    Program(CommandLine),
}

/// A program and its arguments. It is split into words as a shell would, but no shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    text: String,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PilotError {
    #[error("a bot is easy, medium, hard, or \"exec:COMMAND\" for a program of your own")]
    Unknown,
    #[error("exec: needs a command, as in \"exec:python3 bot.py\"")]
    NoCommand,
    #[error("the command has a quote that is not closed")]
    OpenQuote,
}

impl From<Level> for Pilot {
    fn from(level: Level) -> Self {
        Self::Bot(level)
    }
}

impl FromStr for Pilot {
    type Err = PilotError;

    fn from_str(text: &str) -> Result<Self, PilotError> {
        match text.trim().split_at_checked(PROGRAM_PREFIX.len()) {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case(PROGRAM_PREFIX) => {
                command.parse().map(Self::Program)
            }
            _ => text.parse().map(Self::Bot).map_err(|_| PilotError::Unknown),
        }
    }
}

impl FromStr for CommandLine {
    type Err = PilotError;

    fn from_str(text: &str) -> Result<Self, PilotError> {
        // On Windows a backslash separates folders, and escapes nothing.
        let escaped = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
        let mut words = shlex::split(&escaped).ok_or(PilotError::OpenQuote)?.into_iter();
        let program = words.next().ok_or(PilotError::NoCommand)?;
        Ok(Self { text: text.trim().to_owned(), program, arguments: words.collect() })
    }
}

impl fmt::Display for Pilot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(level) => level.fmt(formatter),
            Self::Program(command) => write!(formatter, "{PROGRAM_PREFIX}{}", printable(&command.text)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_like_a_shell_does() {
        let Ok(Pilot::Program(command)) = "EXEC: python3 'my bot.py' $HOME".parse() else {
            panic!("not read as a program")
        };
        assert_eq!(command.program, "python3");
        assert_eq!(command.arguments, ["my bot.py", "$HOME"]);
    }

    #[test]
    fn what_is_no_bot_is_refused() {
        assert_eq!(" Hard".parse(), Ok(Pilot::Bot(Level::Hard)));
        assert_eq!("harder".parse::<Pilot>(), Err(PilotError::Unknown));
        assert_eq!("exec: ".parse::<Pilot>(), Err(PilotError::NoCommand));
        assert_eq!("exec:sh -c 'true".parse::<Pilot>(), Err(PilotError::OpenQuote));
    }
}
