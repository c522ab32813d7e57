//! The two halves of a call's HTTP/2 stream.

use std::{
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use h2::{RecvStream, SendStream};
use http::HeaderMap;
use tonic::Status;

use super::framing::{BadFrame, Deframer};
use crate::{directory::Directory, line::Gone, transport::play::oversized};

#[derive(Debug)]
pub(super) struct RequestStream {
    stream: RecvStream,
    deframer: Deframer,
    directory: Arc<Directory>,
}

impl RequestStream {
    pub(super) fn new(stream: RecvStream, directory: Arc<Directory>) -> Self {
        Self { stream, deframer: Deframer::default(), directory }
    }

    /// The next message in its frame, or `None` when the caller has finished sending.
    pub(super) fn poll_frame(&mut self, context: &mut Context<'_>) -> Poll<Result<Option<Bytes>, Status>> {
        loop {
            if let Some(framed) = self.buffered_frame()? {
                return Poll::Ready(Ok(Some(framed)));
            }
            let bytes = match ready!(self.stream.poll_data(context)) {
                Some(bytes) => bytes.map_err(Gone::from)?,
                None if self.deframer.is_empty() => return Poll::Ready(Ok(None)),
                None => return Poll::Ready(Err(Status::invalid_argument("the last request is cut short"))),
            };
            // The caller may now send as many more.
            self.stream.flow_control().release_capacity(bytes.len()).map_err(Gone::from)?;
            self.deframer.extend(bytes);
        }
    }

    fn buffered_frame(&mut self) -> Result<Option<Bytes>, Status> {
        self.deframer.next(self.directory.limits.message_bytes).map_err(|fault| match fault {
            BadFrame::Oversized => oversized(&self.directory),
            BadFrame::Compressed => Status::unimplemented("requests cannot be compressed"),
        })
    }
}

#[derive(Debug)]
pub(super) struct ResponseStream(pub(super) SendStream<Bytes>);

impl ResponseStream {
    pub(super) fn has_room(&mut self) -> bool {
        self.0.reserve_capacity(1);
        self.0.capacity() > 0
    }

    pub(super) fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Gone>> {
        while !self.has_room() {
            ready!(self.0.poll_capacity(context)).ok_or(Gone)??;
        }
        Poll::Ready(Ok(()))
    }

    pub(super) fn poll_gone(&mut self, context: &mut Context<'_>) -> Poll<Gone> {
        self.0.poll_reset(context).map(|_| Gone)
    }

    pub(super) fn end(&mut self, status: &Status) {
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
