//! Errors as the page shows them: a code by which it finds its own words, and the English ones.

use std::fmt::Display;

use broadside_core::{Halt, TranscriptError, stored::StoredError};
use serde::Serialize;

use crate::json;

#[derive(Serialize)]
struct PageFailure<'a> {
    code: &'a str,
    message: String,
}

fn failure(code: &str, cause: impl Display) -> String {
    json(&PageFailure { code, message: cause.to_string() })
}

/// For what only a fault of the page or of the site can cause.
pub(crate) fn unexpected(cause: impl Display) -> String {
    failure("other", cause)
}

pub(crate) fn fleet_lost() -> String {
    failure("fleetLost", "this device does not have the seat's fleet")
}

pub(crate) fn of_halt(halt: Halt) -> String {
    failure(halt.code(), halt)
}

pub(crate) fn of_saved_seat(error: StoredError) -> String {
    match error {
        StoredError::Damaged => fleet_lost(),
        StoredError::Newer(_) => failure("needsUpgrade", error),
    }
}

pub(crate) fn of_transcript(error: TranscriptError) -> String {
    let code = match error {
        TranscriptError::Newer(_) => "needsUpgrade",
        TranscriptError::Truncated | TranscriptError::Edited(_) => "transcriptEdited",
        _ => "notTranscript",
    };
    failure(code, error)
}
