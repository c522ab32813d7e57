//! The thread that owns the database. Whatever arrives during one sync shares the next.

use std::{
    collections::HashMap,
    future,
    path::PathBuf,
    sync::{Arc, Weak},
    thread,
    time::Instant,
};

use broadside_proto::{GameCode, v1::Game};
use bytes::Bytes;
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::{
    CHUNK_BYTES, Stopped, StoreError, Unreadable,
    database::{Append, Database},
};
use crate::{Retention, metrics::Metrics, table::Record};

const QUEUED_JOBS: usize = 1024;

enum Job {
    Append(Append, oneshot::Sender<()>),
    Other(Box<dyn FnOnce(&mut Writer) + Send>),
    Close,
}

#[derive(Clone, Debug)]
struct Jobs(mpsc::Sender<Job>);

impl Jobs {
    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Writer) -> T + Send + 'static,
    ) -> Result<T, Stopped> {
        let (reply, answer) = oneshot::channel();
        let job = Job::Other(Box::new(|writer| drop(reply.send(work(writer)))));
        self.0.send(job).await.map_err(|_| Stopped)?;
        answer.await.map_err(|_| Stopped)
    }
}

#[derive(Debug)]
pub(crate) struct Disk {
    jobs: Jobs,
    /// Closed once the thread has unlocked the folder.
    failure: watch::Receiver<Option<StoreError>>,
}

#[derive(Clone, Debug)]
pub(crate) struct DiskLog {
    jobs: Jobs,
    code: Arc<GameCode>,
}

impl Disk {
    pub(super) async fn start(
        folder: PathBuf,
        metrics: Arc<Metrics>,
        stop: CancellationToken,
    ) -> Result<Self, StoreError> {
        let (jobs, queue) = mpsc::channel(QUEUED_JOBS);
        let (fail, failure) = watch::channel(None);
        let (ready, started) = oneshot::channel();
        let path = folder.clone();
        let write = move || {
            let outcome = Database::open(&folder).and_then(|database| {
                _ = ready.send(());
                Writer { database, in_use: HashMap::new(), metrics }.serve(queue)
            });
            fail.send_replace(outcome.err());
            stop.cancel();
        };
        let spawned = thread::Builder::new().name("store".to_owned()).spawn(write);
        spawned.map_err(|error| StoreError::Io { path, cause: error.to_string() })?;

        let disk = Self { jobs: Jobs(jobs), failure };
        match started.await {
            Ok(()) => Ok(disk),
            Err(_) => Err(disk.failed().await),
        }
    }

    pub(super) async fn open(&self, code: GameCode) -> Result<(DiskLog, Vec<Record>), Unreadable> {
        let log = DiskLog { jobs: self.jobs.clone(), code: Arc::new(code) };
        let user = Arc::downgrade(&log.code);
        let records = self.jobs.run(move |writer| {
            writer.note_use(code, user);
            writer.database.read_all(code)
        });
        Ok((log, records.await?.map_err(|error| damaged(Some(code), &error))?))
    }

    pub(super) async fn unclosed_games(&self, most: usize) -> Result<Vec<Game>, Unreadable> {
        let games = self.jobs.run(move |writer| writer.database.unclosed_games(most));
        games.await?.map_err(|error| damaged(None, &error))
    }

    /// One game a job, so that the games being played get their turn in between.
    pub(super) async fn delete_old_games(&self, retention: Retention) {
        let delete = move |writer: &mut Writer| {
            writer.database.delete_one_old_game(retention, |code| writer.is_in_use(code))
        };
        loop {
            match self.jobs.run(delete).await {
                Ok(Ok(Some(game))) => tracing::info!(%game, "deleted an old game"),
                Ok(Err(error)) => break tracing::error!(%error, "cannot delete old games"),
                Ok(Ok(None)) | Err(Stopped) => break,
            }
        }
    }

    pub(super) async fn failed(&self) -> StoreError {
        let failure =
            self.failure.clone().wait_for(Option::is_some).await.ok().and_then(|error| error.clone());
        match failure {
            Some(error) => error,
            None => future::pending().await,
        }
    }

    pub(super) async fn close(&self) {
        // The thread may have ended already.
        _ = self.jobs.0.send(Job::Close).await;
        let mut failure = self.failure.clone();
        while failure.changed().await.is_ok() {}
    }
}

impl DiskLog {
    pub(super) async fn append(
        &self,
        after: u32,
        records: Vec<Record>,
        summary: Option<Game>,
    ) -> Result<(), Stopped> {
        let (done, synced) = oneshot::channel();
        let append = Append { code: *self.code, after, records, summary: summary.map(Box::new) };
        self.jobs.0.send(Job::Append(append, done)).await.map_err(|_| Stopped)?;
        synced.await.map_err(|_| Stopped)
    }

    pub(super) async fn read(&self, after: u32, until: u32) -> Result<Vec<Bytes>, Unreadable> {
        let code = *self.code;
        let records = self.jobs.run(move |writer| writer.database.read(code, after, until, CHUNK_BYTES));
        match records.await? {
            Ok(records) if records.is_empty() => Err(Unreadable::Damaged(Some(code))),
            Ok(records) => Ok(records.into_iter().map(|record| record.entry).collect()),
            Err(error) => Err(damaged(Some(code), &error)),
        }
    }
}

fn damaged(code: Option<GameCode>, error: &StoreError) -> Unreadable {
    tracing::error!(%error, "cannot read the store");
    Unreadable::Damaged(code)
}

struct Writer {
    database: Database,
    /// The games that were opened, each alive for as long as its `DiskLog` is.
    in_use: HashMap<GameCode, Weak<GameCode>>,
    metrics: Arc<Metrics>,
}

impl Writer {
    fn serve(mut self, mut queue: mpsc::Receiver<Job>) -> Result<(), StoreError> {
        let (mut jobs, mut appends) = (Vec::new(), Vec::new());
        while queue.blocking_recv_many(&mut jobs, QUEUED_JOBS) > 0 {
            for job in jobs.drain(..) {
                match job {
                    Job::Append(append, done) => appends.push((append, done)),
                    // Nobody reads what has not been acknowledged, so this may overtake the appends.
                    Job::Other(work) => work(&mut self),
                    Job::Close => queue.close(),
                }
            }
            if !appends.is_empty() {
                let started = Instant::now();
                self.database.append(appends.iter().map(|(append, _)| append))?;
                self.metrics.sync_seconds.observe(started.elapsed().as_secs_f64());
                appends.drain(..).for_each(|(_, done)| _ = done.send(()));
            }
        }
        Ok(())
    }

    fn note_use(&mut self, code: GameCode, user: Weak<GameCode>) {
        if self.in_use.len() == self.in_use.capacity() {
            self.in_use.retain(|_, user| user.strong_count() > 0);
        }
        self.in_use.insert(code, user);
    }

    fn is_in_use(&self, code: GameCode) -> bool {
        self.in_use.get(&code).is_some_and(|user| user.strong_count() > 0)
    }
}

#[cfg(test)]
mod tests {
    use broadside_proto::v1::Phase;

    use super::*;

    async fn start(folder: &tempfile::TempDir, stop: CancellationToken) -> Disk {
        Disk::start(folder.path().to_owned(), Arc::new(Metrics::new()), stop).await.unwrap()
    }

    fn record(bytes: usize) -> Record {
        Record { entry: vec![1; bytes].into(), private: Box::default() }
    }

    #[tokio::test]
    async fn a_full_disk_stops_the_coordinator_and_keeps_what_was_acknowledged() {
        let (folder, stop, code) =
            (tempfile::tempdir().unwrap(), CancellationToken::new(), GameCode::from_number(1));
        let disk = start(&folder, stop.clone()).await;
        let (log, _) = disk.open(code).await.unwrap();
        log.append(0, vec![record(100)], None).await.unwrap();
        disk.jobs.run(|writer| writer.database.forbid_growth()).await.unwrap();

        assert!(log.append(1, vec![record(100), record(100_000)], None).await.is_err());
        assert_eq!(disk.failed().await, StoreError::Full { file: folder.path().join("games.sqlite") });
        stop.cancelled().await;
        disk.close().await;
        let disk = start(&folder, CancellationToken::new()).await;
        assert_eq!(disk.open(code).await.unwrap().1, [record(100)]);
    }

    #[tokio::test]
    async fn an_old_game_is_not_deleted_while_it_is_in_use() {
        let (folder, code) = (tempfile::tempdir().unwrap(), GameCode::from_number(1));
        let disk = start(&folder, CancellationToken::new()).await;
        let retention = Retention { unfinished: std::time::Duration::ZERO, ..Retention::default() };
        let (log, _) = disk.open(code).await.unwrap();
        log.append(0, vec![record(100)], Some(Game { phase: Phase::Playing.into(), ..Game::default() }))
            .await
            .unwrap();

        disk.delete_old_games(retention).await;
        assert_eq!(log.read(0, 1).await.unwrap().len(), 1);
        drop(log);
        disk.delete_old_games(retention).await;
        assert_eq!(disk.open(code).await.unwrap().1, []);
        assert_eq!(disk.unclosed_games(10).await.unwrap(), []);
    }
}
