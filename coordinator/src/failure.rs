//! The gRPC status for each way in which a call can fail, with its cause as one word.

use broadside_proto::REFUSAL_METADATA;
use tonic::{Code, Status, metadata::MetadataValue};

use crate::{
    store::{BackupError, Stopped, Unreadable},
    table::{CommandRefusal, HelloError},
};

/// The cause of a failed call as a word that never changes, such as `gameFull`.
pub fn refusal_code(status: &Status) -> Option<&str> {
    status.metadata().get(REFUSAL_METADATA)?.to_str().ok()
}

/// A status that names its cause in the trailer.
pub(crate) fn failure(code: Code, cause: &'static str, message: impl Into<String>) -> Status {
    let mut status = Status::new(code, message);
    status.metadata_mut().insert(REFUSAL_METADATA, MetadataValue::from_static(cause));
    status
}

pub(crate) fn shutting_down() -> Status {
    failure(Code::Unavailable, "shuttingDown", "the coordinator is shutting down")
}

impl From<HelloError> for Status {
    fn from(error: HelloError) -> Self {
        use HelloError as E;
        let code = match error {
            E::Code(_) | E::Name(_) | E::Key(_) | E::Settings(_) => Code::InvalidArgument,
            E::Token | E::SharedToken | E::CreateWithoutJoin => Code::InvalidArgument,
            E::NoSuchGame(_) => Code::NotFound,
            E::CodeTaken(_) | E::NameTaken { .. } => Code::AlreadyExists,
            E::Full(_) | E::Started(_) | E::Over(_) | E::NodeTooOld(_) => Code::FailedPrecondition,
            E::TooManySeatings(_) => Code::ResourceExhausted,
            E::UnknownToken(_) | E::Left(_) | E::Freed(_) => Code::PermissionDenied,
            E::BeyondLog { .. } => Code::OutOfRange,
        };
        failure(code, error.code(), error.to_string())
    }
}

impl From<CommandRefusal> for Status {
    fn from(refusal: CommandRefusal) -> Self {
        failure(Code::FailedPrecondition, refusal.code(), refusal.to_string())
    }
}

impl From<Stopped> for Status {
    fn from(_: Stopped) -> Self {
        shutting_down()
    }
}

impl From<Unreadable> for Status {
    fn from(error: Unreadable) -> Self {
        let damaged =
            |what| failure(Code::DataLoss, "gameDamaged", format!("the coordinator's {what} is damaged"));
        match error {
            Unreadable::Stopped => shutting_down(),
            Unreadable::Damaged(Some(game)) => damaged(format!("copy of game {game}")),
            Unreadable::Damaged(None) => damaged("list of games".to_owned()),
            Unreadable::Newer(game) => {
                let message = format!("game {game} was made by a newer broadside: upgrade the coordinator");
                failure(Code::FailedPrecondition, "coordinatorTooOld", message)
            }
        }
    }
}

impl From<BackupError> for Status {
    fn from(error: BackupError) -> Self {
        match error {
            BackupError::Stopped => shutting_down(),
            BackupError::InMemory => failure(
                Code::FailedPrecondition,
                "inMemory",
                "the games are in memory only, so there is no backup",
            ),
            BackupError::Failed(error) => {
                failure(Code::Internal, "backupFailed", format!("the backup has failed: {error}"))
            }
        }
    }
}
