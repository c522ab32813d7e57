//! A call of `Play` as a line.

use std::{
    error::Error,
    fmt,
    io::ErrorKind::{BrokenPipe, UnexpectedEof},
    iter::successors,
    sync::Arc,
    task::{Context, Poll, ready},
};

use broadside_proto::v1::PlayResponse;
use bytes::{Buf, BufMut, Bytes};
use futures_util::{Stream, StreamExt, future::BoxFuture, stream};
use prost::Message;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::PollSender;
use tonic::{
    Code, Status, Streaming,
    codec::{BufferSettings, Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

use crate::{
    directory::Directory,
    line::{Aside, CallerInput, Gone, Line, LineEnd},
    transport::play::oversized,
};

/// A stream with more unsent waits for its reader.
const QUEUED_RESPONSES: usize = 4;

pub(super) struct GrpcLine {
    requests: Streaming<CallerInput>,
    responses: PollSender<Bytes>,
    /// It follows them, however long they wait.
    status: oneshot::Sender<Status>,
    /// Once the caller has finished sending: completes when it leaves.
    gone: Option<BoxFuture<'static, ()>>,
    end: LineEnd,
    directory: Arc<Directory>,
}

impl GrpcLine {
    /// With the responses that are sent on it.
    pub(super) fn open(
        requests: Streaming<CallerInput>,
        directory: Arc<Directory>,
    ) -> (Self, impl Stream<Item = Result<Bytes, Status>> + use<>) {
        let (sender, mut queue) = mpsc::channel(QUEUED_RESPONSES);
        let (status, ending) = oneshot::channel();
        let responses = stream::poll_fn(move |context| queue.poll_recv(context)).map(Ok);
        let line = Self {
            requests,
            responses: PollSender::new(sender),
            status,
            gone: None,
            end: LineEnd::HungUp,
            directory,
        };
        (line, responses.chain(stream::once(async { Err(ending.await.unwrap_or_else(|_| Gone.into())) })))
    }

    /// `None` once the caller is known to have left.
    fn sender(&mut self) -> Option<&mpsc::Sender<Bytes>> {
        // What `poll_room` has set aside is room too.
        self.responses.abort_send();
        self.responses.get_ref().filter(|sender| !sender.is_closed())
    }
}

impl fmt::Debug for GrpcLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GrpcLine").finish_non_exhaustive()
    }
}

impl Line for GrpcLine {
    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Result<CallerInput, Status>> {
        if let Some(gone) = &mut self.gone {
            return gone.as_mut().poll(context).map(|()| Err(Gone.into()));
        }
        Poll::Ready(match ready!(self.requests.poll_next_unpin(context)) {
            Some(Ok(input)) => Ok(input),
            Some(Err(status)) if status.code() == Code::OutOfRange => Err(oversized(&self.directory)),
            Some(Err(status)) => Err(end_behind(&status).map_or(status, |end| {
                self.end = end;
                Gone.into()
            })),
            None => {
                let sender = self.sender().cloned().ok_or(Gone)?;
                self.gone = Some(Box::pin(async move { sender.closed().await }));
                Ok(CallerInput::Aside(Aside::Finished))
            }
        })
    }

    fn how_it_went(&mut self) -> LineEnd {
        self.end
    }

    fn frame(&self, response: &PlayResponse) -> Bytes {
        response.encode_to_vec().into()
    }

    fn has_room(&mut self) -> bool {
        self.sender().is_some_and(|sender| sender.capacity() > 0)
    }

    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        self.responses.poll_reserve(context).map_err(|_| Gone)
    }

    fn send_now(&mut self, framed: &Bytes) -> bool {
        self.sender().is_some_and(|sender| sender.try_send(framed.clone()).is_ok())
    }

    fn end(self: Box<Self>, status: Status) -> BoxFuture<'static, ()> {
        // The caller may have left.
        _ = self.status.send(status);
        Box::pin(async {})
    }
}

/// How the connection ended, if that is what the status is about.
fn end_behind(status: &Status) -> Option<LineEnd> {
    let mut causes = successors(status.source(), |&cause| cause.source());
    let cause = causes.find_map(|cause| cause.downcast_ref::<h2::Error>())?;
    Some(match cause.get_io().map(|io| io.kind()) {
        // A process that exits just closes its connection.
        Some(BrokenPipe | UnexpectedEof) => LineEnd::HungUp,
        Some(_) => LineEnd::Broken,
        None if cause.is_remote() => LineEnd::HungUp,
        None => LineEnd::GivenUp,
    })
}

/// Responses come encoded, once for all seats.
#[derive(Clone, Copy)]
pub(super) struct PlayCodec;

impl Codec for PlayCodec {
    type Encode = Bytes;
    type Decode = CallerInput;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for PlayCodec {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }

    fn buffer_settings(&self) -> BufferSettings {
        broadside_proto::small_buffers()
    }
}

impl Decoder for PlayCodec {
    type Item = CallerInput;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<CallerInput>, Status> {
        let input = CallerInput::decode(buffer.chunk());
        buffer.advance(buffer.remaining());
        input.map(Some)
    }

    fn buffer_settings(&self) -> BufferSettings {
        broadside_proto::small_buffers()
    }
}
