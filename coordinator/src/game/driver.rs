//! Drives one table with requests and a real clock.

use std::{pin::pin, time::Duration};

use broadside_proto::{
    SeatNumber,
    v1::{Game, Hello, Phase, play_request::Command},
};
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, sleep_until},
};
use tonic::Status;

use super::{
    Attachment, FeedReader, Follower, GameContext, GameOrder, GameRequest, Inbox, SeatAccess, WatchAccess,
    clock::GameClock, feed::Feed, log_writer::LogWriter, receipts::EndReceipts, request::StreamId,
    status_timer::StatusTimer, streams::Streams,
};
use crate::{
    admission::GameTickets,
    line::LineEnd,
    metrics::Counted,
    store::{GameLog, GameSummary, Stopped},
    table::{CommandRefusal, Effect, SuspensionDetector, Table},
};

/// How long an unfinished game stays in memory with nobody attached, if it is also on disk.
const LINGER: Duration = Duration::from_secs(60);
/// How long it stays if it is not.
const LINGER_WITHOUT_DISK: Duration = Duration::from_secs(60 * 60);

pub(super) struct GameDriver<'a> {
    table: Table,
    writer: LogWriter,
    feed: watch::Sender<Feed>,
    streams: Streams,
    inbox: Inbox,
    context: &'a GameContext,
    clock: GameClock,
    suspensions: SuspensionDetector,
    status: StatusTimer,
    receipts: EndReceipts,
    last_visit: Duration,
    /// It was loaded only to be looked at.
    was_loaded_closed: bool,
    _counted: Counted,
}

impl<'a> GameDriver<'a> {
    pub(super) fn new(
        table: Table,
        log: GameLog,
        tickets: GameTickets,
        inbox: Inbox,
        context: &'a GameContext,
    ) -> Self {
        let mut feed = Feed::default();
        feed.extend(Vec::new(), &table);
        let clock = GameClock::start();
        Self {
            writer: LogWriter::new(log, tickets, &table),
            was_loaded_closed: table.phase() == Phase::Closed,
            table,
            feed: watch::Sender::new(feed),
            streams: Streams::new(context.limits, context.metrics.clone()),
            inbox,
            context,
            suspensions: SuspensionDetector::new(clock.read_both()),
            clock,
            status: StatusTimer::new(context.metrics.players.clone()),
            receipts: EndReceipts::default(),
            last_visit: GameClock::START,
            _counted: Counted::new(&context.metrics.games),
        }
    }

    /// Completes when the game should leave memory.
    pub(super) async fn run(
        mut self,
        first: GameRequest,
        requests: &mut mpsc::Receiver<GameRequest>,
    ) -> Result<(), Stopped> {
        self.handle(first).await?;
        let mut alarm = pin!(sleep_until(self.clock.instant(GameClock::START)));
        loop {
            tokio::select! {
                biased;
                () = &mut alarm => {
                    let now = self.look_at_the_clock();
                    if self.leaves_at().is_some_and(|time| time <= now) {
                        return self.writer.leave(&self.table, now).await;
                    }
                    self.wake(now).await?;
                    alarm.as_mut().reset(self.next_alarm());
                }
                commands = self.streams.commands() => {
                    let now = self.look_at_the_clock();
                    for (stream, command) in commands {
                        self.command(stream, command, now).await?;
                    }
                }
                Some(request) = requests.recv() => self.handle(request).await?,
            }
            // An alarm that rings early does no harm, and is cheaper than moving it every round.
            let next = self.next_alarm();
            if next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
        }
    }

    /// The time for the table's next input, once the table knows of any suspension before it.
    fn look_at_the_clock(&mut self) -> Duration {
        let now = self.clock.read_both();
        self.suspensions.look(&mut self.table, now);
        now.steady
    }

    async fn handle(&mut self, request: GameRequest) -> Result<(), Stopped> {
        let now = self.look_at_the_clock();
        if let Err(status) = self.check_guesser(&request) {
            request.refuse(status);
            return Ok(());
        }
        match request {
            GameRequest::Hello { hello, protocol, reply, .. } => {
                drop(reply.send(self.hello(&hello, protocol, now).await?));
            }
            GameRequest::Watch { after, reply, .. } => drop(reply.send(self.watch(after, now))),
            GameRequest::Describe { reply, .. } => {
                let summary = GameSummary { game: self.table.describe(now), listed: self.table.is_listed() };
                drop(reply.send(Ok(summary)));
            }
            GameRequest::Order(order, reply) => {
                let outcome = self.order(*order, now);
                self.commit(now).await?;
                drop(reply.send(outcome));
            }
            GameRequest::Follow(reply) => drop(reply.send(Ok(self.follow()))),
            GameRequest::ClosedLog(reply) => drop(reply.send(self.closed_log())),
            GameRequest::HangUp(stream, end) => {
                self.last_visit = now;
                if let Some(seat) = self.streams.remove(stream) {
                    self.detach(seat, end, now).await?;
                }
            }
        }
        Ok(())
    }

    /// A token gets in even from an address that guesses codes.
    fn check_guesser(&self, request: &GameRequest) -> Result<(), Status> {
        match request {
            GameRequest::Hello { hello, .. } if self.table.knows_token(&hello.token) => Ok(()),
            _ => self.context.admission.check_guesser(request.origin()),
        }
    }

    async fn command(
        &mut self,
        stream: StreamId,
        command: Option<Command>,
        now: Duration,
    ) -> Result<(), Stopped> {
        let Some(seat) = self.streams.seat_of(stream) else { return Ok(()) };
        self.context.metrics.commands.inc();
        let answer = command
            .ok_or(CommandRefusal::NoCommand)
            .and_then(|command| self.table.command(seat, command, now));
        if answer == Ok(Effect::Advanced) {
            self.status.note_change(now);
            return self.commit(now).await;
        }
        self.commit(now).await?;
        if answer.is_err() {
            self.context.metrics.refusals.inc();
            // Not why: a refused shot would tell where the player means to fire.
            tracing::debug!(parent: self.writer.span(), seat = seat.get(), "refused a command");
        }
        if !self.streams.tolerate(seat, answer.err()) {
            self.last_visit = now;
            self.detach(seat, LineEnd::GivenUp, now).await?;
        }
        Ok(())
    }

    async fn hello(
        &mut self,
        hello: &Hello,
        protocol: u32,
        now: Duration,
    ) -> Result<Result<SeatAccess, Status>, Stopped> {
        let seat = self.table.attach(hello, protocol, now);
        if let (Ok(seat), Phase::Closed) = (&seat, self.table.phase()) {
            self.receipts.note_sent(*seat, now);
        }
        self.commit(now).await?;
        Ok(seat.map_err(Status::from).map(|seat| {
            tracing::debug!(parent: self.writer.span(), seat = seat.get(), "online");
            let (stream, outlet) = self.streams.add_seat(seat);
            let reader = self.reader(Some(seat), hello.after, now);
            SeatAccess {
                welcome: self.table.welcome(seat),
                reader,
                outlet,
                attachment: self.attachment(stream),
            }
        }))
    }

    fn watch(&mut self, after: u32, now: Duration) -> Result<WatchAccess, Status> {
        self.table.check_cursor(after)?;
        let stream = self.streams.add_watcher()?;
        let (names, reader) = (self.table.names_at(after), self.reader(None, after, now));
        Ok(WatchAccess { names, reader, attachment: self.attachment(stream) })
    }

    fn order(&mut self, order: GameOrder, now: Duration) -> Result<(), Status> {
        self.last_visit = now;
        match order {
            GameOrder::Reserve(reservation) => self.table.check_reserved_as(&reservation)?,
            GameOrder::Steer(steer) => drop(self.table.steer(&steer, now)?),
            GameOrder::Appoint(fleet) => self.table.appoint(fleet, now),
            GameOrder::AdmitOnly(tokens) => self.table.admit_only(tokens.as_deref())?,
            GameOrder::Close => self.table.close_now(now),
        }
        Ok(())
    }

    fn follow(&mut self) -> Follower {
        let (stream, outline) = self.streams.add_follower(self.outline());
        Follower { outline, _attachment: self.attachment(stream) }
    }

    fn outline(&self) -> Game {
        let mut game = self.table.outline();
        let unconfirmed = game.seats.iter().filter(|seat| self.receipts.awaits(seat.seat));
        game.status.get_or_insert_default().waiting_for.extend(unconfirmed.map(|seat| seat.fleet.clone()));
        game
    }

    fn closed_log(&self) -> Result<(GameLog, u32), Status> {
        match self.table.phase() {
            Phase::Closed => Ok((self.writer.log().clone(), self.table.seq())),
            _ => Err(CommandRefusal::NotOver.into()),
        }
    }

    fn attachment(&self, stream: StreamId) -> Attachment {
        Attachment { stream, inbox: self.inbox.clone(), end: LineEnd::Broken }
    }

    fn reader(&self, seat: Option<SeatNumber>, after: u32, now: Duration) -> FeedReader {
        FeedReader::new(self.feed.subscribe(), self.writer.log().clone(), seat, after, self.table.status(now))
    }

    async fn detach(&mut self, seat: SeatNumber, end: LineEnd, now: Duration) -> Result<(), Stopped> {
        tracing::debug!(parent: self.writer.span(), seat = seat.get(), "offline");
        self.table.detach(seat, now);
        self.receipts.note_offline(seat, end, now);
        self.commit(now).await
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
        let (entries, presence_is_news) = (self.table.take_unsaved(), self.table.take_presence_news());
        if presence_is_news {
            self.status.note_presence(now);
        }
        if !entries.is_empty() {
            let write = self.writer.write(&entries, &self.table, &self.context.metrics, now);
            let barrier_fell = self.streams.listen_during(write).await?;
            self.publish(|feed| feed.extend(entries, &self.table));
            self.streams.dismiss_departed(&self.table);
            // The sync has taken time, which the next barrier is not to be blamed for.
            let now = self.clock.now();
            if self.table.phase() == Phase::Closed {
                self.streams.seats().for_each(|seat| self.receipts.note_sent(seat, now));
            }
            if barrier_fell {
                self.status.note_barrier(now, self.table.status_is_implied());
            } else {
                self.status.note_change(now);
            }
        }
        if self.table.take_outline_news() | self.receipts.tick(now) || presence_is_news {
            self.streams.update_followers(|| self.outline());
        }
        Ok(())
    }

    fn publish(&self, change: impl FnOnce(&mut Feed)) {
        self.feed.send_modify(change);
        self.streams.deliver();
    }

    fn next_alarm(&self) -> Instant {
        let times = [
            self.suspensions.next_look(&self.table),
            self.status.due(),
            self.receipts.due(),
            self.leaves_at(),
        ];
        match times.into_iter().flatten().min() {
            Some(time) => self.clock.instant(time),
            None => Instant::now() + LINGER_WITHOUT_DISK,
        }
    }

    fn leaves_at(&self) -> Option<Duration> {
        let linger = match self.table.phase() {
            _ if !self.streams.is_empty() || self.table.cancels_deserted_lobby() => return None,
            // The offer is in memory only, and a whole log should not be loaded for every look.
            Phase::Closed if self.table.has_rematch() || self.was_loaded_closed => LINGER,
            Phase::Closed => Duration::ZERO,
            _ if self.writer.log().is_on_disk() => LINGER,
            _ => LINGER_WITHOUT_DISK,
        };
        Some(self.last_visit + linger)
    }
}
