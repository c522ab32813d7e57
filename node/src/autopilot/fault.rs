//! The ways in which an outside program can lose its seat.

use std::time::Duration;

/// Reads on from "the bot". The texts in it are printable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// With the program's name and the system's reason.
    #[error("could not be started: {0}")]
    NotStarted(String),
    /// With the exit status, and the last line on stderr if there was one.
    #[error("crashed or quit ({0})")]
    Crashed(String),
    /// With the time that it had.
    #[error("gave no move within {} s; does it flush its output?", .0.as_secs_f64())]
    TooSlow(Duration),
    /// It wrote too much.
    #[error("flooded {stream} with more than {kibibytes} KiB in one move")]
    Flooded {
        /// `stdout` or `stderr`.
        stream: &'static str,
        /// The limit.
        kibibytes: usize,
    },
    /// With the reason for the last refusal.
    #[error("gave no legal move: {0}")]
    Illegal(String),
}
