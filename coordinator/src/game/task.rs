//! How a game comes into memory, from the store, a hello or a reservation, and how it leaves.

use std::iter;

use broadside_proto::GameCode;
use tokio::sync::mpsc;
use tonic::Status;
use tracing::Instrument;

use super::{GameContext, GameOrder, GameRequest, Inbox, clock::GameClock, driver::GameDriver};
use crate::{
    admission::GameTickets,
    store::{GameLog, Stopped, Unreadable},
    table::{HelloError, Table, UnreadableLog},
};

/// When the inbox is full, its callers wait.
const QUEUED_REQUESTS: usize = 32;

/// The task for a game code, and its inbox. The inbox closes once the store has all of the game.
pub(crate) fn task(
    context: GameContext,
    code: GameCode,
    first: GameRequest,
) -> (Inbox, impl Future<Output = Result<(), Stopped>> + Send + 'static) {
    let (inbox, mut requests) = mpsc::channel(QUEUED_REQUESTS);
    let own_inbox = inbox.clone();
    let span = tracing::info_span!(parent: None, "game", %code);
    let task = async move {
        let waiting = iter::once(first).chain(iter::from_fn(|| requests.try_recv().ok()));
        if let Some(LoadedGame { table, log, tickets, first }) = load_or_create(&context, code, waiting).await
        {
            GameDriver::new(table, log.clone(), tickets, own_inbox, &context)
                .run(first, &mut requests)
                .await?;
            context.store.put_away(code, log);
        }
        // Whoever has got in meanwhile sees the reply dropped, and asks the next task.
        requests.close();
        while requests.recv().await.is_some() {}
        Ok(())
    };
    (inbox, task.instrument(span))
}

struct LoadedGame {
    table: Table,
    log: GameLog,
    tickets: GameTickets,
    first: GameRequest,
}

/// Finds or makes the table. Requests that come before there is one are refused.
async fn load_or_create(
    context: &GameContext,
    code: GameCode,
    mut waiting: impl Iterator<Item = GameRequest>,
) -> Option<LoadedGame> {
    let (log, stored) = match load(context, code).await {
        Ok(loaded) => loaded,
        Err(unreadable) => {
            let status = Status::from(unreadable);
            waiting.for_each(|request| request.refuse(status.clone()));
            return None;
        }
    };
    if let Some(table) = stored {
        tracing::debug!(entries = table.seq(), "loaded");
        return Some(LoadedGame { table, log, tickets: GameTickets::default(), first: waiting.next()? });
    }
    for first in waiting {
        match create(context, code, &first) {
            // The request is then answered like a repeat of itself.
            Ok((table, tickets)) => return Some(LoadedGame { table, log, tickets, first }),
            Err(status) => first.refuse(status),
        }
    }
    None
}

async fn load(context: &GameContext, code: GameCode) -> Result<(GameLog, Option<Table>), Unreadable> {
    let (log, entries) = context.store.open(code).await?;
    if entries.is_empty() {
        return Ok((log, None));
    }
    let table = Table::restore(&entries, GameClock::START).map_err(|error| {
        tracing::error!(%error, "cannot restore the game");
        match error {
            UnreadableLog::Damaged { .. } => Unreadable::Damaged(Some(code)),
            UnreadableLog::Newer { .. } => Unreadable::Newer(code),
        }
    })?;
    Ok((log, Some(table)))
}

fn create(
    context: &GameContext,
    code: GameCode,
    request: &GameRequest,
) -> Result<(Table, GameTickets), Status> {
    let origin = request.origin();
    context.admission.check_guesser(origin)?;
    let created = new_table(code, request).map_err(Status::from);
    // Any refusal from here on shows that the code is free.
    let admitted = created.and_then(|table| Ok((table, context.admission.admit_game(origin)?)));
    let (table, tickets) = admitted.inspect_err(|_| context.admission.note_unknown_code(origin, code))?;
    context.metrics.games_created.inc();
    tracing::info!(players = table.players(), "created");
    Ok((table, tickets))
}

fn new_table(code: GameCode, request: &GameRequest) -> Result<Table, HelloError> {
    match request {
        GameRequest::Hello { hello, protocol, .. } => Table::create(hello, *protocol, GameClock::START),
        GameRequest::Order(order, _) if let GameOrder::Reserve(reservation) = &**order => {
            Table::reserve(code, reservation, GameClock::START)
        }
        _ => Err(HelloError::NoSuchGame(code)),
    }
}
