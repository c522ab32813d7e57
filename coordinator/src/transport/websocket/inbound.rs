//! The receiving half of a WebSocket.

use std::{
    future::poll_fn,
    io::{self, ErrorKind::WouldBlock, Read, Write},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use broadside_proto::v1::PlayRequest;
use bytes::Bytes;
use prost::Message as _;
use tokio::{
    io::{AsyncRead, ReadBuf, copy, sink},
    net::tcp::OwnedReadHalf,
};
use tokio_tungstenite::tungstenite::{
    Error, Message,
    protocol::{Role, WebSocketConfig, WebSocketContext, frame::Frame},
};
use tonic::Status;

use super::outbound::SocketOutbound;
use crate::{
    directory::Directory,
    outbound::Gone,
    transport::play::{CallerInput, Inbound, oversized},
};

/// The reports of one seat fit. The library clears all of this buffer for each read.
const READ_BYTES: usize = 320;

pub(super) struct SocketInbound {
    socket: OwnedReadHalf,
    /// Without the library's async wrapper, which would pass every wake-up through two wakers of its own.
    messages: WebSocketContext,
    outbound: SocketOutbound,
    directory: Arc<Directory>,
}

/// The socket as the library sees it during one poll. What it would write is dropped, since
/// `outbound` may be halfway through a frame.
struct PolledSocket<'a, 'b>(&'a mut OwnedReadHalf, &'a mut Context<'b>);

impl Read for PolledSocket<'_, '_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(bytes);
        match Pin::new(&mut *self.0).poll_read(self.1, &mut buffer) {
            Poll::Ready(read) => read.map(|()| buffer.filled().len()),
            Poll::Pending => Err(WouldBlock.into()),
        }
    }
}

impl Write for PolledSocket<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl SocketInbound {
    pub(super) fn new(
        socket: OwnedReadHalf,
        unread: Vec<u8>,
        outbound: SocketOutbound,
        directory: Arc<Directory>,
    ) -> Self {
        let most_bytes = Some(directory.limits.message_bytes as usize);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(most_bytes)
            .max_frame_size(most_bytes);
        let messages = WebSocketContext::from_partially_read(unread, Role::Server, Some(config));
        Self { socket, messages, outbound, directory }
    }

    fn poll_message(&mut self, context: &mut Context<'_>) -> Poll<Result<Message, Error>> {
        match self.messages.read(&mut PolledSocket(&mut self.socket, context)) {
            Err(Error::Io(error)) if error.kind() == WouldBlock => Poll::Pending,
            read => Poll::Ready(read),
        }
    }

    pub(super) async fn read_to_the_end(&mut self) {
        // A reset ends it as well.
        _ = copy(&mut self.socket, &mut sink()).await;
    }
}

impl Inbound for SocketInbound {
    const WATCHES_WITHOUT_TOKEN: bool = true;

    async fn receive(&mut self) -> Result<CallerInput, Status> {
        match poll_fn(|context| self.poll_message(context)).await {
            // From a slice, or a report would hold on to the read buffer until its barrier falls.
            Ok(Message::Binary(bytes)) => match PlayRequest::decode(&bytes[..]) {
                Ok(request) => Ok(CallerInput::Request(request.into())),
                Err(_) => Err(Status::invalid_argument("this is no PlayRequest")),
            },
            Ok(Message::Ping(payload)) => {
                self.outbound.send_if_there_is_room(Frame::pong(payload));
                Ok(CallerInput::SignOfLife)
            }
            Ok(Message::Pong(_)) => Ok(CallerInput::SignOfLife),
            Ok(Message::Text(_)) => Err(Status::invalid_argument("a request is a binary message")),
            Err(Error::Capacity(_)) => Err(oversized(&self.directory)),
            Ok(Message::Close(_) | Message::Frame(_)) | Err(_) => Err(Gone.into()),
        }
    }

    /// A browser answers this even while its page's timers are throttled.
    fn probe(&mut self) {
        self.outbound.send_if_there_is_room(Frame::ping(Bytes::new()));
    }
}
