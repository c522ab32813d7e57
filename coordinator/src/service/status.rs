//! The status of a request that is too large.

use tonic::{Code, Status};

use crate::directory::Directory;

pub(crate) fn oversized(directory: &Directory) -> Status {
    let message = format!("a request has at most {} bytes", directory.limits.message_bytes);
    directory.metrics.limit_hit("message_bytes", message)
}

/// tonic calls an oversized message `OUT_OF_RANGE`, which in this service means something else.
pub(crate) fn reword_oversized(status: Status, directory: &Directory) -> Status {
    let is_oversized = status.code() == Code::OutOfRange && status.message().contains("length too large");
    if is_oversized { oversized(directory) } else { status }
}
