//! The receiving half of a WebSocket.

use std::sync::Arc;

use broadside_proto::v1::PlayRequest;
use bytes::Bytes;
use futures_util::StreamExt;
use prost::Message as _;
use tokio::{
    io::{self, Join, Sink},
    net::tcp::OwnedReadHalf,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{Role, WebSocketConfig, frame::Frame},
    },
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
    /// The library only reads. What it would write is dropped, since `outbound` may be halfway
    /// through a frame.
    messages: WebSocketStream<Join<OwnedReadHalf, Sink>>,
    outbound: SocketOutbound,
    directory: Arc<Directory>,
}

impl SocketInbound {
    pub(super) async fn new(
        reading: OwnedReadHalf,
        unread: Vec<u8>,
        outbound: SocketOutbound,
        directory: Arc<Directory>,
    ) -> Self {
        let most_bytes = Some(directory.limits.message_bytes as usize);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(most_bytes)
            .max_frame_size(most_bytes);
        let stream = io::join(reading, io::sink());
        let messages = WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await;
        Self { messages, outbound, directory }
    }

    pub(super) async fn read_to_the_end(&mut self) {
        // A reset ends it as well.
        _ = io::copy(self.messages.get_mut(), &mut io::sink()).await;
    }
}

impl Inbound for SocketInbound {
    const WATCHES_WITHOUT_TOKEN: bool = true;

    async fn receive(&mut self) -> Result<CallerInput, Status> {
        match self.messages.next().await {
            // From a slice, or a report would hold on to the read buffer until its barrier falls.
            Some(Ok(Message::Binary(bytes))) => match PlayRequest::decode(&bytes[..]) {
                Ok(request) => Ok(CallerInput::Request(request.into())),
                Err(_) => Err(Status::invalid_argument("this is no PlayRequest")),
            },
            Some(Ok(Message::Ping(payload))) => {
                self.outbound.send_if_there_is_room(Frame::pong(payload));
                Ok(CallerInput::SignOfLife)
            }
            Some(Ok(Message::Pong(_))) => Ok(CallerInput::SignOfLife),
            Some(Ok(Message::Text(_))) => Err(Status::invalid_argument("a request is a binary message")),
            Some(Err(Error::Capacity(_))) => Err(oversized(&self.directory)),
            Some(Ok(Message::Close(_) | Message::Frame(_)) | Err(_)) | None => Err(Gone.into()),
        }
    }

    /// A browser answers this even while its page's timers are throttled.
    fn probe(&mut self) {
        self.outbound.send_if_there_is_room(Frame::ping(Bytes::new()));
    }
}
