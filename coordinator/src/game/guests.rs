//! The streams that are attached to one game.

use std::{collections::BTreeMap, mem, sync::Arc};

use tokio::time::Instant;
use tonic::Status;

use super::{Notice, Outlet, reader::Messages, request::Guest};
use crate::{
    Limits,
    metrics::{Counted, Metrics},
    rate::Rate,
    service::shutting_down,
    table::{Refusal, Table},
};

#[derive(Debug)]
pub(super) struct Guests {
    players: BTreeMap<u32, Player>,
    watchers: Vec<Counted>,
    streams_so_far: u64,
    limits: Limits,
    metrics: Arc<Metrics>,
}

#[derive(Debug)]
struct Player {
    stream: u64,
    outlet: Outlet,
    idle_commands: Rate,
    _counted: Counted,
}

impl Player {
    fn end(self, status: Status) {
        self.outlet.notify(Notice::End(status));
    }
}

impl Guests {
    pub(super) fn new(limits: Limits, metrics: Arc<Metrics>) -> Self {
        Self { players: BTreeMap::new(), watchers: Vec::new(), streams_so_far: 0, limits, metrics }
    }

    /// Passes a change of the feed on to the players. Watchers look for themselves.
    pub(super) fn deliver(&self) {
        let mut messages = Messages::default();
        self.players.values().for_each(|player| player.outlet.deliver(&mut messages));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.watchers.is_empty()
    }

    /// Ends the seat's older stream, if it has one.
    pub(super) fn add_player(&mut self, seat: u32, now: Instant) -> (Guest, Outlet) {
        let outlet = Outlet::default();
        self.streams_so_far += 1;
        let stream = self.streams_so_far;
        let idle_commands = Rate::per_second(self.limits.commands_per_second, now);
        let player = Player {
            stream,
            outlet: outlet.clone(),
            idle_commands,
            _counted: Counted::new(&self.metrics.players),
        };
        if let Some(older) = self.players.insert(seat, player) {
            older.end(Status::aborted("a newer stream has taken this seat over"));
        }
        (Guest::Player { seat, stream }, outlet)
    }

    pub(super) fn add_watcher(&mut self) -> Result<Guest, Status> {
        let most = self.limits.watchers_per_game;
        if self.watchers.len() >= most as usize {
            let message = format!("this game is at its limit of watchers, which is {most}");
            return Err(self.metrics.limit_hit("watchers_per_game", message));
        }
        self.watchers.push(Counted::new(&self.metrics.watchers));
        Ok(Guest::Watcher)
    }

    /// The seat that this guest speaks for, unless its stream has been ended.
    pub(super) fn seat_of(&self, guest: Guest) -> Option<u32> {
        let Guest::Player { seat, stream } = guest else { return None };
        (self.players.get(&seat)?.stream == stream).then_some(seat)
    }

    /// Gives the seat that is now without a stream, if there is one.
    pub(super) fn remove(&mut self, guest: Guest) -> Option<u32> {
        if guest == Guest::Watcher {
            self.watchers.pop();
        }
        self.seat_of(guest).inspect(|seat| drop(self.players.remove(seat)))
    }

    /// Counts a command that did nothing, and passes on its refusal. False if it was one too
    /// many, and the stream has been ended.
    pub(super) fn tolerate(&mut self, seat: u32, refusal: Option<Refusal>, now: Instant) -> bool {
        let Some(player) = self.players.get_mut(&seat) else { return false };
        if player.idle_commands.allows(now) && player.outlet.takes_refusals() {
            if let Some(refusal) = refusal {
                player.outlet.notify(Notice::Refusal(refusal));
            }
            return true;
        }
        let most = self.limits.commands_per_second;
        let message = format!("too many commands were refused or repeated: the limit is {most} a second");
        let status = self.metrics.limit_hit("commands_per_second", message);
        self.players.remove(&seat).into_iter().for_each(|player| player.end(status.clone()));
        false
    }

    /// Ends the streams of the players who no longer have their seats.
    pub(super) fn dismiss_departed(&mut self, table: &Table) {
        for (seat, player) in self.players.extract_if(.., |&seat, _| !table.is_online(seat)) {
            player.end(table.departure(seat).into());
        }
    }
}

/// A game that has players is dropped only when the coordinator stops.
impl Drop for Guests {
    fn drop(&mut self) {
        mem::take(&mut self.players).into_values().for_each(|player| player.end(shutting_down()));
    }
}
