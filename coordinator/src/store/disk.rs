//! The thread that owns the database. Whatever arrives during one sync shares the next.

use std::{
    collections::HashMap,
    fs::File,
    future, iter,
    path::PathBuf,
    sync::{Arc, Weak},
    thread,
    time::{Duration, Instant},
};

use broadside_proto::{GameCode, v1::Game};
use bytes::Bytes;
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::{
    BackupError, CHUNK_BYTES, GameSummary, Selection, Stopped, StoreError, Unreadable,
    database::{Append, Database},
};
use crate::{config::Retention, metrics::Metrics, table::StoredEntry};

const QUEUED_JOBS: usize = 1024;
/// A disk can be full for a moment, while another program writes a temporary file.
const FULL_DISK_PATIENCE: Duration = Duration::from_secs(10);
const FULL_DISK_RETRY: Duration = Duration::from_millis(250);
/// A sync costs as much CPU as many rounds. So after one that this many games shared, more get time to gather.
const CROWDED_SYNC: usize = 4;
const GATHERING: Duration = Duration::from_millis(4);

type BackupReply = oneshot::Sender<Result<File, StoreError>>;

enum Job {
    Append(Append, oneshot::Sender<()>),
    Other(Box<dyn FnOnce(&mut StoreWriter) + Send>),
    Backup(BackupReply),
    Close,
}

#[derive(Clone, Debug)]
struct Jobs(mpsc::Sender<Job>);

impl Jobs {
    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut StoreWriter) -> T + Send + 'static,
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
        retention: Retention,
        metrics: Arc<Metrics>,
        stop: CancellationToken,
    ) -> Result<Self, StoreError> {
        let (jobs, queue) = mpsc::channel(QUEUED_JOBS);
        let (fail, failure) = watch::channel(None);
        let (ready, started) = oneshot::channel();
        let path = folder.clone();
        let write = move || {
            let outcome = Database::open(&folder, retention.finished).and_then(|database| {
                _ = ready.send(());
                StoreWriter::new(&database, metrics).serve(queue)?;
                database.close();
                Ok(())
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

    pub(super) async fn open(&self, code: GameCode) -> Result<(DiskLog, Vec<StoredEntry>), Unreadable> {
        let log = DiskLog { jobs: self.jobs.clone(), code: Arc::new(code) };
        let user = Arc::downgrade(&log.code);
        let entries = self.jobs.run(move |writer| {
            writer.note_use(code, user);
            writer.database.read_all(code)
        });
        Ok((log, entries.await?.map_err(|error| damaged(Some(code), &error))?))
    }

    pub(super) async fn unclosed_games(
        &self,
        selection: Selection,
        most: usize,
    ) -> Result<Vec<Game>, Unreadable> {
        let games = self.jobs.run(move |writer| writer.database.unclosed_games(selection, most));
        games.await?.map_err(|error| damaged(None, &error))
    }

    /// A few games a job, so that the games being played get their turn in between.
    pub(super) async fn delete_old_games(&self, retention: Retention) {
        let delete = move |writer: &mut StoreWriter| {
            writer.database.delete_some_old_games(retention, |code| writer.is_in_use(code))
        };
        loop {
            match self.jobs.run(delete).await {
                Ok(Ok(0)) | Err(Stopped) => break,
                Ok(Ok(games)) => tracing::info!(games, "deleted old games"),
                Ok(Err(error)) => break tracing::error!(%error, "cannot delete old games"),
            }
        }
    }

    pub(super) async fn backup(&self) -> Result<File, BackupError> {
        let (reply, copy) = oneshot::channel();
        self.jobs.0.send(Job::Backup(reply)).await.map_err(|_| BackupError::Stopped)?;
        copy.await.map_err(|_| BackupError::Stopped)?.map_err(BackupError::Failed)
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
        entries: Vec<StoredEntry>,
        summary: Option<GameSummary>,
    ) -> Result<(), Stopped> {
        let (done, synced) = oneshot::channel();
        let append = Append { code: *self.code, after, entries, summary: summary.map(Box::new) };
        self.jobs.0.send(Job::Append(append, done)).await.map_err(|_| Stopped)?;
        synced.await.map_err(|_| Stopped)
    }

    pub(super) async fn read(&self, after: u32, until: u32) -> Result<Vec<Bytes>, Unreadable> {
        let code = *self.code;
        let entries = self.jobs.run(move |writer| writer.database.read(code, after, until, CHUNK_BYTES));
        match entries.await? {
            Ok(entries) if entries.is_empty() => Err(Unreadable::Damaged(Some(code))),
            Ok(entries) => Ok(entries.into_iter().map(|stored| stored.entry).collect()),
            Err(error) => Err(damaged(Some(code), &error)),
        }
    }
}

fn damaged(code: Option<GameCode>, error: &StoreError) -> Unreadable {
    tracing::error!(%error, "cannot read the store");
    Unreadable::Damaged(code)
}

struct StoreWriter<'a> {
    database: &'a Database,
    /// The games that were opened, each alive for as long as its `DiskLog` is.
    in_use: HashMap<GameCode, Weak<GameCode>>,
    /// Those who wait for a backup.
    backups: Vec<BackupReply>,
    /// How long the disk may be full before the store fails.
    patience: Duration,
    metrics: Arc<Metrics>,
}

impl<'a> StoreWriter<'a> {
    fn new(database: &'a Database, metrics: Arc<Metrics>) -> Self {
        Self { database, in_use: HashMap::new(), backups: Vec::new(), patience: FULL_DISK_PATIENCE, metrics }
    }

    fn serve(mut self, mut queue: mpsc::Receiver<Job>) -> Result<(), StoreError> {
        let mut jobs = Vec::new();
        while queue.blocking_recv_many(&mut jobs, QUEUED_JOBS) > 0 {
            let is_crowded = jobs.len() >= CROWDED_SYNC;
            self.work_off(&mut jobs, &mut queue)?;
            if is_crowded {
                thread::sleep(GATHERING);
            }
            while let Some(reply) = self.backups.pop() {
                let copy = self.database.back_up(|| {
                    jobs.extend(waiting_jobs(&mut queue));
                    self.work_off(&mut jobs, &mut queue)
                })?;
                _ = reply.send(copy);
            }
        }
        Ok(())
    }

    /// While the disk is full, the appends wait and the other jobs go on.
    fn work_off(&mut self, jobs: &mut Vec<Job>, queue: &mut mpsc::Receiver<Job>) -> Result<(), StoreError> {
        let (mut appends, mut full_since) = (Vec::new(), None);
        loop {
            for job in jobs.drain(..) {
                match job {
                    Job::Append(append, done) => appends.push((append, done)),
                    // Nobody reads what has not been acknowledged, so this may overtake the appends.
                    Job::Other(work) => work(self),
                    Job::Backup(reply) => self.backups.push(reply),
                    Job::Close => queue.close(),
                }
            }
            let Err(error) = self.write(&mut appends) else { return Ok(()) };
            if !matches!(error, StoreError::Full { .. }) || queue.is_closed() {
                return Err(error);
            }
            let since = full_since.get_or_insert_with(|| {
                tracing::warn!("the disk is full, so the games wait for room");
                Instant::now()
            });
            if since.elapsed() >= self.patience {
                return Err(error);
            }
            thread::sleep(FULL_DISK_RETRY);
            jobs.extend(waiting_jobs(queue));
        }
    }

    /// Syncs and acknowledges all of them, or else leaves all in the list.
    fn write(&self, appends: &mut Vec<(Append, oneshot::Sender<()>)>) -> Result<(), StoreError> {
        if !appends.is_empty() {
            let started = Instant::now();
            self.database.append(appends.iter().map(|(append, _)| append))?;
            self.metrics.sync_seconds.observe(started.elapsed().as_secs_f64());
            appends.drain(..).for_each(|(_, done)| _ = done.send(()));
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

fn waiting_jobs(queue: &mut mpsc::Receiver<Job>) -> impl Iterator<Item = Job> {
    iter::from_fn(move || queue.try_recv().ok()).take(QUEUED_JOBS)
}

#[cfg(test)]
mod tests {
    use broadside_proto::v1::Phase;
    use futures_util::FutureExt;

    use super::*;

    async fn start(folder: &tempfile::TempDir, stop: CancellationToken) -> Disk {
        Disk::start(folder.path().to_owned(), Retention::default(), Arc::new(Metrics::new()), stop)
            .await
            .unwrap()
    }

    fn stored(bytes: usize) -> StoredEntry {
        StoredEntry { entry: vec![1; bytes].into(), private: Box::default() }
    }

    #[tokio::test]
    async fn a_disk_that_is_full_for_a_moment_only_holds_up_the_appends() {
        let (folder, stop, code) =
            (tempfile::tempdir().unwrap(), CancellationToken::new(), GameCode::from_number(1));
        let disk = start(&folder, stop.clone()).await;
        let (log, _) = disk.open(code).await.unwrap();
        log.append(0, vec![stored(100)], None).await.unwrap();
        disk.jobs.run(|writer| writer.database.forbid_growth()).await.unwrap();

        let mut appending = Box::pin(log.append(1, vec![stored(100), stored(100_000)], None));
        assert!(appending.as_mut().now_or_never().is_none());
        // The second read comes after the append has been tried.
        for _ in 0..2 {
            assert_eq!(log.read(0, 3).await.unwrap().len(), 1);
        }
        disk.jobs.run(|writer| writer.database.allow_growth()).await.unwrap();
        appending.await.unwrap();
        assert_eq!(disk.open(code).await.unwrap().1, [stored(100), stored(100), stored(100_000)]);
        assert!(!stop.is_cancelled());
    }

    #[tokio::test]
    async fn a_full_disk_stops_the_coordinator_and_keeps_what_was_acknowledged() {
        let (folder, stop, code) =
            (tempfile::tempdir().unwrap(), CancellationToken::new(), GameCode::from_number(1));
        let disk = start(&folder, stop.clone()).await;
        let (log, _) = disk.open(code).await.unwrap();
        log.append(0, vec![stored(100)], None).await.unwrap();
        disk.jobs.run(|writer| writer.database.forbid_growth()).await.unwrap();
        disk.jobs.run(|writer| writer.patience = FULL_DISK_RETRY).await.unwrap();

        assert!(log.append(1, vec![stored(100), stored(100_000)], None).await.is_err());
        assert_eq!(disk.failed().await, StoreError::Full { file: folder.path().join("games.sqlite") });
        stop.cancelled().await;
        disk.close().await;
        let disk = start(&folder, CancellationToken::new()).await;
        assert_eq!(disk.open(code).await.unwrap().1, [stored(100)]);
    }

    #[tokio::test]
    async fn an_old_game_is_not_deleted_while_it_is_in_use() {
        let (folder, code) = (tempfile::tempdir().unwrap(), GameCode::from_number(1));
        let disk = start(&folder, CancellationToken::new()).await;
        let retention = Retention { unfinished: Duration::ZERO, ..Retention::default() };
        let (log, _) = disk.open(code).await.unwrap();
        let game = Game { phase: Phase::Playing.into(), ..Game::default() };
        log.append(0, vec![stored(100)], Some(GameSummary { game, listed: true })).await.unwrap();

        disk.delete_old_games(retention).await;
        assert_eq!(log.read(0, 1).await.unwrap().len(), 1);
        drop(log);
        disk.delete_old_games(retention).await;
        assert_eq!(disk.open(code).await.unwrap().1, []);
        assert_eq!(disk.unclosed_games(Selection::All, 10).await.unwrap(), []);
    }
}
