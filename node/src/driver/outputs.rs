//! Carries out a session's effects: first the disk, then the link, then the journal.

use std::{sync::Arc, time::Duration};

use broadside_core::Effects;
use broadside_proto::v1::{self, PlayerEvent};
use tokio::{task::spawn_blocking, time::Instant};

use super::{Driver, Line};
use crate::{ErrorKind, NodeError, Transcript, files, seat_store::SavedSeat};

impl Driver {
    pub(super) async fn carry_out_effects(&mut self, line: &mut Line) -> Result<(), NodeError> {
        let table = self.session.changed_table(self.started.elapsed()).map(|table| (table, Instant::now()));
        let mut effects = self.session.take_effects();
        if effects.closed_log.is_some() {
            effects = off_thread(|| effects.with_game_over()).await;
        }
        let Effects { save, requests, events, refused, closed_log } = effects;
        if save {
            self.save(false).await?;
        }
        // A coordinator that has stopped reading gets a new link, and then all that is still owed.
        if let Line::Up(_, link) = line
            && !requests.into_iter().all(|request| link.send(request))
            && let Some(dialler) = line.hang_up()
        {
            *line = self.dial(dialler, None, Duration::ZERO);
        }
        let mut kept = Ok(());
        if let Some(log) = closed_log {
            kept = self.keep(log.into()).await.and(self.save(true).await);
        }
        self.publish(events, refused, table);
        kept
    }

    pub(super) async fn save(&self, finished: bool) -> Result<(), NodeError> {
        let (Some(store), Some(memory)) = (&self.store, self.session.state()) else { return Ok(()) };
        let (store, seat) = (store.clone(), SavedSeat { memory: memory.clone(), finished });
        off_thread(move || store.save(&seat)).await
    }

    async fn keep(&self, transcript: Transcript) -> Result<(), NodeError> {
        let (paths, transcript) = (self.transcript_paths.clone(), Arc::new(transcript));
        self.journal.send_modify(|journal| journal.transcript = Some(transcript.clone()));
        off_thread(move || {
            let written: Vec<_> =
                paths.iter().map(|path| files::write(path, &transcript.to_bytes())).collect();
            written.into_iter().collect()
        })
        .await
    }

    fn publish(
        &mut self,
        events: Vec<PlayerEvent>,
        refused: Option<v1::Refused>,
        table: Option<(v1::Table, Instant)>,
    ) {
        let has_table = table.is_some();
        self.journal.send_if_modified(|journal| {
            let changed = has_table || refused.is_some() || !events.is_empty();
            journal.story.extend(events);
            if let Some(refused) = refused {
                journal.refusal.set(refused);
            }
            if let Some(table) = table {
                journal.table.set(table);
            }
            changed
        });
        if let Some(ready) = self.ready.take_if(|_| has_table) {
            // Nobody listens if the start was cancelled.
            let _ = ready.send(());
        }
    }

    /// Leaves the seat's file as the error calls for, and gives the node's end.
    pub(super) async fn tidy_up_after(&mut self, error: NodeError) -> Result<(), NodeError> {
        let never_seated = self.session.state().is_some_and(|memory| !memory.is_seated());
        let seat_is_gone = matches!(error.kind(), ErrorKind::Removed | ErrorKind::Cancelled);
        let refused = !matches!(
            error.kind(),
            ErrorKind::Unreachable | ErrorKind::WrongFingerprint | ErrorKind::Storage
        );
        // Discarding such a seat lets its player join again under the same name.
        let never_played = self.session.state().is_some_and(|memory| !memory.has_played());
        if never_played && !self.session.has_started() && (seat_is_gone || never_seated && refused) {
            self.store.iter().for_each(|store| store.discard());
        } else if seat_is_gone || error.kind() == ErrorKind::NoSuchGame {
            // The address may simply be wrong, so the keys stay; the game is only no longer offered.
            self.save(true).await?;
        }
        if seat_is_gone && self.session.state().is_some_and(|state| state.has_resigned()) {
            Ok(())
        } else {
            Err(error)
        }
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop this task too.
        Err(Err(_)) => std::future::pending().await,
    }
}
