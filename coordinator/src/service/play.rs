//! One seat's stream.

use std::{future, pin::pin, sync::Arc, time::Duration};

use async_stream::try_stream;
use broadside_proto::v1::{PlayRequest, PlayResponse, play_request::Command};
use futures_util::Stream;
use tokio::time::timeout;
use tonic::{Status, Streaming};

use super::{parse_code, reword_oversized, shutting_down};
use crate::{
    directory::Directory,
    game::{Batch, Link, Notice, Request, SeatAccess},
    quota::Origin,
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

enum Wake {
    Feed,
    Notice(Notice),
}

/// Commands are read only while responses are, so a client that never reads holds up itself alone.
pub(super) fn responses(
    directory: Arc<Directory>,
    origin: Origin,
    mut requests: Streaming<PlayRequest>,
) -> impl Stream<Item = Result<PlayResponse, Status>> {
    try_stream! {
        // Boxed, so that the stream does not carry room for it through the whole game.
        let SeatAccess { welcome, mut reader, mut notices, link } =
            Box::pin(greet(&directory, origin, &mut requests)).await?;
        yield PlayResponse { welcome: Some(welcome), ..response(reader.take().await?) };

        let mut forwarding = pin!(forward(&mut requests, &link));
        loop {
            let wake = tokio::select! {
                biased;
                Ok(()) = reader.changed() => Ok(Wake::Feed),
                notice = notices.recv() => notice.map(Wake::Notice).ok_or_else(shutting_down),
                status = &mut forwarding => Err(reword_oversized(status, &directory)),
            };
            match wake? {
                Wake::Feed => {
                    let batch = reader.take().await?;
                    if !batch.is_empty() {
                        yield response(batch);
                    }
                }
                Wake::Notice(Notice::Refusal(refusal)) => {
                    yield PlayResponse { refusal: refusal.to_string(), ..PlayResponse::default() };
                }
                Wake::Notice(Notice::End(status)) => {
                    // So that a player reads `left` before the stream ends.
                    if let Some(batch) = Some(reader.take().await?).filter(|batch| !batch.is_empty()) {
                        yield response(batch);
                    }
                    Err(*status)?;
                }
            }
        }
    }
}

async fn greet(
    directory: &Arc<Directory>,
    origin: Origin,
    requests: &mut Streaming<PlayRequest>,
) -> Result<SeatAccess, Status> {
    let first = directory.stop.run_until_cancelled(timeout(HELLO_TIMEOUT, requests.message())).await;
    let first = first.ok_or_else(shutting_down)?.map_err(|_| {
        Status::deadline_exceeded(format!("no hello came within {} seconds", HELLO_TIMEOUT.as_secs()))
    })?;
    match first.map_err(|status| reword_oversized(status, directory))?.and_then(|request| request.command) {
        Some(Command::Hello(hello)) => {
            directory
                .ask(parse_code(&hello.game)?, |reply| Request::Hello(hello.clone(), origin, reply))
                .await
        }
        _ => Err(Status::invalid_argument("the first request must be a hello")),
    }
}

/// Completes only if the requests break off. A client that has just finished sending reads on.
async fn forward(requests: &mut Streaming<PlayRequest>, link: &Link) -> Status {
    loop {
        match requests.message().await {
            Ok(Some(request)) => link.send(request.command).await,
            Ok(None) => future::pending().await,
            Err(status) => return status,
        }
    }
}

fn response(Batch { entries, status }: Batch) -> PlayResponse {
    PlayResponse { entries, status, ..PlayResponse::default() }
}
