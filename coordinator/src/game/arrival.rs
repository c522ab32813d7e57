//! How a game comes into memory, from the store or from a hello, and how it leaves.

use std::{iter, sync::Arc};

use broadside_proto::GameCode;
use tokio::{sync::mpsc, time::Instant};
use tonic::Status;
use tracing::Instrument;

use super::{Inbox, Request, driver::Driver};
use crate::{
    directory::{Directory, Tickets},
    store::{Log, Unreadable},
    table::{HelloError, Table},
};

/// When the inbox is full, the streams wait, and with them their connections.
const QUEUED_REQUESTS: usize = 32;

/// The task for a game code, and its inbox.
pub(crate) fn task(
    directory: Arc<Directory>,
    code: GameCode,
    first: Request,
) -> (Inbox, impl Future<Output = ()> + Send + 'static) {
    let (inbox, mut requests) = mpsc::channel(QUEUED_REQUESTS);
    let own_inbox = inbox.clone();
    let span = tracing::info_span!(parent: None, "game", %code);
    let task = async move {
        let waiting = iter::once(first).chain(iter::from_fn(|| requests.try_recv().ok()));
        if let Some(Arrival { table, log, tickets, first }) = arrive(&directory, code, waiting).await {
            let driver = Driver::new(table, log.clone(), tickets, own_inbox, &directory, Instant::now());
            if driver.run(first, &mut requests).await.is_err() {
                // The store has failed, which stops the whole coordinator.
                return directory.stop.cancel();
            }
            directory.store.put_away(code, log);
        }
        directory.remove(code);
        // Whoever has got in meanwhile sees the reply dropped, and asks the next task.
        requests.close();
        while requests.recv().await.is_some() {}
    };
    (inbox, task.instrument(span))
}

struct Arrival {
    table: Table,
    log: Log,
    tickets: Tickets,
    first: Request,
}

/// Finds or makes the table. Requests that come before there is one are refused.
async fn arrive(
    directory: &Directory,
    code: GameCode,
    mut waiting: impl Iterator<Item = Request>,
) -> Option<Arrival> {
    let (log, stored) = match load(directory, code).await {
        Ok(loaded) => loaded,
        Err(unreadable) => {
            let status = Status::from(unreadable);
            waiting.for_each(|request| request.refuse(status.clone()));
            return None;
        }
    };
    if let Some(table) = stored {
        tracing::debug!(entries = table.seq(), "loaded");
        return Some(Arrival { table, log, tickets: Tickets::default(), first: waiting.next()? });
    }
    for first in waiting {
        match create(directory, code, &first) {
            // The hello is then answered like any other whose token holds a seat.
            Ok((table, tickets)) => return Some(Arrival { table, log, tickets, first }),
            Err(status) => first.refuse(status),
        }
    }
    None
}

async fn load(directory: &Directory, code: GameCode) -> Result<(Log, Option<Table>), Unreadable> {
    let (log, records) = directory.store.open(code).await?;
    if records.is_empty() {
        return Ok((log, None));
    }
    let table = Table::restore(&records, Driver::START).map_err(|error| {
        tracing::error!(%error, "cannot restore the game");
        Unreadable::Damaged(Some(code))
    })?;
    Ok((log, Some(table)))
}

fn create(directory: &Directory, code: GameCode, request: &Request) -> Result<(Table, Tickets), Status> {
    let Request::Hello(hello, origin, _) = request else { return Err(HelloError::NoSuchGame(code).into()) };
    let (table, _) = Table::create(hello, Driver::START)?;
    let tickets = directory.admit_game(*origin)?;
    directory.metrics.games_created.inc();
    tracing::info!(players = hello.create.map(|settings| settings.players), "created");
    Ok((table, tickets))
}
