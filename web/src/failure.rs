//! What the page is told when something fails: a code that it translates, and the cause in English.

use std::{collections::BTreeMap, fmt};

use axum::{
    Extension, Json,
    extract::rejection::JsonRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use broadside_node::{ErrorKind, NodeError};
use broadside_proto::{NameError, v1};
use broadside_rooms::RoomRefusal;
use serde::Serialize;
use serde_json::{Value, json};

use crate::dead_end::DeadEnd;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Failure {
    #[serde(skip)]
    status: StatusCode,
    /// For a node's error, one of the few words that callers of the first release know.
    code: String,
    /// The node's own code, which tells more.
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<String>,
    message: String,
    /// For the blanks in the translation.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, String>,
}

impl Failure {
    fn new(status: StatusCode, code: &str, message: impl fmt::Display) -> Self {
        Self {
            status,
            code: code.to_owned(),
            refusal: None,
            message: message.to_string(),
            values: BTreeMap::new(),
        }
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "other", message)
    }

    pub(crate) fn not_over() -> Self {
        Self::new(StatusCode::BAD_REQUEST, "notOver", "the game is not over yet")
    }

    pub(crate) fn only_the_host() -> Self {
        Self::new(StatusCode::FORBIDDEN, "onlyHost", "only the host can add a bot")
    }

    pub(crate) fn only_watching() -> Self {
        Self::new(StatusCode::FORBIDDEN, "spectator", "the big screen can only watch")
    }

    pub(crate) fn bad_invitation(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "badInvitation", message)
    }

    pub(crate) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "noSuchGame", "this address leads to no game")
    }

    pub(crate) fn left() -> Self {
        Self::new(StatusCode::GONE, "removed", "you have left the game")
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(StatusCode::GONE, "cancelled", "the game was cancelled")
    }

    pub(crate) fn too_fast() -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "limit", "too many requests: wait a moment")
    }

    /// As the event that a node answers with when it refuses a command.
    pub(crate) fn as_refusal(&self) -> Value {
        json!({ "refused": { "reason": self.message, "code": self.refusal.as_ref().unwrap_or(&self.code), "values": self.values } })
    }

    /// For the user of this computer alone, since it may name a path. See `SiteState::failure`.
    pub(crate) fn of_node(error: NodeError) -> Self {
        let status = match error.kind() {
            ErrorKind::NoSuchGame => StatusCode::NOT_FOUND,
            ErrorKind::Invalid => StatusCode::BAD_REQUEST,
            _ => StatusCode::CONFLICT,
        };
        let code = match error.kind() {
            ErrorKind::NoSuchGame => "noSuchGame",
            ErrorKind::Unreachable => "unreachable",
            ErrorKind::WrongFingerprint => "wrongFingerprint",
            ErrorKind::NoGameWaiting => "noGameWaiting",
            ErrorKind::SeveralGames => "severalGames",
            ErrorKind::NameTaken => "nameTaken",
            ErrorKind::GameFull => "gameFull",
            ErrorKind::Removed => "removed",
            ErrorKind::Cancelled => "cancelled",
            ErrorKind::Tampered => "tampered",
            ErrorKind::TakenOver => "takenOver",
            ErrorKind::Limit => "limit",
            _ => "other",
        };
        let (refusal, values) = (Some(error.code().to_owned()), error.values().clone());
        Self { refusal, values, ..Self::new(status, code, &error) }
    }
}

impl From<RoomRefusal> for Failure {
    fn from(refusal: RoomRefusal) -> Self {
        let status = match refusal {
            RoomRefusal::NoSuchRoom { .. } | RoomRefusal::NoSuchRoomGame { .. } => StatusCode::NOT_FOUND,
            RoomRefusal::TooManyGuesses | RoomRefusal::TooFast => StatusCode::TOO_MANY_REQUESTS,
            RoomRefusal::RoomUnavailable | RoomRefusal::RoomDamaged | RoomRefusal::CannotSave => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            _ => StatusCode::CONFLICT,
        };
        let v1::Refused { reason, code, values } = refusal.into();
        Self { status, code, refusal: None, message: reason, values: values.into_iter().collect() }
    }
}

impl From<NameError> for Failure {
    fn from(error: NameError) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "badName", error)
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        Self::new(rejection.status(), "other", rejection.body_text())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self }))).into_response()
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
        let Failure { status, code, refusal, message, .. } = self.0;
        let code = if status == StatusCode::NOT_FOUND { None } else { refusal.or(Some(code)) };
        (status, Extension(DeadEnd { code }), format!("broadside: {message}.")).into_response()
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
