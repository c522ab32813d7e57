//! Drives one table with requests and a real clock.

use std::{pin::pin, time::Duration};

use broadside_proto::v1::{Hello, Phase, play_request::Command};
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, sleep_until},
};
use tonic::Status;

use super::{
    Inbox, Link, Reader, Request, SeatAccess, WatchAccess, feed::Feed, guests::Guests, journal::Journal,
    request::Guest, status_timer::StatusTimer,
};
use crate::{
    directory::{Directory, Tickets},
    metrics::{Counted, Metrics},
    store::{Log, Stopped},
    table::{Effect, Refusal, Table},
};

/// How long an unfinished game stays in memory with nobody attached, if it is also on disk.
const LINGER: Duration = Duration::from_secs(60);
/// How long it stays if it is not.
const LINGER_WITHOUT_DISK: Duration = Duration::from_secs(60 * 60);

pub(super) struct Driver<'a> {
    table: Table,
    journal: Journal,
    feed: watch::Sender<Feed>,
    guests: Guests,
    inbox: Inbox,
    metrics: &'a Metrics,
    /// The origin of the table's time, and of the times below.
    epoch: Instant,
    status: StatusTimer,
    last_visit: Duration,
    /// It was loaded only to be looked at.
    arrived_closed: bool,
    _counted: Counted,
}

impl<'a> Driver<'a> {
    /// The time at which to create or restore the table.
    pub(super) const START: Duration = Duration::ZERO;

    pub(super) fn new(
        table: Table,
        log: Log,
        tickets: Tickets,
        inbox: Inbox,
        directory: &'a Directory,
        epoch: Instant,
    ) -> Self {
        let mut feed = Feed::default();
        feed.extend(Vec::new(), &table);
        Self {
            journal: Journal::new(log, tickets, &table),
            arrived_closed: table.phase() == Phase::Closed,
            table,
            feed: watch::Sender::new(feed),
            guests: Guests::new(directory.limits, directory.metrics.clone()),
            inbox,
            metrics: &directory.metrics,
            epoch,
            status: StatusTimer::new(directory.metrics.players.clone()),
            last_visit: Self::START,
            _counted: Counted::new(&directory.metrics.games),
        }
    }

    /// Completes when the game should leave memory.
    pub(super) async fn run(
        mut self,
        first: Request,
        requests: &mut mpsc::Receiver<Request>,
    ) -> Result<(), Stopped> {
        self.handle(first).await?;
        let mut alarm = pin!(sleep_until(self.epoch));
        loop {
            tokio::select! {
                biased;
                () = &mut alarm => {
                    let now = self.epoch.elapsed();
                    if self.leaves_at().is_some_and(|time| time <= now) {
                        return self.journal.leave(&self.table, now).await;
                    }
                    self.wake(now).await?;
                    alarm.as_mut().reset(self.next_alarm());
                }
                Some(request) = requests.recv() => {
                    self.handle(request).await?;
                    if !requests.is_empty() {
                        continue;
                    }
                    // An alarm that rings early does no harm, and is cheaper than moving it every round.
                    let next = self.next_alarm();
                    if next < alarm.deadline() {
                        alarm.as_mut().reset(next);
                    }
                }
            }
        }
    }

    async fn handle(&mut self, request: Request) -> Result<(), Stopped> {
        let now = self.epoch.elapsed();
        match request {
            Request::Command(guest, request) => self.command(guest, request.command, now).await?,
            Request::Hello(hello, _, reply) => drop(reply.send(self.hello(&hello, now).await?)),
            Request::Watch { after, reply } => drop(reply.send(self.watch(after, now))),
            Request::Describe(reply) => drop(reply.send(Ok(self.table.describe(now)))),
            Request::HangUp(guest) => {
                self.last_visit = now;
                if let Some(seat) = self.guests.remove(guest) {
                    self.detach(seat, now).await?;
                }
            }
        }
        Ok(())
    }

    async fn command(
        &mut self,
        guest: Guest,
        command: Option<Command>,
        now: Duration,
    ) -> Result<(), Stopped> {
        let Some(seat) = self.guests.seat_of(guest) else { return Ok(()) };
        self.metrics.commands.inc();
        let answer =
            command.ok_or(Refusal::NoCommand).and_then(|command| self.table.command(seat, command, now));
        if answer == Ok(Effect::Advanced) {
            self.status.note_change(now);
            return self.commit(now).await;
        }
        self.commit(now).await?;
        if answer == Ok(Effect::Noted) {
            self.status.note_presence(now);
        }
        if answer.is_err() {
            self.metrics.refusals.inc();
            // Not why: a refused shot would tell where the player means to fire.
            tracing::debug!(parent: self.journal.span(), seat, "refused a command");
        }
        if !self.guests.tolerate(seat, answer.err(), self.epoch + now) {
            self.last_visit = now;
            self.detach(seat, now).await?;
        }
        Ok(())
    }

    async fn hello(&mut self, hello: &Hello, now: Duration) -> Result<Result<SeatAccess, Status>, Stopped> {
        let welcome = self.table.attach(hello, now);
        self.commit(now).await?;
        Ok(welcome.map_err(Status::from).map(|welcome| {
            tracing::debug!(parent: self.journal.span(), seat = welcome.seat, "online");
            self.status.note_presence(now);
            let (guest, outlet) = self.guests.add_player(welcome.seat, self.epoch + now);
            let reader = self.reader(welcome.seat, hello.after, now);
            SeatAccess { welcome, reader, outlet, link: Link { guest, inbox: self.inbox.clone() } }
        }))
    }

    fn watch(&mut self, after: u32, now: Duration) -> Result<WatchAccess, Status> {
        self.table.check_cursor(after)?;
        let link = Link { guest: self.guests.add_watcher()?, inbox: self.inbox.clone() };
        Ok(WatchAccess { names: self.table.names_at(after), reader: self.reader(0, after, now), link })
    }

    fn reader(&self, seat: u32, after: u32, now: Duration) -> Reader {
        Reader::new(self.feed.subscribe(), self.journal.log().clone(), seat, after, self.table.status(now))
    }

    async fn detach(&mut self, seat: u32, now: Duration) -> Result<(), Stopped> {
        tracing::debug!(parent: self.journal.span(), seat, "offline");
        self.table.detach(seat, now);
        self.commit(now).await?;
        self.status.note_presence(now);
        Ok(())
    }

    async fn wake(&mut self, now: Duration) -> Result<(), Stopped> {
        self.table.tick(now);
        self.commit(now).await?;
        if self.status.take_due(now) {
            self.publish(|feed| feed.show(self.table.status(now)));
        }
        Ok(())
    }

    /// Stores what the table has logged, and then shows it.
    async fn commit(&mut self, now: Duration) -> Result<(), Stopped> {
        let records = self.table.take_records();
        if records.is_empty() {
            return Ok(());
        }
        let barrier_fell = self.journal.write(&records, &self.table, self.metrics, now).await?;
        self.publish(|feed| feed.extend(records, &self.table));
        self.guests.dismiss_departed(&self.table);
        // The sync has taken time, which the next barrier is not to be blamed for.
        let now = self.epoch.elapsed();
        if barrier_fell {
            self.status.note_barrier(now, self.table.status_is_implied());
        } else {
            self.status.note_change(now);
        }
        Ok(())
    }

    fn publish(&self, change: impl FnOnce(&mut Feed)) {
        self.feed.send_modify(change);
        self.guests.deliver();
    }

    fn next_alarm(&self) -> Instant {
        let times = [self.table.next_deadline(), self.status.due(), self.leaves_at()];
        match times.into_iter().flatten().min() {
            Some(time) => self.epoch + time,
            None => Instant::now() + LINGER_WITHOUT_DISK,
        }
    }

    fn leaves_at(&self) -> Option<Duration> {
        let linger = match self.table.phase() {
            _ if !self.guests.is_empty() => return None,
            // The table cancels an abandoned lobby.
            Phase::Lobby => return None,
            // The offer is in memory only, and a whole log should not be loaded for every look.
            Phase::Closed if self.table.has_rematch() || self.arrived_closed => LINGER,
            Phase::Closed => Duration::ZERO,
            _ if self.journal.log().is_on_disk() => LINGER,
            _ => LINGER_WITHOUT_DISK,
        };
        Some(self.last_visit + linger)
    }
}
