//! `Play`: one seat's stream.

use std::{pin::pin, sync::Arc, time::Duration};

use broadside_proto::v1::{PlayRequest, PlayResponse, play_request::Command};
use bytes::Bytes;
use h2::{RecvStream, server::SendResponse};
use http::{HeaderMap, Response, header::CONTENT_TYPE};
use tokio::time::timeout;
use tonic::{Status, metadata::GRPC_CONTENT_TYPE};

use super::{Caller, bridge::receive, shutting_down, status::oversized};
use crate::{
    directory::Directory,
    framing::{BadFrame, Deframer, frame},
    game::{Batch, Link, Notice, Outlet, Reader, SeatAccess},
    outbound::{Gone, Outbound},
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
        // What is rare is boxed, so that ten thousand streams do not each carry room for it.
        let (mut outbound, status) = match Box::pin(greet(&mut inbound, &mut outbound)).await {
            Ok((reader, outlet, link)) => play(&mut inbound, outbound, reader, &outlet, &link).await,
            Err(status) => (outbound, status),
        };
        let mut trailers = HeaderMap::new();
        if status.add_header(&mut trailers).is_ok() {
            // The caller may be gone.
            _ = outbound.0.send_trailers(trailers);
        }
    });
}

async fn greet(inbound: &mut Inbound, outbound: &mut Outbound) -> Result<(Reader, Outlet, Link), Status> {
    let (directory, origin) = (inbound.directory.clone(), inbound.caller.origin);
    let first = directory.stop.run_until_cancelled(timeout(HELLO_TIMEOUT, inbound.request())).await;
    let first = first.ok_or_else(shutting_down)?.map_err(|_| {
        Status::deadline_exceeded(format!("no hello came within {} seconds", HELLO_TIMEOUT.as_secs()))
    })?;
    let Some(Command::Hello(hello)) = first?.and_then(|request| request.command) else {
        return Err(Status::invalid_argument("the first request must be a hello"));
    };
    let SeatAccess { welcome, mut reader, outlet, link } =
        directory.join(hello, broadside_proto::PROTOCOL, origin).await?;
    let Batch { entries, status } = reader.take().await?;
    outbound
        .send(frame(&PlayResponse { welcome: Some(welcome), entries, status, ..Default::default() }))
        .await?;
    Ok((reader, outlet, link))
}

/// Gives the stream back, with the status that is to end it. Commands are read only while responses
/// are, so a client that never reads holds up itself alone.
async fn play(
    inbound: &mut Inbound,
    mut outbound: Outbound,
    mut reader: Reader,
    outlet: &Outlet,
    link: &Link,
) -> (Outbound, Status) {
    loop {
        if let Err(status) = Box::pin(catch_up(&mut reader, outlet, &mut outbound)).await {
            return (outbound, status);
        }
        outlet.lend(reader, outbound);
        let forwarded = forward_until_rung(inbound, outlet, link).await;
        (reader, outbound) = outlet.take_back();
        if let Err(status) = forwarded {
            return (outbound, status);
        }
    }
}

async fn forward_until_rung(inbound: &mut Inbound, outlet: &Outlet, link: &Link) -> Result<(), Status> {
    let mut rung = pin!(outlet.rung());
    // A client that has finished sending, as grpcurl has at once, still receives.
    let mut is_sending = true;
    loop {
        tokio::select! {
            biased;
            () = &mut rung => return Ok(()),
            request = inbound.request(), if is_sending => match request? {
                // Not left half done: a stream that then stalled would keep its place in the inbox.
                Some(request) => link.send(request).await,
                None => is_sending = false,
            },
            gone = outlet.gone(), if !is_sending => return Err(gone.into()),
        }
    }
}

async fn catch_up(reader: &mut Reader, outlet: &Outlet, outbound: &mut Outbound) -> Result<(), Status> {
    loop {
        // The log comes first, so that a player reads `left` before the stream ends.
        let notice = outlet.next_notice();
        while reader.has_news() {
            let Batch { entries, status } = reader.take().await?;
            outbound.send(frame(&PlayResponse { entries, status, ..Default::default() })).await?;
        }
        let refusal = match notice {
            None => return Ok(()),
            Some(Notice::End(status)) => return Err(status),
            Some(Notice::Refusal(refusal)) => refusal.to_string(),
        };
        outbound.send(frame(&PlayResponse { refusal, ..Default::default() })).await?;
    }
}

struct Inbound {
    stream: RecvStream,
    deframer: Deframer,
    directory: Arc<Directory>,
    caller: Arc<Caller>,
}

impl Inbound {
    /// `None` when the client has finished sending. It is cancel-safe.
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
}
