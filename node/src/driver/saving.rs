//! What the driver writes: the seat, and at the end the transcript. A disk that fails for a moment,
//! because it is full or an antivirus holds the file, is tried again.

use std::{sync::Arc, time::Duration};

use tokio::{task::spawn_blocking, time::sleep};
use tokio_util::sync::CancellationToken;

use super::NodeDriver;
use crate::{
    ErrorKind, NodeError, Transcript, files,
    seat_store::{SavedSeat, SeatStore},
};

pub(super) const SAVE_RETRY: Duration = Duration::from_millis(250);
/// A seat in play tries for ever. A new one has nothing to lose, and somebody waits for its answer.
const NEW_SEAT_RETRIES: u32 = 6;
/// After these the result is told anyway. The coordinator still has the log.
const TRANSCRIPT_RETRIES: u32 = 40;

impl NodeDriver {
    pub(super) async fn save(&mut self, finished: bool) -> Result<(), NodeError> {
        let Some(state) = self.session.state().filter(|_| self.store.is_some()) else { return Ok(()) };
        let seat = SavedSeat { state: state.clone(), finished };
        self.with_store(move |store| store.save(&seat)).await
    }

    pub(super) async fn save_new_seat(&mut self) -> Result<(), NodeError> {
        let mut retries = NEW_SEAT_RETRIES;
        loop {
            let saved = self.save(false).await;
            if saved.is_ok() || !pause_to_retry(&mut retries, &self.stop).await {
                return saved;
            }
        }
    }

    /// The seat needs no more saving after this, so its lock is given up.
    pub(super) async fn save_finished_game(&mut self, transcript: Transcript) -> Result<(), NodeError> {
        let (transcript, mut retries) = (Arc::new(transcript), TRANSCRIPT_RETRIES);
        self.log.send_modify(|log| log.transcript = Some(transcript.clone()));
        loop {
            let (paths, transcript) = (self.transcript_paths.clone(), transcript.clone());
            // One place that fails does not keep the transcript from the other.
            let write = move || paths.iter().map(|path| files::write(path, &transcript.to_bytes())).collect();
            let written: Vec<_> = off_thread(write).await;
            let saved = written.into_iter().chain([self.save(true).await]).collect::<Result<(), _>>();
            if saved.is_ok() || !pause_to_retry(&mut retries, &self.stop).await {
                self.store = None;
                return saved;
            }
        }
    }

    /// Leaves the seat's file as the error calls for, and gives the node's end.
    pub(super) async fn tidy_up_after(&mut self, error: NodeError) -> Result<(), NodeError> {
        let Some(state) = self.session.state() else { return Err(error) };
        let (is_seated, has_resigned) = (state.is_seated(), state.has_resigned());
        let never_played = !state.has_played() && !self.session.has_started();
        if is_seated && error.kind() == ErrorKind::NoSuchGame {
            // The coordinator may get its store back, so the seat stays as it is.
            return Err(error.game_lost());
        }
        let seat_is_gone = matches!(error.kind(), ErrorKind::Removed | ErrorKind::Cancelled);
        let refused = !matches!(
            error.kind(),
            ErrorKind::Unreachable | ErrorKind::WrongFingerprint | ErrorKind::Storage
        );
        if never_played && (seat_is_gone || !is_seated && refused) {
            // Discarding such a seat lets its player join again under the same name.
            self.store.iter().for_each(SeatStore::discard);
        } else if (seat_is_gone || error.kind() == ErrorKind::Tampered)
            && let Err(unsaved) = self.with_store(SeatStore::set_aside).await
        {
            tracing::warn!("{unsaved}");
        }
        if seat_is_gone && has_resigned { Ok(()) } else { Err(error) }
    }

    async fn with_store(
        &mut self,
        work: impl FnOnce(&mut SeatStore) -> Result<(), NodeError> + Send + 'static,
    ) -> Result<(), NodeError> {
        let Some(mut store) = self.store.take() else { return Ok(()) };
        let (done, store) = off_thread(move || (work(&mut store), store)).await;
        self.store = Some(store);
        done
    }
}

/// False if there are no retries left, or the node is told to stop.
async fn pause_to_retry(retries: &mut u32, stop: &CancellationToken) -> bool {
    let Some(left) = retries.checked_sub(1) else { return false };
    *retries = left;
    stop.run_until_cancelled(sleep(SAVE_RETRY)).await.is_some()
}

pub(super) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop this task too.
        Err(Err(_)) => std::future::pending().await,
    }
}
