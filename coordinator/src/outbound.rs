//! The sending half of a seat's stream, whatever transport carries it.

use std::{
    any::Any,
    fmt::Debug,
    task::{Context, Poll},
};

use broadside_proto::v1::PlayResponse;
use bytes::Bytes;
use tonic::Status;

pub(crate) trait Outbound: Any + Debug + Send {
    /// The response as it goes on the wire. It is the same for all outbounds of one type.
    fn frame(&self, response: &PlayResponse) -> Bytes;

    /// Whether the caller keeps up, so that one more message queues nothing without bound.
    fn has_room(&mut self) -> bool;

    /// Pushes on what has been sent, until there is room.
    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>>;

    /// For after `has_room`. False if the message needs `poll_room` to get on its way, or to fail.
    fn send_now(&mut self, framed: Bytes) -> bool;

    /// For a caller that has finished sending, whose leaving would not be noticed otherwise.
    fn poll_gone(&mut self, context: &mut Context<'_>) -> Poll<Gone>;

    /// Tells the caller how the stream ends, if it is still there.
    fn end(&mut self, status: &Status);
}

/// The caller has closed the stream, or lost its connection.
#[derive(Debug)]
pub(crate) struct Gone;

impl From<Gone> for Status {
    fn from(_: Gone) -> Self {
        Self::cancelled("the stream was closed")
    }
}
