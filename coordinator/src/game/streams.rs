//! The streams that are attached to one game.

use std::{collections::BTreeMap, future::poll_fn, mem, sync::Arc, task::Poll};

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

#[derive(Debug)]
pub(super) struct Streams {
    seats: BTreeMap<SeatNumber, SeatStream>,
    /// Wakes the game when a line is lent to it.
    game: Arc<AtomicWaker>,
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
            watchers: Vec::new(),
            followers: 0,
            outline: None,
            last_serial: 0,
            limits,
            metrics,
        }
    }

    /// The next command of every seat that has sent one, as soon as any has. Cancel-safe.
    pub(super) async fn commands(&self) -> Vec<(StreamId, Option<Command>)> {
        poll_fn(|context| {
            self.game.register(context.waker());
            let mut commands = Vec::new();
            for (&seat, stream) in &self.seats {
                if let Poll::Ready(command) = stream.outlet.poll_command(context) {
                    commands.reserve(self.seats.len() - commands.len());
                    commands.push((StreamId::Seat { seat, serial: stream.serial }, command));
                }
            }
            if commands.is_empty() { Poll::Pending } else { Poll::Ready(commands) }
        })
        .await
    }

    /// Passes a change of the feed on to the seats. Watchers look for themselves.
    pub(super) fn deliver(&self) {
        let mut messages = Messages::default();
        self.seats.values().for_each(|stream| stream.outlet.deliver(&mut messages));
    }

    /// Wakes the followers, if the outline has changed.
    pub(super) fn update_followers(&self, table: &Table) {
        if let Some(outline) = &self.outline {
            outline.send_if_modified(|shown| mem::replace(shown, table.outline()) != *shown);
        }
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

    pub(super) fn add_follower(&mut self, table: &Table) -> (StreamId, watch::Receiver<Game>) {
        self.followers += 1;
        (
            StreamId::Follower,
            self.outline.get_or_insert_with(|| watch::Sender::new(table.outline())).subscribe(),
        )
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
