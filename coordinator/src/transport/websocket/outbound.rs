//! The sending half of a WebSocket. A frame from a server is the same for every reader, so it is
//! made once and written straight to each socket. A socket that keeps up needs no buffer.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use broadside_proto::v1::PlayResponse;
use bytes::{Buf, Bytes};
use parking_lot::Mutex;
use serde_json::json;
use tokio::{io::AsyncWrite, net::tcp::OwnedWriteHalf};
use tokio_tungstenite::tungstenite::protocol::{
    CloseFrame,
    frame::{
        Frame, FrameHeader,
        coding::{CloseCode, Data, OpCode},
    },
};
use tonic::{Code, Status};

use crate::{
    failure::refusal_code,
    outbound::{Gone, Outbound},
};

/// Close codes from here on are an application's own. The gRPC status is added to it.
const FAILED: u16 = 4000;
const GROWS: &str = "a Vec grows as needed";

/// The receiving half holds a clone, for pings and pongs.
#[derive(Clone, Debug)]
pub(super) struct SocketOutbound(Arc<Mutex<SocketWriter>>);

#[derive(Debug)]
struct SocketWriter {
    socket: OwnedWriteHalf,
    /// What the socket has not taken yet.
    unsent: Bytes,
}

pub(super) fn binary(message: &impl prost::Message) -> Bytes {
    let header = FrameHeader { opcode: OpCode::Data(Data::Binary), ..FrameHeader::default() };
    let length = message.encoded_len();
    let mut framed = Vec::with_capacity(header.len(length as u64) + length);
    header.format(length as u64, &mut framed).expect(GROWS);
    message.encode(&mut framed).expect(GROWS);
    framed.into()
}

impl SocketOutbound {
    pub(super) fn new(socket: OwnedWriteHalf) -> Self {
        Self(Arc::new(Mutex::new(SocketWriter { socket, unsent: Bytes::new() })))
    }

    pub(super) fn send_if_there_is_room(&self, frame: Frame) {
        let mut writer = self.0.lock();
        if writer.unsent.is_empty() {
            writer.append(frame);
        }
    }

    pub(super) fn poll_shutdown(&self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        let mut writer = self.0.lock();
        ready!(writer.poll_flush(context))?;
        Pin::new(&mut writer.socket).poll_shutdown(context).map_err(|_| Gone)
    }
}

impl SocketWriter {
    fn write(&mut self, bytes: Bytes) -> bool {
        // A socket that has failed fails again when it is flushed.
        let taken = self.socket.try_write(&bytes).unwrap_or(0);
        self.unsent = bytes.slice(taken..);
        self.unsent.is_empty()
    }

    fn append(&mut self, frame: Frame) {
        let mut bytes = self.unsent.to_vec();
        frame.format(&mut bytes).expect(GROWS);
        self.write(bytes.into());
    }

    fn poll_flush(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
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
}

impl Outbound for SocketOutbound {
    fn frame(&self, response: &PlayResponse) -> Bytes {
        binary(response)
    }

    fn has_room(&mut self) -> bool {
        self.0.lock().unsent.is_empty()
    }

    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        self.0.lock().poll_flush(context)
    }

    fn send_now(&mut self, framed: Bytes) -> bool {
        let mut writer = self.0.lock();
        // On another thread, a ping may have taken the room since it was asked for.
        let bytes =
            if writer.unsent.is_empty() { framed } else { [&writer.unsent[..], &framed].concat().into() };
        writer.write(bytes)
    }

    /// A WebSocket cannot be closed one way, so its receiving half notices.
    fn poll_gone(&mut self, _: &mut Context<'_>) -> Poll<Gone> {
        Poll::Pending
    }

    /// A failure is told in a text message, since a close frame has room for only 123 bytes.
    fn end(&mut self, status: &Status) {
        let mut writer = self.0.lock();
        let code = if matches!(status.code(), Code::Ok | Code::Cancelled) {
            CloseCode::Normal
        } else {
            let refusal = refusal_code(status);
            let ending =
                json!({ "status": status.code() as u16, "code": refusal, "message": status.message() });
            writer.append(Frame::message(ending.to_string(), OpCode::Data(Data::Text), true));
            CloseCode::from(FAILED + status.code() as u16)
        };
        writer.append(Frame::close(Some(CloseFrame { code, reason: Default::default() })));
    }
}
