//! The sending half of a call.

use std::future::poll_fn;

use bytes::Bytes;
use h2::SendStream;
use tonic::Status;

#[derive(Debug)]
pub(super) struct Outbound(pub SendStream<Bytes>);

/// The caller has reset the stream, or lost its connection.
#[derive(Debug)]
pub(super) struct Gone;

impl Outbound {
    /// Waits until the caller is reading, since h2 itself would queue without bound.
    pub(super) async fn send(&mut self, bytes: Bytes) -> Result<(), Gone> {
        self.0.reserve_capacity(1);
        while self.0.capacity() == 0 {
            poll_fn(|context| self.0.poll_capacity(context)).await.ok_or(Gone)??;
        }
        Ok(self.0.send_data(bytes, false)?)
    }

    pub(super) async fn gone(&mut self) -> Gone {
        _ = poll_fn(|context| self.0.poll_reset(context)).await;
        Gone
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
