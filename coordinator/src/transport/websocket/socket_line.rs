//! A WebSocket as a line. The library reads its frames. A frame from a server is the same for every
//! reader, so it is made once and written straight to each socket, which needs no buffer while it keeps up.

use std::{
    io::{self, ErrorKind::WouldBlock, Read, Write},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
    time::Duration,
};

use broadside_proto::v1::PlayResponse;
use bytes::{Buf, Bytes};
use futures_util::future::BoxFuture;
use serde_json::json;
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf, copy, sink},
    net::TcpStream,
    time::timeout,
};
use tokio_tungstenite::tungstenite::{
    Error, Message,
    protocol::{
        CloseFrame, Role, WebSocketConfig, WebSocketContext,
        frame::{
            Frame, FrameHeader,
            coding::{CloseCode, Data, OpCode},
        },
    },
};
use tonic::{Code, Status};

use crate::{
    directory::Directory,
    failure::refusal_code,
    line::{Aside, CallerInput, Gone, Line, LineEnd},
    transport::play::oversized,
};

/// The reports of one seat fit. The library clears all of this buffer for each read.
const READ_BYTES: usize = 320;
/// Close codes from here on are an application's own. The gRPC status is added to it.
const FAILED: u16 = 4000;
/// For the caller to read how its call has ended, and to hang up.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(500);
/// More than a node sends before it hangs up.
const LAST_MESSAGES: usize = 8;
const GROWS: &str = "a Vec grows as needed";

#[derive(Debug)]
pub(super) struct SocketLine {
    socket: TcpStream,
    messages: WebSocketContext,
    /// The library has no whole message left, so only the socket can bring one.
    is_drained: bool,
    /// Read since the last whole message. Empty frames count towards no limit of the library's.
    partial_bytes: usize,
    /// Set by the caller's close frame.
    close_code: Option<CloseCode>,
    /// What the socket has not taken yet.
    unsent: Bytes,
    directory: Arc<Directory>,
}

/// The socket as the library sees it during one poll. What it would write is dropped, since the
/// line may be halfway through a frame.
struct PolledSocket<'a, 'b> {
    socket: &'a mut TcpStream,
    context: &'a mut Context<'b>,
    bytes_read: &'a mut usize,
}

impl Read for PolledSocket<'_, '_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(bytes);
        match Pin::new(&mut *self.socket).poll_read(self.context, &mut buffer) {
            Poll::Ready(read) => {
                *self.bytes_read += buffer.filled().len();
                read.map(|()| buffer.filled().len())
            }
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

pub(super) fn binary(message: &impl prost::Message) -> Bytes {
    let header = FrameHeader { opcode: OpCode::Data(Data::Binary), ..FrameHeader::default() };
    let length = message.encoded_len();
    let mut framed = Vec::with_capacity(header.len(length as u64) + length);
    header.format(length as u64, &mut framed).expect(GROWS);
    message.encode(&mut framed).expect(GROWS);
    framed.into()
}

impl SocketLine {
    pub(super) fn new(socket: TcpStream, unread: Vec<u8>, directory: Arc<Directory>) -> Self {
        let most_bytes = Some(directory.limits.message_bytes as usize);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(most_bytes)
            .max_frame_size(most_bytes);
        let messages = WebSocketContext::from_partially_read(unread, Role::Server, Some(config));
        Self {
            socket,
            messages,
            is_drained: false,
            partial_bytes: 0,
            close_code: None,
            unsent: Bytes::new(),
            directory,
        }
    }

    fn send_if_there_is_room(&mut self, frame: Frame) {
        if self.has_room() {
            self.append(frame);
        }
    }

    fn append(&mut self, frame: Frame) {
        let mut bytes = self.unsent.to_vec();
        frame.format(&mut bytes).expect(GROWS);
        self.send_now(&bytes.into());
    }

    /// Closing a socket with unread bytes would reset it, and could take the last message with it.
    async fn hang_up(&mut self) -> io::Result<u64> {
        self.socket.write_all(&self.unsent).await?;
        self.socket.shutdown().await?;
        copy(&mut self.socket, &mut sink()).await
    }
}

impl Line for SocketLine {
    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Result<CallerInput, Status>> {
        // A game asks all its lines whenever one has something, and the library takes long to find nothing.
        if self.is_drained {
            ready!(self.socket.poll_read_ready(context)).map_err(|_| Gone)?;
        }
        let (socket, bytes_read) = (&mut self.socket, &mut self.partial_bytes);
        let read = self.messages.read(&mut PolledSocket { socket, context, bytes_read });
        if self.partial_bytes > 2 * self.directory.limits.message_bytes as usize + READ_BYTES {
            return Poll::Ready(Err(oversized(&self.directory)));
        }
        if read.is_ok() {
            self.partial_bytes = 0;
        }
        self.is_drained = matches!(&read, Err(Error::Io(error)) if error.kind() == WouldBlock);
        Poll::Ready(match read {
            _ if self.is_drained => return Poll::Pending,
            Ok(Message::Binary(bytes)) => CallerInput::decode(&bytes),
            Ok(Message::Ping(payload)) => {
                self.send_if_there_is_room(Frame::pong(payload));
                Ok(CallerInput::Aside(Aside::SignOfLife))
            }
            Ok(Message::Pong(_)) => Ok(CallerInput::Aside(Aside::SignOfLife)),
            Ok(Message::Text(_)) => Err(Status::invalid_argument("a request is a binary message")),
            Err(Error::Capacity(_)) => Err(oversized(&self.directory)),
            Ok(Message::Close(frame)) => {
                self.close_code = Some(frame.map_or(CloseCode::Status, |frame| frame.code));
                Err(Gone.into())
            }
            Ok(Message::Frame(_)) | Err(_) => Err(Gone.into()),
        })
    }

    /// A browser answers this even while its page's timers are throttled.
    fn probe(&mut self) {
        self.send_if_there_is_room(Frame::ping(Bytes::new()));
    }

    fn was_unloaded(&self) -> bool {
        self.close_code == Some(CloseCode::Away)
    }

    fn how_it_went(&mut self) -> LineEnd {
        // A write may have failed before the close frame was read.
        let mut context = Context::from_waker(Waker::noop());
        _ = (0..LAST_MESSAGES).all(|_| matches!(self.poll_receive(&mut context), Poll::Ready(Ok(_))));
        if self.close_code.is_some() { LineEnd::HungUp } else { LineEnd::Broken }
    }

    fn frame(&self, response: &PlayResponse) -> Bytes {
        binary(response)
    }

    fn has_room(&mut self) -> bool {
        self.unsent.is_empty()
    }

    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        while !self.unsent.is_empty() {
            match ready!(Pin::new(&mut self.socket).poll_write(context, &self.unsent)) {
                Ok(0) | Err(_) => return Poll::Ready(Err(Gone)),
                Ok(taken) => self.unsent.advance(taken),
            }
        }
        // An empty rest would still hold on to its whole frame.
        self.unsent = Bytes::new();
        Poll::Ready(Ok(()))
    }

    fn send_now(&mut self, framed: &Bytes) -> bool {
        // A socket that has failed fails again in `poll_room`.
        let taken = self.socket.try_write(framed).unwrap_or(0);
        self.unsent = framed.slice(taken..);
        self.unsent.is_empty()
    }

    /// A failure is told in a text message, since a close frame has room for only 123 bytes.
    fn end(mut self: Box<Self>, status: Status) -> BoxFuture<'static, ()> {
        let code = if matches!(status.code(), Code::Ok | Code::Cancelled) {
            CloseCode::Normal
        } else {
            let refusal = refusal_code(&status);
            let ending =
                json!({ "status": status.code() as u16, "code": refusal, "message": status.message() });
            self.append(Frame::message(ending.to_string(), OpCode::Data(Data::Text), true));
            CloseCode::from(FAILED + status.code() as u16)
        };
        self.append(Frame::close(Some(CloseFrame { code, reason: Default::default() })));
        Box::pin(async move { drop(timeout(GOODBYE_TIMEOUT, self.hang_up()).await) })
    }
}
