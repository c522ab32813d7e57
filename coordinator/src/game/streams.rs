//! The streams that are attached to one game.

use std::{
    collections::BTreeMap,
    future::poll_fn,
    mem,
    sync::Arc,
    task::{Context, Poll},
};

use broadside_proto::{
    SeatNumber,
    v1::{Game, play_request::Command},
};
use futures_util::task::AtomicWaker;
use tokio::sync::watch;
use tonic::{Code, Status};

use super::{Outlet, StreamNotice, reader::Messages, request::StreamId};
use crate::{
    config::Limits,
    failure::{failure, shutting_down},
    metrics::{Counted, Metrics},
    rate::Rate,
    table::{CommandRefusal, Table},
};

/// With this many waiting, a game reads no more.
const UNHANDLED_COMMANDS: usize = 32;

#[derive(Debug)]
pub(super) struct Streams {
    seats: BTreeMap<SeatNumber, SeatStream>,
    /// Wakes the game when a line is lent to it.
    game: Arc<AtomicWaker>,
    unhandled: Vec<(StreamId, Option<Command>)>,
    watchers: Vec<Counted>,
    followers: u32,
    /// Only while there are followers.
    outline: Option<watch::Sender<Game>>,
    last_serial: u64,
    limits: Limits,
    metrics: Arc<Metrics>,
}

#[derive(Debug)]
struct SeatStream {
    serial: u64,
    outlet: Outlet,
    idle_commands: Rate,
    _counted: Counted,
}

impl SeatStream {
    fn end(self, status: Status) {
        self.outlet.notify(StreamNotice::End(status));
    }
}

impl Streams {
    pub(super) fn new(limits: Limits, metrics: Arc<Metrics>) -> Self {
        Self {
            seats: BTreeMap::new(),
            game: Arc::default(),
            unhandled: Vec::new(),
            watchers: Vec::new(),
            followers: 0,
            outline: None,
            last_serial: 0,
            limits,
            metrics,
        }
    }

    /// The commands that have come, as soon as any has. Cancel-safe.
    pub(super) async fn commands(&mut self) -> Vec<(StreamId, Option<Command>)> {
        poll_fn(|context| {
            self.read_lines(context);
            if self.unhandled.is_empty() {
                Poll::Pending
            } else {
                Poll::Ready(mem::take(&mut self.unhandled))
            }
        })
        .await
    }

    /// Goes on reading while the game waits, or a slow disk would leave all heartbeats unanswered.
    pub(super) async fn listen_during<T>(&mut self, wait: impl Future<Output = T>) -> T {
        let listen = poll_fn(|context| {
            while self.read_lines(context) {}
            Poll::Pending
        });
        tokio::select! {
            biased;
            outcome = wait => outcome,
            never = listen => never,
        }
    }

    /// Takes the next command of every seat that has sent one. False if that has brought none.
    fn read_lines(&mut self, context: &mut Context<'_>) -> bool {
        let before = self.unhandled.len();
        if before >= UNHANDLED_COMMANDS {
            return false;
        }
        self.game.register(context.waker());
        for (index, (&seat, stream)) in self.seats.iter().enumerate() {
            if let Poll::Ready(command) = stream.outlet.poll_command(context) {
                self.unhandled.reserve(self.seats.len() - index);
                self.unhandled.push((StreamId::Seat { seat, serial: stream.serial }, command));
            }
        }
        self.unhandled.len() > before
    }

    /// Passes a change of the feed on to the seats. Watchers look for themselves.
    pub(super) fn deliver(&self) {
        let mut messages = Messages::default();
        self.seats.values().for_each(|stream| stream.outlet.deliver(&mut messages));
    }

    /// Wakes the followers, if the outline has changed.
    pub(super) fn update_followers(&self, game: impl FnOnce() -> Game) {
        if let Some(outline) = &self.outline {
            outline.send_if_modified(|shown| mem::replace(shown, game()) != *shown);
        }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = SeatNumber> {
        self.seats.keys().copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seats.is_empty() && self.watchers.is_empty() && self.followers == 0
    }

    /// Ends the seat's older stream, if it has one.
    pub(super) fn add_seat(&mut self, seat: SeatNumber) -> (StreamId, Outlet) {
        let outlet = Outlet::new(self.game.clone());
        self.last_serial += 1;
        let serial = self.last_serial;
        let stream = SeatStream {
            serial,
            outlet: outlet.clone(),
            idle_commands: Rate::per_second(self.limits.commands_per_second),
            _counted: Counted::new(&self.metrics.players),
        };
        if let Some(older) = self.seats.insert(seat, stream) {
            older.end(failure(Code::Aborted, "superseded", "a newer stream has taken this seat over"));
        }
        (StreamId::Seat { seat, serial }, outlet)
    }

    pub(super) fn add_watcher(&mut self) -> Result<StreamId, Status> {
        let most = self.limits.watchers_per_game;
        if self.watchers.len() >= most as usize {
            let message = format!("this game is at its limit of watchers, which is {most}");
            return Err(self.metrics.limit_hit("watchers_per_game", message));
        }
        self.watchers.push(Counted::new(&self.metrics.watchers));
        Ok(StreamId::Watcher)
    }

    pub(super) fn add_follower(&mut self, game: Game) -> (StreamId, watch::Receiver<Game>) {
        self.followers += 1;
        (StreamId::Follower, self.outline.get_or_insert_with(|| watch::Sender::new(game)).subscribe())
    }

    /// The seat that this stream speaks for, unless it has been ended.
    pub(super) fn seat_of(&self, stream: StreamId) -> Option<SeatNumber> {
        let StreamId::Seat { seat, serial } = stream else { return None };
        (self.seats.get(&seat)?.serial == serial).then_some(seat)
    }

    /// Gives the seat that is now without a stream, if there is one.
    pub(super) fn remove(&mut self, stream: StreamId) -> Option<SeatNumber> {
        match stream {
            StreamId::Seat { .. } => {
                return self.seat_of(stream).inspect(|seat| drop(self.seats.remove(seat)));
            }
            StreamId::Watcher => drop(self.watchers.pop()),
            StreamId::Follower => {
                self.followers -= 1;
                self.outline.take_if(|_| self.followers == 0);
            }
        }
        None
    }

    /// Counts a command that did not advance the game, and passes on its refusal. False if it was
    /// one too many, and the stream has been ended.
    pub(super) fn tolerate(&mut self, seat: SeatNumber, refusal: Option<CommandRefusal>) -> bool {
        let Some(stream) = self.seats.get(&seat) else { return false };
        if stream.idle_commands.allows() {
            if let Some(refusal) = refusal {
                stream.outlet.notify(StreamNotice::Refusal(refusal));
            }
            return true;
        }
        let most = self.limits.commands_per_second;
        let message = format!("too many commands were refused or repeated: the limit is {most} a second");
        let status = self.metrics.limit_hit("commands_per_second", message);
        self.seats.remove(&seat).into_iter().for_each(|stream| stream.end(status.clone()));
        false
    }

    /// Ends the streams of the players who no longer have their seats.
    pub(super) fn dismiss_departed(&mut self, table: &Table) {
        for (seat, stream) in self.seats.extract_if(.., |&seat, _| !table.is_online(seat)) {
            stream.end(table.departure(seat).into());
        }
    }
}

/// A game that has players is dropped only when the coordinator stops.
impl Drop for Streams {
    fn drop(&mut self) {
        mem::take(&mut self.seats).into_values().for_each(|stream| stream.end(shutting_down()));
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::VecDeque, future::pending};

    use broadside_proto::v1::{self, PlayResponse};
    use bytes::Bytes;
    use futures_util::{FutureExt, future::BoxFuture};

    use super::*;
    use crate::{
        game::{FeedReader, feed::Feed},
        line::{Aside, CallerInput, Gone, Line},
        store::GameLog,
    };

    /// Says so many commands, and then a heartbeat.
    #[derive(Debug)]
    struct Script(VecDeque<Option<Aside>>);

    impl Line for Script {
        fn poll_receive(&mut self, _: &mut Context<'_>) -> Poll<Result<CallerInput, Status>> {
            let input = |said: Option<Aside>| said.map_or(CallerInput::Command(None), CallerInput::Aside);
            self.0.pop_front().map_or(Poll::Pending, |said| Poll::Ready(Ok(input(said))))
        }

        fn frame(&self, _: &PlayResponse) -> Bytes {
            Bytes::new()
        }

        fn has_room(&mut self) -> bool {
            true
        }

        fn poll_room(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Gone>> {
            Poll::Ready(Ok(()))
        }

        fn send_now(&mut self, _: &Bytes) -> bool {
            true
        }

        fn end(self: Box<Self>, _: Status) -> BoxFuture<'static, ()> {
            Box::pin(async {})
        }
    }

    /// How many commands a game holds while its disk stands still, and whether it hears the heartbeat behind them.
    fn during_a_stall(commands: usize) -> (usize, bool) {
        let mut streams = Streams::new(Limits::default(), Arc::new(Metrics::new()));
        let (_, outlet) = streams.add_seat(SeatNumber::FIRST);
        let (feed, log) = (watch::channel(Feed::default()).1, GameLog::Memory(Default::default()));
        let said = std::iter::repeat_n(None, commands).chain([Some(Aside::Heartbeat)]);
        outlet.lend(
            FeedReader::new(feed, log, None, 0, v1::Status::default()),
            Box::new(Script(said.collect())),
        );
        assert!(streams.listen_during(pending::<()>()).now_or_never().is_none());
        let is_heard = matches!(outlet.next_notice(), Some(StreamNotice::Heard(Aside::Heartbeat)));
        (streams.commands().now_or_never().map_or(0, |held| held.len()), is_heard)
    }

    #[test]
    fn a_game_that_waits_hears_heartbeats_and_holds_only_so_many_commands() {
        assert_eq!([0, 2, 1000].map(during_a_stall), [(0, true), (2, true), (UNHANDLED_COMMANDS, false)]);
    }
}
