//! Why a session cannot go on.

use broadside_proto::NEWEST_PROTOCOL;

use crate::ledger::LogError;

/// Why a session cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The player asked to leave the lobby.
    #[error("you have left the game")]
    Left,
    /// The seat was taken away before the start.
    #[error("the game's creator has freed your seat")]
    Freed,
    /// The game never started.
    #[error("the game was cancelled before it started")]
    Cancelled,
    /// The log holds what no honest coordinator writes.
    #[error("the coordinator cannot be trusted, so this node has stopped and signs nothing: {0}")]
    Tampered(String),
    /// The log and the saved seat disagree, as they also do when either comes from a backup.
    #[error(
        "the coordinator's log {0}, so this node has stopped and signs nothing. An older copy of the \
         coordinator's data or of this seat may have been restored: put the newest copy back, or start a new \
         game. If nobody has restored one, the coordinator cannot be trusted"
    )]
    Diverged(&'static str),
    /// The game needs this version of the protocol.
    #[error(
        "the game needs version {0} of the protocol, and this broadside speaks up to {NEWEST_PROTOCOL}: \
         it needs a newer broadside"
    )]
    Newer(u32),
}

impl Halt {
    /// The log lacks something that this node has answered.
    pub fn rewound() -> Self {
        Self::Diverged("does not continue the one that this node has already answered")
    }

    /// The cause as one word that never changes, by which a front end finds its own text.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Left => "seatLeft",
            Self::Freed => "seatFreed",
            Self::Cancelled => "cancelled",
            Self::Tampered(_) => "tampered",
            Self::Diverged(_) => "olderCopy",
            Self::Newer(_) => "needsUpgrade",
        }
    }

    /// For words of this seat that no copy of it, of any age, would have sent.
    pub(super) fn forged(what: &str) -> Self {
        Self::Tampered(format!("its log shows {what} that this node did not send"))
    }

    pub(super) fn unless(self, is_sound: bool) -> Result<(), Self> {
        if is_sound { Ok(()) } else { Err(self) }
    }
}

impl From<LogError> for Halt {
    fn from(error: LogError) -> Self {
        match error {
            LogError::Newer(protocol) => Self::Newer(protocol),
            LogError::Flawed { .. } => Self::Tampered(error.to_string()),
        }
    }
}
