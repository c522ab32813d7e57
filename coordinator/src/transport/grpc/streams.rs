//! The two halves of a call's HTTP/2 stream.

use std::{
    sync::Arc,
    task::{Context, Poll, ready},
};

use broadside_proto::v1::PlayResponse;
use bytes::Bytes;
use h2::{RecvStream, SendStream};
use http::HeaderMap;
use tonic::Status;

use super::framing::{BadFrame, Deframer, frame};
use crate::{
    directory::Directory,
    outbound::{Gone, Outbound},
    transport::play::oversized,
};

pub(super) struct RequestStream {
    stream: RecvStream,
    deframer: Deframer,
    directory: Arc<Directory>,
}

impl RequestStream {
    pub(super) fn new(stream: RecvStream, directory: Arc<Directory>) -> Self {
        Self { stream, deframer: Deframer::default(), directory }
    }

    /// The next message in its frame, or `None` when the caller has finished sending. Cancel-safe.
    pub(super) async fn next_frame(&mut self) -> Result<Option<Bytes>, Status> {
        loop {
            match self.deframer.next(self.directory.limits.message_bytes) {
                Ok(None) => {}
                Ok(framed) => return Ok(framed),
                Err(BadFrame::Oversized) => return Err(oversized(&self.directory)),
                Err(BadFrame::Compressed) => {
                    return Err(Status::unimplemented("requests cannot be compressed"));
                }
            }
            let bytes = match self.stream.data().await {
                Some(bytes) => bytes.map_err(Gone::from)?,
                None if self.deframer.is_empty() => return Ok(None),
                None => return Err(Status::invalid_argument("the last request is cut short")),
            };
            // The caller may now send as many more.
            self.stream.flow_control().release_capacity(bytes.len()).map_err(Gone::from)?;
            self.deframer.extend(bytes);
        }
    }
}

#[derive(Debug)]
pub(super) struct ResponseStream(pub(super) SendStream<Bytes>);

impl Outbound for ResponseStream {
    fn frame(&self, response: &PlayResponse) -> Bytes {
        frame(response)
    }

    fn has_room(&mut self) -> bool {
        self.0.reserve_capacity(1);
        self.0.capacity() > 0
    }

    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        while !self.has_room() {
            ready!(self.0.poll_capacity(context)).ok_or(Gone)??;
        }
        Poll::Ready(Ok(()))
    }

    fn send_now(&mut self, framed: Bytes) -> bool {
        self.0.send_data(framed, false).is_ok()
    }

    fn poll_gone(&mut self, context: &mut Context<'_>) -> Poll<Gone> {
        self.0.poll_reset(context).map(|_| Gone)
    }

    fn end(&mut self, status: &Status) {
        let mut trailers = HeaderMap::new();
        if status.add_header(&mut trailers).is_ok() {
            _ = self.0.send_trailers(trailers);
        }
    }
}

impl From<h2::Error> for Gone {
    fn from(_: h2::Error) -> Self {
        Self
    }
}
