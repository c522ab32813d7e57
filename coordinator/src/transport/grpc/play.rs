//! A call of `Play` as a line.

use std::{
    io::ErrorKind::{BrokenPipe, UnexpectedEof},
    sync::Arc,
    task::{Context, Poll, Waker, ready},
};

use broadside_proto::v1::PlayResponse;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use tonic::Status;

use super::{
    caller::Caller,
    framing::{HEADER_BYTES, frame},
    streams::{RequestStream, ResponseStream},
};
use crate::line::{Aside, CallerInput, Gone, Line, LineEnd};

#[derive(Debug)]
pub(super) struct GrpcLine {
    requests: RequestStream,
    responses: ResponseStream,
    caller: Arc<Caller>,
    has_finished_sending: bool,
}

impl GrpcLine {
    pub(super) fn new(requests: RequestStream, responses: ResponseStream, caller: Arc<Caller>) -> Self {
        Self { requests, responses, caller, has_finished_sending: false }
    }
}

impl Line for GrpcLine {
    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Result<CallerInput, Status>> {
        if self.has_finished_sending {
            return self.responses.poll_gone(context).map(|gone| Err(gone.into()));
        }
        let Some(framed) = ready!(self.requests.poll_frame(context))? else {
            self.has_finished_sending = true;
            return Poll::Ready(Ok(CallerInput::Aside(Aside::Finished)));
        };
        self.caller.note_sign_of_life();
        Poll::Ready(CallerInput::decode(&framed[HEADER_BYTES..]))
    }

    fn how_it_went(&mut self) -> LineEnd {
        // A process that exits just closes its connection, which `h2` tells as one of these.
        let is_closed = |error: &h2::Error| {
            error.get_io().is_some_and(|io| matches!(io.kind(), BrokenPipe | UnexpectedEof))
        };
        match self.responses.0.poll_reset(&mut Context::from_waker(Waker::noop())) {
            _ if self.caller.fell_silent() => LineEnd::GivenUp,
            Poll::Ready(Err(error)) if !is_closed(&error) => LineEnd::Broken,
            _ => LineEnd::HungUp,
        }
    }

    fn frame(&self, response: &PlayResponse) -> Bytes {
        frame(response)
    }

    fn has_room(&mut self) -> bool {
        self.responses.has_room()
    }

    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        self.responses.poll_room(context)
    }

    fn send_now(&mut self, framed: &Bytes) -> bool {
        self.responses.0.send_data(framed.clone(), false).is_ok()
    }

    fn end(mut self: Box<Self>, status: Status) -> BoxFuture<'static, ()> {
        Box::pin(async move { self.responses.end(&status) })
    }
}
