//! Why a node could not start, or stopped.

use std::{fmt, path::Path};

use broadside_core::Halt;
use broadside_proto::printable;
use tonic::Code;

/// One line that names the cause, and its kind for a front end to act on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NodeError {
    kind: ErrorKind,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bad address, invitation, setting or fleet.
    Invalid,
    Unreachable,
    WrongFingerprint,
    NoSuchGame,
    NoGameWaiting,
    SeveralGames,
    NameTaken,
    /// Or it has started.
    GameFull,
    /// The creator freed the seat.
    Removed,
    Cancelled,
    /// The coordinator's log is not what this node knows to be true.
    Tampered,
    /// Another process holds the seat.
    TakenOver,
    Limit,
    Storage,
    Other,
}

impl NodeError {
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: printable(&message.to_string()) }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For `map_err`: "cannot `action` `path`: the cause".
    pub fn storage<E: fmt::Display>(action: &str, path: &Path) -> impl Fn(E) -> Self {
        move |cause| {
            Self::new(ErrorKind::Storage, format_args!("cannot {action} {}: {cause}", path.display()))
        }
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
        Self::new(kind, halt)
    }
}

impl From<tonic::Status> for NodeError {
    fn from(status: tonic::Status) -> Self {
        // A status with a source comes from the transport, whatever its code.
        if std::error::Error::source(&status).is_some() {
            return Self::new(
                ErrorKind::Unreachable,
                format_args!("the link to the coordinator broke: {}", status.message()),
            );
        }
        let kind = match status.code() {
            Code::OutOfRange => return Halt::rewound().into(),
            Code::Unimplemented => {
                return Self::new(ErrorKind::Invalid, "that server is not a broadside coordinator");
            }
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
        Self::new(kind, status.message())
    }
}
