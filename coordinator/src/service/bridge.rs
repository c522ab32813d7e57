//! Carries a call between an HTTP/2 stream and tonic.

use std::future::poll_fn;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use h2::{RecvStream, server::SendResponse};
use http::Response;
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, StreamBody};
use tonic::{Status, body::Body};

use crate::outbound::{Gone, Outbound};

/// The next bytes of a request. Taking them lets the caller send as many more.
pub(super) async fn receive(request: &mut RecvStream) -> Option<Result<Bytes, h2::Error>> {
    let bytes = request.data().await?;
    Some(bytes.and_then(|bytes| request.flow_control().release_capacity(bytes.len()).map(|()| bytes)))
}

pub(super) fn request_body(request: RecvStream) -> Body {
    let chunks = stream::unfold(request, async |mut request| Some((receive(&mut request).await?, request)));
    Body::new(StreamBody::new(chunks.fuse().map(|chunk| chunk.map(Frame::data).map_err(Status::from))))
}

/// Sends the response for as long as the caller wants it.
pub(super) async fn send(
    response: impl Future<Output = Response<Body>>,
    mut respond: SendResponse<Bytes>,
) -> Result<(), Gone> {
    let (head, mut body) = tokio::select! {
        response = response => response.into_parts(),
        _ = poll_fn(|context| respond.poll_reset(context)) => return Err(Gone),
    };
    // An error that comes before any message is all in the head.
    let is_whole = body.is_end_stream();
    let mut outbound = Outbound(respond.send_response(Response::from_parts(head, ()), is_whole)?);
    if is_whole {
        return Ok(());
    }
    loop {
        let frame = tokio::select! {
            frame = body.frame() => frame,
            gone = poll_fn(|context| outbound.poll_gone(context)) => return Err(gone),
        };
        // tonic ends every body with trailers. Dropping the stream without them resets it.
        match frame.and_then(Result::ok).ok_or(Gone)?.into_data() {
            Ok(bytes) => outbound.send(bytes).await?,
            Err(frame) => return Ok(outbound.0.send_trailers(frame.into_trailers().unwrap_or_default())?),
        }
    }
}
