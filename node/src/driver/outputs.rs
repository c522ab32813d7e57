//! Carries out a session's effects: first the disk, then the link, then the journal.

use std::{sync::Arc, time::Duration};

use broadside_proto::v1::{PlayerEvent, player_event::Event};
use tokio::{task::spawn_blocking, time::Instant};

use super::{Driver, Line};
use crate::{
    ErrorKind, NodeError, Transcript, files,
    seat_store::SavedSeat,
    session::{Effects, Halt},
};

impl Driver {
    pub(super) async fn carry_out_effects(&mut self, line: &mut Line) -> Result<(), NodeError> {
        let Effects { save, requests, mut events, times_are_fresh, transcript } = self.session.take_effects();
        if times_are_fresh {
            self.times_as_of = Instant::now();
        }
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
        if let Some(transcript) = transcript {
            let (game_over, written) = self.audit_and_keep(transcript).await;
            // An offer of a rematch can come in the same message as the close.
            let offer = events.iter().position(|event| matches!(event.event, Some(Event::RematchOffered(_))));
            events.insert(offer.unwrap_or(events.len()), game_over);
            kept = written.and(self.save(true).await);
        }
        self.publish(events, times_are_fresh);
        kept
    }

    pub(super) async fn save(&self, finished: bool) -> Result<(), NodeError> {
        let (Some(store), Some(memory)) = (&self.store, self.session.memory()) else { return Ok(()) };
        let (store, seat) = (store.clone(), SavedSeat { memory: memory.clone(), finished });
        off_thread(move || store.save(&seat)).await
    }

    async fn audit_and_keep(&self, transcript: Transcript) -> (PlayerEvent, Result<(), NodeError>) {
        let (paths, transcript) = (self.transcript_paths.clone(), Arc::new(transcript));
        self.journal.send_modify(|journal| journal.transcript = Some(transcript.clone()));
        off_thread(move || {
            let written: Vec<_> =
                paths.iter().map(|path| files::write(path, &transcript.to_bytes())).collect();
            (Event::GameOver(transcript.audit()).into(), written.into_iter().collect())
        })
        .await
    }

    fn publish(&mut self, events: Vec<PlayerEvent>, times_are_fresh: bool) {
        // Halfway through catching up, the table would be a picture of the past.
        let settled = self.session.is_caught_up() || self.session.is_closed() || self.cut_off;
        let has_joined = self.session.memory().is_none_or(|memory| memory.seat.is_some());
        let table = (settled && has_joined).then(|| self.session.table());
        self.journal.send_if_modified(|journal| {
            let table = table.filter(|table| {
                let is_timed = table.turn_ms_left.is_some() || table.grace_ms_left.is_some();
                (is_timed && times_are_fresh) || journal.table.get().is_none_or(|(known, _)| known != table)
            });
            let changed = table.is_some() || !events.is_empty();
            journal.story.extend(events);
            if let Some(table) = table {
                journal.table.set((table, self.times_as_of));
            }
            changed
        });
        if let Some(ready) = self.ready.take_if(|_| settled && has_joined) {
            // Nobody listens if the start was cancelled.
            let _ = ready.send(());
        }
    }

    /// Leaves the seat's file as the error calls for, and gives the node's end.
    pub(super) async fn tidy_up_after(&mut self, error: NodeError) -> Result<(), NodeError> {
        let never_seated = self.session.memory().is_some_and(|memory| memory.seat.is_none());
        let seat_is_gone = matches!(error.kind(), ErrorKind::Removed | ErrorKind::Cancelled);
        let refused = !matches!(
            error.kind(),
            ErrorKind::Unreachable | ErrorKind::WrongFingerprint | ErrorKind::Storage
        );
        // Discarding such a seat lets its player join again under the same name.
        let never_played = self.session.memory().is_some_and(|memory| memory.pick.is_none());
        if never_played && !self.session.has_started() && (seat_is_gone || never_seated && refused) {
            self.store.iter().for_each(|store| store.discard());
        } else if seat_is_gone || error.kind() == ErrorKind::NoSuchGame {
            // The address may simply be wrong, so the keys stay; the game is only no longer offered.
            self.save(true).await?;
        }
        if seat_is_gone && self.session.leaving_or(Halt::Freed) == Halt::Left { Ok(()) } else { Err(error) }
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
