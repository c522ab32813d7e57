//! The gRPC status for each way in which a call can fail.

use tonic::{Code, Status};

use crate::{
    directory::Directory,
    store::{Stopped, Unreadable},
    table::HelloError,
};

pub(crate) fn shutting_down() -> Status {
    Status::unavailable("the coordinator is shutting down")
}

pub(crate) fn oversized(directory: &Directory) -> Status {
    let message = format!("a request has at most {} bytes", directory.limits.message_bytes);
    directory.metrics.limit_hit("message_bytes", message)
}

/// tonic calls an oversized message `OUT_OF_RANGE`, which in this service means something else.
pub(crate) fn reword_oversized(status: Status, directory: &Directory) -> Status {
    let is_oversized = status.code() == Code::OutOfRange && status.message().contains("length too large");
    if is_oversized { oversized(directory) } else { status }
}

impl From<HelloError> for Status {
    fn from(error: HelloError) -> Self {
        use HelloError as E;
        let code = match error {
            E::Code(_) | E::Name(_) | E::Key(_) | E::Settings(_) | E::Token | E::CreateWithoutJoin => {
                Code::InvalidArgument
            }
            E::NoSuchGame(_) => Code::NotFound,
            E::CodeTaken(_) | E::NameTaken { .. } => Code::AlreadyExists,
            E::Full(_) | E::Started(_) | E::Over(_) => Code::FailedPrecondition,
            E::TooManySeatings(_) => Code::ResourceExhausted,
            E::UnknownToken(_) | E::Left(_) | E::Freed(_) => Code::PermissionDenied,
            E::BeyondLog { .. } => Code::OutOfRange,
        };
        Self::new(code, error.to_string())
    }
}

impl From<Stopped> for Status {
    fn from(_: Stopped) -> Self {
        shutting_down()
    }
}

impl From<Unreadable> for Status {
    fn from(error: Unreadable) -> Self {
        match error {
            Unreadable::Stopped => shutting_down(),
            Unreadable::Damaged(Some(game)) => {
                Self::data_loss(format!("the coordinator's copy of game {game} is damaged"))
            }
            Unreadable::Damaged(None) => Self::data_loss("the coordinator's list of games is damaged"),
        }
    }
}
