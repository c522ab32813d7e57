//! Carries a call between an HTTP/2 stream and tonic.

use std::{future::poll_fn, time::Duration};

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use h2::server::SendResponse;
use http::Response;
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, StreamBody};
use tokio::time::{Instant, timeout_at};
use tonic::body::Body;

use super::{
    headers::response_head,
    streams::{RequestStream, ResponseStream},
};
use crate::{line::Gone, transport::pulse::past_deadline};

/// For a request to arrive and its answer to begin.
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

/// tonic is given whole messages, so every method has the limit on size and its wording.
pub(super) fn request_body(mut requests: RequestStream) -> Body {
    let frames = stream::poll_fn(move |context| requests.poll_frame(context).map(Result::transpose));
    Body::new(StreamBody::new(frames.fuse().map(|framed| framed.map(Frame::data))))
}

/// Sends the response for as long as the caller wants it.
pub(super) async fn send(
    response: impl Future<Output = Response<Body>>,
    mut respond: SendResponse<Bytes>,
    deadline: Option<Instant>,
) -> Result<(), Gone> {
    let begins_by = deadline.into_iter().fold(Instant::now() + CALL_TIMEOUT, Instant::min);
    let (head, body) = tokio::select! {
        response = timeout_at(begins_by, response) => response.unwrap_or_else(|_| past_deadline().into_http()).into_parts(),
        _ = poll_fn(|context| respond.poll_reset(context)) => return Err(Gone),
    };
    // An error that comes before any message is all in the head.
    let is_whole = body.is_end_stream();
    let mut stream =
        ResponseStream(respond.send_response(response_head(Response::from_parts(head, ())), is_whole)?);
    match deadline {
        _ if is_whole => Ok(()),
        None => send_body(body, &mut stream).await,
        Some(deadline) => timeout_at(deadline, send_body(body, &mut stream)).await.unwrap_or_else(|_| {
            stream.end(&past_deadline());
            Ok(())
        }),
    }
}

async fn send_body(mut body: Body, stream: &mut ResponseStream) -> Result<(), Gone> {
    loop {
        let frame = tokio::select! {
            frame = body.frame() => frame,
            gone = poll_fn(|context| stream.poll_gone(context)) => return Err(gone),
        };
        // tonic ends every body with trailers. Dropping the stream without them resets it.
        match frame.and_then(Result::ok).ok_or(Gone)?.into_data() {
            Ok(bytes) => {
                // h2 itself would queue without bound.
                poll_fn(|context| stream.poll_room(context)).await?;
                stream.0.send_data(bytes, false)?;
            }
            Err(frame) => return Ok(stream.0.send_trailers(frame.into_trailers().unwrap_or_default())?),
        }
    }
}
