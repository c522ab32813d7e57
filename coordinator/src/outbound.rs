//! The sending half of a call.

use std::{
    future::poll_fn,
    task::{Context, Poll},
};

use bytes::Bytes;
use h2::SendStream;
use tonic::Status;

#[derive(Debug)]
pub(crate) struct Outbound(pub SendStream<Bytes>);

/// The caller has reset the stream, or lost its connection.
#[derive(Debug)]
pub(crate) struct Gone;

impl Outbound {
    /// Waits until the caller is reading, since h2 itself would queue without bound.
    pub(crate) async fn send(&mut self, bytes: Bytes) -> Result<(), Gone> {
        while !self.has_room() {
            poll_fn(|context| self.0.poll_capacity(context)).await.ok_or(Gone)??;
        }
        self.send_now(bytes)
    }

    pub(crate) fn has_room(&mut self) -> bool {
        self.0.reserve_capacity(1);
        self.0.capacity() > 0
    }

    /// For after `has_room`.
    pub(crate) fn send_now(&mut self, bytes: Bytes) -> Result<(), Gone> {
        Ok(self.0.send_data(bytes, false)?)
    }

    pub(crate) fn poll_gone(&mut self, context: &mut Context<'_>) -> Poll<Gone> {
        self.0.poll_reset(context).map(|_| Gone)
    }
}

impl From<h2::Error> for Gone {
    fn from(_: h2::Error) -> Self {
        Self
    }
}

impl From<Gone> for Status {
    fn from(_: Gone) -> Self {
        Self::cancelled("the stream was closed")
    }
}
