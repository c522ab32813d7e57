//! Who plays a seat in a person's place.

use std::{fmt, str::FromStr};

use broadside_bots::Level;
use broadside_proto::printable;

/// Each with whether the program stays, and whether it places its fleet.
const PREFIXES: [(&str, (bool, bool)); 4] = [
    ("exec:", (false, false)),
    ("exec+place:", (false, true)),
    ("stay:", (true, false)),
    ("stay+place:", (true, true)),
];

/// Spelled `easy`, `medium`, `hard`, `exec:COMMAND`, or `stay:COMMAND` for a program that can play one game
/// after another. With `+place` before the colon, it places its own fleet.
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
    stays: bool,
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
    #[error("a program needs a command, as in \"exec:python3 bot.py\"")]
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
        match PREFIXES.into_iter().find_map(|(prefix, form)| Some((after(prefix)?, form))) {
            Some((command, (stays, places_fleet))) => {
                Ok(Self::Program(CommandLine { stays, places_fleet, ..command.parse()? }))
            }
            None => text.parse().map(Self::Bot).map_err(|_| PilotError::Unknown),
        }
    }
}

impl CommandLine {
    /// The program may be kept for another game.
    pub fn stays(&self) -> bool {
        self.stays
    }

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
        Ok(Self {
            text: text.trim().to_owned(),
            stays: false,
            places_fleet: false,
            program,
            arguments: words.collect(),
        })
    }
}

impl fmt::Display for Pilot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(level) => level.fmt(formatter),
            Self::Program(command) => {
                let form = (command.stays, command.places_fleet);
                let (prefix, _) = PREFIXES.iter().find(|known| known.1 == form).expect("all four are listed");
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
