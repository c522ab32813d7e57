//! A seat's stream, whatever transport carries it.

use std::{
    any::Any,
    fmt::Debug,
    task::{Context, Poll},
};

use broadside_proto::v1::{PlayRequest, PlayResponse, play_request::Command};
use bytes::Bytes;
use futures_util::future::BoxFuture;
use prost::Message;
use tonic::Status;

pub(crate) trait Line: Any + Debug + Send {
    /// After [`Aside::Finished`] it can only fail, when the caller leaves.
    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Result<CallerInput, Status>>;

    /// Asks a quiet caller for a sign of life, if the transport has a way that reaches it.
    fn probe(&mut self) {}

    /// Whether a browser has closed it because the page was unloaded, as it is for a reload.
    fn was_unloaded(&self) -> bool {
        false
    }

    /// For after [`Gone`].
    fn how_it_went(&mut self) -> LineEnd {
        LineEnd::Broken
    }

    /// The response as it goes on the wire. It is the same for all lines of one type.
    fn frame(&self, response: &PlayResponse) -> Bytes;

    /// Whether the caller keeps up, so that one more message queues nothing without bound.
    fn has_room(&mut self) -> bool;

    /// Pushes on what has been sent, until there is room.
    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>>;

    /// For after `has_room`. False if the message needs `poll_room` to get on its way, or to fail.
    fn send_now(&mut self, framed: &Bytes) -> bool;

    /// Tells the caller how the stream ends, if it is still there.
    fn end(self: Box<Self>, status: Status) -> BoxFuture<'static, ()>;
}

pub(crate) enum CallerInput {
    /// `None` may be a command of a later release.
    Command(Option<Command>),
    Aside(Aside),
}

/// What a caller says about its line, and not about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aside {
    Heartbeat,
    /// Of the transport's own, which needs no answer.
    SignOfLife,
    /// The caller has finished sending, as grpcurl has at once. It still receives.
    Finished,
}

impl CallerInput {
    /// From a slice, or a report would hold on to the transport's read buffer until its barrier falls.
    pub(crate) fn decode(request: &[u8]) -> Result<Self, Status> {
        match PlayRequest::decode(request).map(|request| request.command) {
            Ok(Some(Command::Heartbeat(_))) => Ok(Self::Aside(Aside::Heartbeat)),
            Ok(command) => Ok(Self::Command(command)),
            Err(_) => Err(Status::invalid_argument("this is no PlayRequest")),
        }
    }
}

/// Which end has closed a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineEnd {
    /// The caller, in good order.
    HungUp,
    /// Perhaps neither, as after a reset.
    Broken,
    /// The coordinator, as for its silence.
    GivenUp,
}

/// The caller has closed the stream, or lost its connection.
#[derive(Debug)]
pub(crate) struct Gone;

impl From<Gone> for Status {
    fn from(_: Gone) -> Self {
        Self::cancelled("the stream was closed")
    }
}
