//! Why a node could not start, or stopped.

use std::{collections::BTreeMap, fmt, path::Path};

use broadside_core::Halt;
use broadside_proto::{REFUSAL_METADATA, printable, v1::Refused};
use tonic::Code;

const CODE_BYTES: usize = 40;

/// One line that names the cause, its kind for a front end to act on, and a code to translate it by.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NodeError {
    kind: ErrorKind,
    message: String,
    code: String,
    values: BTreeMap<String, String>,
}

/// What went wrong, as far as a front end acts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A bad address, invitation, setting or fleet.
    Invalid,
    /// The coordinator does not answer, or the link to it broke.
    Unreachable,
    /// The server has another certificate than was expected, or none.
    WrongFingerprint,
    /// The coordinator has no game with that code.
    NoSuchGame,
    /// No game was named, and none has a free seat.
    NoGameWaiting,
    /// No game was named, and more than one has a free seat.
    SeveralGames,
    /// Another fleet in the game has that name.
    NameTaken,
    /// The game is full, or it has started.
    GameFull,
    /// The creator freed the seat.
    Removed,
    /// The game was called off before it started.
    Cancelled,
    /// The coordinator's log is not what this node knows to be true.
    Tampered,
    /// Another process holds the seat.
    TakenOver,
    /// The coordinator is at one of its limits.
    Limit,
    /// A file cannot be read or written.
    Storage,
    /// A file is not what was stored, or is of a later release.
    Damaged,
    /// Anything else.
    Other,
}

impl ErrorKind {
    fn code(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::WrongFingerprint => "wrongFingerprint",
            Self::NoSuchGame => "noSuchGame",
            Self::NoGameWaiting => "noGameWaiting",
            Self::SeveralGames => "severalGames",
            Self::NameTaken => "nameTaken",
            Self::GameFull => "gameFull",
            Self::Removed => "removed",
            Self::Cancelled => "cancelled",
            Self::Tampered => "tampered",
            Self::TakenOver => "takenOver",
            Self::Limit => "limit",
            Self::Storage | Self::Damaged => "storage",
            Self::Invalid | Self::Other => "other",
        }
    }
}

impl NodeError {
    /// An error whose code is that of its kind.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let (message, code) = (printable(&message.to_string()), kind.code().to_owned());
        Self { kind, message, code, values: BTreeMap::new() }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A stable word for the cause, such as `gameFull`. It can be finer than the kind, and a newer
    /// coordinator may send one that is unknown here.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What fills the blanks of a translation: `game`, `name` or `address`, where they are known.
    /// None is a path.
    pub fn values(&self) -> &BTreeMap<String, String> {
        &self.values
    }

    /// The same error with a finer code.
    pub fn with_code(self, code: &str) -> Self {
        Self { code: code.to_owned(), ..self }
    }

    /// The same error with one more of its [`values`](Self::values).
    pub fn with_value(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.values.insert(name.to_owned(), value.to_string());
        self
    }

    /// For `map_err`: "cannot `action` `path`: the cause".
    pub fn storage<E: fmt::Display>(action: &str, path: &Path) -> impl Fn(E) -> Self {
        move |cause| {
            Self::new(ErrorKind::Storage, format_args!("cannot {action} {}: {cause}", path.display()))
        }
    }

    pub(crate) fn folder_in_use(folder: &Path) -> Self {
        let advice = "stop that one, or pass another --data";
        let cause = format_args!("{} is in use by another broadside: {advice}", folder.display());
        Self::new(ErrorKind::TakenOver, cause).with_code("folderInUse")
    }

    /// For a seat whose coordinator knows nothing of it any more.
    pub(crate) fn game_lost(self) -> Self {
        let message = format!(
            "{self}, though this node has a seat in it. The address may be wrong, or the coordinator may have \
             lost the game, deleted it for its age, or gone back to an older copy of its data, such as a \
             restored backup. The seat is kept: resume it once the game is back, or start a new game"
        );
        Self { message, ..self }.with_code("gameLost")
    }

    pub(crate) fn broken_link(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unreachable, format_args!("the link to the coordinator broke: {cause}"))
    }

    pub(crate) fn old_coordinator() -> Self {
        let cause = "the coordinator is too old for this broadside: upgrade it";
        Self::new(ErrorKind::Invalid, cause).with_code("coordinatorTooOld")
    }

    /// How a coordinator has ended a call, over any transport.
    pub(crate) fn from_coordinator(status: Code, code: Option<&str>, message: &str) -> Self {
        let kind = match status {
            Code::OutOfRange => return Halt::rewound().into(),
            Code::Unimplemented => {
                return Self::new(ErrorKind::Invalid, "that server is not a broadside coordinator");
            }
            // A node's requests are well formed, and since version 2 a refusal of such a one has a code.
            Code::InvalidArgument if code.is_none() => return Self::old_coordinator(),
            Code::InvalidArgument => ErrorKind::Invalid,
            Code::NotFound => ErrorKind::NoSuchGame,
            Code::AlreadyExists => ErrorKind::NameTaken,
            Code::FailedPrecondition => ErrorKind::GameFull,
            Code::PermissionDenied => ErrorKind::Removed,
            Code::Aborted => ErrorKind::TakenOver,
            Code::ResourceExhausted => ErrorKind::Limit,
            Code::DataLoss | Code::Unauthenticated => ErrorKind::Other,
            _ => ErrorKind::Unreachable,
        };
        let is_word = |code: &&str| {
            (1..=CODE_BYTES).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        Self::new(kind, message).with_code(code.filter(is_word).unwrap_or(kind.code()))
    }
}

impl From<NodeError> for Refused {
    fn from(NodeError { message, code, values, .. }: NodeError) -> Self {
        Self { reason: message, code, values: values.into_iter().collect() }
    }
}

/// A room has said no.
impl From<Refused> for NodeError {
    fn from(Refused { reason, code, values }: Refused) -> Self {
        Self { code, values: values.into_iter().collect(), ..Self::new(ErrorKind::Removed, reason) }
    }
}

impl From<Halt> for NodeError {
    fn from(halt: Halt) -> Self {
        let kind = match halt {
            Halt::Left | Halt::Freed => ErrorKind::Removed,
            Halt::Cancelled => ErrorKind::Cancelled,
            Halt::Tampered(_) | Halt::Diverged(_) => ErrorKind::Tampered,
            Halt::Newer(_) => ErrorKind::Invalid,
        };
        Self::new(kind, &halt).with_code(halt.code())
    }
}

impl From<tonic::Status> for NodeError {
    fn from(status: tonic::Status) -> Self {
        // A status with a source comes from the transport, whatever its code.
        if std::error::Error::source(&status).is_some() {
            return Self::broken_link(status.message());
        }
        let code = status.metadata().get(REFUSAL_METADATA).and_then(|code| code.to_str().ok());
        Self::from_coordinator(status.code(), code, status.message())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_coordinators_code_is_kept_if_it_is_a_word() {
        for (sent, kept) in
            [(Some("gameStarted"), "gameStarted"), (Some("<b>"), "gameFull"), (None, "gameFull")]
        {
            assert_eq!(NodeError::from_coordinator(Code::FailedPrecondition, sent, "no").code(), kept);
        }
    }

    #[test]
    fn a_coordinator_that_refuses_without_a_code_is_old() {
        let code = |sent| NodeError::from_coordinator(Code::InvalidArgument, sent, "no").code().to_owned();
        assert_eq!([code(None), code(Some("badName"))], ["coordinatorTooOld", "badName"]);
    }
}
