//! Who plays a seat in a person's place.

use std::{fmt, str::FromStr};

use broadside_bots::Level;
use broadside_proto::printable;

const PROGRAM_PREFIX: &str = "exec:";
const PLACING_PROGRAM_PREFIX: &str = "exec+place:";

/// Spelled `easy`, `medium`, `hard`, `exec:COMMAND`, or `exec+place:COMMAND` for a program that
/// places its own fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// A built-in bot.
    Bot(Level),
    /// A program that reads events and writes commands.
    Program(CommandLine),
}

/// A program and its arguments. It is split into words as a shell would, but no shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    text: String,
    places_fleet: bool,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

/// Why a text names no pilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PilotError {
    /// It is no level, and has no `exec:`.
    #[error("a bot is easy, medium, hard, or \"exec:COMMAND\" for a program of your own")]
    Unknown,
    /// Nothing follows `exec:`.
    #[error("exec: needs a command, as in \"exec:python3 bot.py\"")]
    NoCommand,
    /// The command cannot be split into words.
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
        let after = |prefix: &str| {
            let (start, command) = text.trim().split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(command)
        };
        match (after(PROGRAM_PREFIX), after(PLACING_PROGRAM_PREFIX)) {
            (Some(command), _) => command.parse().map(Self::Program),
            (_, Some(command)) => Ok(Self::Program(CommandLine { places_fleet: true, ..command.parse()? })),
            _ => text.parse().map(Self::Bot).map_err(|_| PilotError::Unknown),
        }
    }
}

impl CommandLine {
    /// The program is asked for a fleet before the game starts.
    pub fn places_fleet(&self) -> bool {
        self.places_fleet
    }
}

impl FromStr for CommandLine {
    type Err = PilotError;

    fn from_str(text: &str) -> Result<Self, PilotError> {
        // On Windows a backslash separates folders, and escapes nothing.
        let escaped = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
        let mut words = shlex::split(&escaped).ok_or(PilotError::OpenQuote)?.into_iter();
        let program = words.next().ok_or(PilotError::NoCommand)?;
        Ok(Self { text: text.trim().to_owned(), places_fleet: false, program, arguments: words.collect() })
    }
}

impl fmt::Display for Pilot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(level) => level.fmt(formatter),
            Self::Program(command) => {
                let prefix = if command.places_fleet { PLACING_PROGRAM_PREFIX } else { PROGRAM_PREFIX };
                write!(formatter, "{prefix}{}", printable(&command.text))
            }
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
