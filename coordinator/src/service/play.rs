//! `Play`: one seat's stream.

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use broadside_proto::v1::{PlayRequest, PlayResponse, play_request::Command};
use bytes::Bytes;
use h2::{RecvStream, server::SendResponse};
use http::{HeaderMap, Response, header::CONTENT_TYPE};
use tokio::time::timeout;
use tonic::{Status, metadata::GRPC_CONTENT_TYPE};

use super::{
    Caller,
    bridge::receive,
    outbound::{Gone, Outbound},
    parse_code, shutting_down,
    status::oversized,
};
use crate::{
    directory::Directory,
    framing::{BadFrame, Deframer, frame},
    game::{Batch, Link, Notice, Notices, Reader, Request, SeatAccess},
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// The head goes out at once, since some clients wait for it before they send the hello.
pub(super) fn start(
    directory: Arc<Directory>,
    caller: Arc<Caller>,
    stream: RecvStream,
    mut respond: SendResponse<Bytes>,
) {
    let mut head = Response::new(());
    head.headers_mut().insert(CONTENT_TYPE, GRPC_CONTENT_TYPE);
    let Ok(mut outbound) = respond.send_response(head, false).map(Outbound) else { return };
    let mut inbound = Inbound { stream, deframer: Deframer::default(), directory, caller };
    tokio::spawn(async move {
        let Err(status) = play(&mut inbound, &mut outbound).await;
        let mut trailers = HeaderMap::new();
        if status.add_header(&mut trailers).is_ok() {
            // The caller may be gone.
            _ = outbound.0.send_trailers(trailers);
        }
    });
}

/// Commands are read only while responses are, so a client that never reads holds up itself alone.
async fn play(inbound: &mut Inbound, outbound: &mut Outbound) -> Result<Infallible, Status> {
    // What is rare is boxed, so that ten thousand streams do not each carry room for it.
    let (mut reader, notices, link) = Box::pin(greet(inbound, outbound)).await?;
    let mut forwarding = pin!(inbound.forward(&link));
    let (mut is_sending, mut notices_seen) = (true, 0);
    loop {
        let notices_sent = reader.notices_sent();
        if notices_sent > notices_seen {
            notices_seen = notices_sent;
            Box::pin(send_notices(&notices, &mut reader, outbound)).await?;
        }
        // A client that has finished sending, as grpcurl has at once, still receives.
        tokio::select! {
            biased;
            changed = reader.changed() => {
                changed?;
                match reader.take_encoded() {
                    Some(message) => outbound.send(message).await?,
                    None => Box::pin(send_batch(&mut reader, outbound)).await?,
                }
            }
            finished = &mut forwarding, if is_sending => is_sending = finished.map(|()| false)?,
            gone = outbound.gone(), if !is_sending => return Err(gone.into()),
        }
    }
}

async fn greet(inbound: &mut Inbound, outbound: &mut Outbound) -> Result<(Reader, Notices, Link), Status> {
    let (directory, origin) = (inbound.directory.clone(), inbound.caller.origin);
    let first = directory.stop.run_until_cancelled(timeout(HELLO_TIMEOUT, inbound.request())).await;
    let first = first.ok_or_else(shutting_down)?.map_err(|_| {
        Status::deadline_exceeded(format!("no hello came within {} seconds", HELLO_TIMEOUT.as_secs()))
    })?;
    let Some(Command::Hello(hello)) = first?.and_then(|request| request.command) else {
        return Err(Status::invalid_argument("the first request must be a hello"));
    };
    let SeatAccess { welcome, mut reader, notices, link } =
        directory.ask(parse_code(&hello.game)?, |reply| Request::Hello(hello.clone(), origin, reply)).await?;
    let Batch { entries, status } = reader.take().await?;
    outbound
        .send(frame(&PlayResponse { welcome: Some(welcome), entries, status, ..Default::default() }))
        .await?;
    Ok((reader, notices, link))
}

async fn send_batch(reader: &mut Reader, outbound: &mut Outbound) -> Result<(), Status> {
    let Batch { entries, status } = reader.take().await?;
    if !entries.is_empty() || status.is_some() {
        outbound.send(frame(&PlayResponse { entries, status, ..Default::default() })).await?;
    }
    Ok(())
}

async fn send_notices(notices: &Notices, reader: &mut Reader, outbound: &mut Outbound) -> Result<(), Status> {
    while let Some(notice) = notices.pop() {
        // The log comes first, so that a player reads `left` before the stream ends.
        send_batch(reader, outbound).await?;
        let refusal = match notice {
            Notice::Refusal(refusal) => refusal.to_string(),
            Notice::End(status) => return Err(status),
        };
        outbound.send(frame(&PlayResponse { refusal, ..Default::default() })).await?;
    }
    Ok(())
}

struct Inbound {
    stream: RecvStream,
    deframer: Deframer,
    directory: Arc<Directory>,
    caller: Arc<Caller>,
}

impl Inbound {
    /// `None` when the client has finished sending.
    async fn request(&mut self) -> Result<Option<Box<PlayRequest>>, Status> {
        loop {
            match self.deframer.next(self.directory.limits.message_bytes) {
                Ok(None) => {}
                Ok(request) => return Ok(request),
                Err(BadFrame::Oversized) => return Err(oversized(&self.directory)),
                Err(BadFrame::Compressed) => {
                    return Err(Status::unimplemented("requests cannot be compressed"));
                }
                Err(BadFrame::Undecodable) => return Err(Status::invalid_argument("this is no PlayRequest")),
            }
            match receive(&mut self.stream).await {
                Some(bytes) => self.deframer.extend(bytes.map_err(Gone::from)?),
                None if self.deframer.is_empty() => return Ok(None),
                None => return Err(Status::invalid_argument("the last request is cut short")),
            }
            self.caller.note_sign_of_life();
        }
    }

    async fn forward(&mut self, link: &Link) -> Result<(), Status> {
        while let Some(request) = self.request().await? {
            link.send(request).await;
        }
        Ok(())
    }
}
