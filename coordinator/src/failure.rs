//! The gRPC status of a call that fails, with its cause as one word.

use broadside_proto::REFUSAL_METADATA;
use tonic::{Code, Status, metadata::MetadataValue};

use crate::table::{CommandRefusal, HelloError};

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
            E::Full(_) | E::Locked(_) | E::Started(_) | E::Over(_) | E::NodeTooOld(_) => {
                Code::FailedPrecondition
            }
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
