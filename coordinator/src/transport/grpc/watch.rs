//! `Watch`: a watcher's stream.

use std::{collections::BTreeMap, sync::Arc};

use async_stream::try_stream;
use broadside_proto::v1::{Entry, WatchRequest, WatchResponse, entry::Kind, watch_response::Update};
use futures_util::Stream;
use prost::Message;
use tonic::{Request, Response, Status};

use crate::{directory::Directory, game::WatchAccess, quota::Origin};

pub(super) async fn watch(
    directory: Arc<Directory>,
    origin: Origin,
    request: Request<WatchRequest>,
) -> Result<Response<impl Stream<Item = Result<WatchResponse, Status>>>, Status> {
    let WatchRequest { game, after, stored } = request.into_inner();
    let access = directory.watch(&game, after, origin).await?;
    Ok(Response::new(responses(access, stored)))
}

fn responses(access: WatchAccess, stored: bool) -> impl Stream<Item = Result<WatchResponse, Status>> {
    let WatchAccess { mut names, mut reader, attachment } = access;
    try_stream! {
        let _attached = attachment;
        loop {
            let first = reader.cursor() + 1;
            let batch = reader.take().await?;
            for (seq, bytes) in (first..).zip(batch.entries) {
                let update = if stored { Update::Stored(bytes) } else { Update::Entry(with_names(&bytes, &mut names)?) };
                yield WatchResponse { seq, update: Some(update) };
            }
            if reader.is_finished() {
                break;
            }
            if let Some(status) = batch.status {
                yield WatchResponse { seq: 0, update: Some(Update::Status(status)) };
            }
            reader.changed().await?;
        }
    }
}

fn with_names(stored: &[u8], names: &mut BTreeMap<u32, String>) -> Result<Entry, Status> {
    let mut entry = Entry::decode(stored).map_err(|_| Status::data_loss("an entry of the log is damaged"))?;
    if let Some(Kind::Seated(seated)) = &entry.kind {
        names.insert(entry.seat, seated.name.clone());
    }
    let name = |seat| names.get(&seat).cloned().unwrap_or_default();
    entry.fleet = name(entry.seat);
    match &mut entry.kind {
        Some(Kind::Salvo(salvo)) => {
            salvo.shots.iter_mut().for_each(|shot| shot.fleet = name(shot.seat));
            salvo.actions.iter_mut().for_each(|action| action.fleet = name(action.seat));
        }
        Some(Kind::Reports(reports)) => {
            reports.seats.iter_mut().for_each(|seat| seat.fleet = name(seat.seat));
        }
        _ => {}
    }
    Ok(entry)
}
