//! What the page is told when something fails: a code that it translates, and the cause in English.

use std::fmt;

use axum::{
    Extension, Json,
    extract::rejection::JsonRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use broadside_node::{ErrorKind, NodeError};
use broadside_proto::{NameError, v1::Refused};
use broadside_rooms::RoomRefusal;
use serde_json::json;

use super::dead_end::DeadEnd;

#[derive(Clone, Debug)]
pub(crate) struct Failure(StatusCode, Refused);

impl Failure {
    pub(crate) fn bad_request(code: &str, cause: impl fmt::Display) -> Self {
        let refused = Refused { code: code.to_owned(), reason: cause.to_string(), ..Default::default() };
        Self(StatusCode::BAD_REQUEST, refused)
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::bad_request("other", cause)
    }
}

/// Its cause may name a path, so it is only for the user of this computer.
impl From<NodeError> for Failure {
    fn from(error: NodeError) -> Self {
        let status = match error.kind() {
            ErrorKind::NoSuchGame => StatusCode::NOT_FOUND,
            ErrorKind::Invalid => StatusCode::BAD_REQUEST,
            _ => StatusCode::CONFLICT,
        };
        Self(status, error.into())
    }
}

impl From<RoomRefusal> for Failure {
    fn from(refusal: RoomRefusal) -> Self {
        let status = match refusal {
            RoomRefusal::NoSuchRoom { .. }
            | RoomRefusal::NoSuchRoomGame { .. }
            | RoomRefusal::NoSuchSeason { .. } => StatusCode::NOT_FOUND,
            RoomRefusal::TooManyGuesses | RoomRefusal::TooFast => StatusCode::TOO_MANY_REQUESTS,
            RoomRefusal::RoomUnavailable | RoomRefusal::RoomDamaged | RoomRefusal::CannotSave => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            _ => StatusCode::CONFLICT,
        };
        Self(status, refusal.into())
    }
}

impl From<NameError> for Failure {
    fn from(error: NameError) -> Self {
        Self::bad_request("badName", error)
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        Self(rejection.status(), Self::invalid(rejection.body_text()).1)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "refused": self.1 }))).into_response()
    }
}

/// A failure for an address that a person has opened: plain text, or for a browser a page.
pub(crate) struct PlainFailure(Failure);

impl From<Failure> for PlainFailure {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl IntoResponse for PlainFailure {
    fn into_response(self) -> Response {
        let Failure(status, Refused { code, reason, .. }) = self.0;
        let code = (status != StatusCode::NOT_FOUND).then_some(code);
        (status, Extension(DeadEnd { code }), format!("broadside: {reason}.")).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_that_is_out_of_reach_is_no_fault_of_the_caller() {
        let status_of = |refusal| Failure::from(refusal).into_response().status();
        assert_eq!(status_of(RoomRefusal::RoomUnavailable), StatusCode::SERVICE_UNAVAILABLE);
        assert_eq!(status_of(RoomRefusal::RoomLocked), StatusCode::CONFLICT);
    }
}
