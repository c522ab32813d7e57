//! The real table, with a disk that takes its time and forgets whatever it has not synced, on a
//! computer that may be suspended.

use std::{collections::BTreeMap, mem, time::Duration};

use broadside_coordinator::table::{ClockReading, StoredEntry, SuspensionDetector, Table};
use broadside_proto::{
    NEWEST_PROTOCOL, SeatNumber,
    v1::{Hello, PlayResponse, Welcome, play_request::Command},
};
use rand::RngExt;

use crate::{
    checks::Violation,
    network::{Happening, LinkId, Network},
    script::Planted,
};

#[derive(Debug)]
pub(crate) enum CoordinatorInput {
    Request(LinkId, Command),
    /// It notices that a link is gone.
    Detach(LinkId),
    /// Each of these three carries the life of the coordinator that it is meant for.
    Synced(u32),
    Alarm(u32),
    Resume(u32),
    Start,
}

#[derive(Default)]
pub(crate) struct SimulatedCoordinator {
    planted: Option<Planted>,
    life: u32,
    /// With each entry, for how long the coordinator had not been suspended when it logged it.
    pub(crate) log: Vec<(StoredEntry, Duration)>,
    synced: usize,
    suspended_for: Duration,
    /// The part of that in which the monotonic clock stood.
    slept_for: Duration,
    down: bool,
    process: ProcessMemory,
}

/// What a crash loses.
#[derive(Default)]
struct ProcessMemory {
    game: Option<(Table, SuspensionDetector)>,
    /// How much of the log the running sync covers.
    syncing: Option<usize>,
    alarm: Option<Duration>,
    streams: BTreeMap<LinkId, SimulatedStream>,
    suspension: Option<OngoingSuspension>,
}

struct SimulatedStream {
    seat: SeatNumber,
    cursor: usize,
    welcome: Option<Welcome>,
}

struct OngoingSuspension {
    since: Duration,
    clock_stands: bool,
    /// It is so long that every link breaks, and none can be made.
    breaks_links: bool,
    held: Vec<CoordinatorInput>,
}

impl SimulatedCoordinator {
    pub(crate) fn new(planted: Option<Planted>) -> Self {
        Self { planted, ..Self::default() }
    }

    pub(crate) fn is_down(&self) -> bool {
        self.down
    }

    pub(crate) fn is_suspended(&self) -> bool {
        self.process.suspension.is_some()
    }

    pub(crate) fn crash(&mut self, network: &mut Network) {
        // A sync that was under way is all there, or not at all.
        self.synced = self.process.syncing.filter(|_| network.rng.random()).unwrap_or(self.synced);
        self.log.truncate(self.synced);
        (self.life, self.down, self.process) = (self.life + 1, true, ProcessMemory::default());
    }

    pub(crate) fn suspend(&mut self, length: Duration, breaks_links: bool, network: &mut Network) {
        let (since, clock_stands) = (network.now, network.rng.random());
        self.process.suspension =
            Some(OngoingSuspension { since, clock_stands, breaks_links, held: Vec::new() });
        network.at(since + length, Happening::ToCoordinator(CoordinatorInput::Resume(self.life)));
    }

    pub(crate) fn take(&mut self, input: CoordinatorInput, network: &mut Network) -> Result<(), Violation> {
        match (input, &mut self.process.suspension) {
            (CoordinatorInput::Resume(life), _) if life == self.life => self.resume(network),
            (CoordinatorInput::Request(link, _), Some(OngoingSuspension { breaks_links: true, .. })) => {
                network.cut(link, 1..50);
                Ok(())
            }
            (input, Some(suspension)) => {
                suspension.held.push(input);
                Ok(())
            }
            (input, None) => self.step(input, network).map(|()| self.carry_on(network)),
        }
    }

    /// As in the real driver, the alarm is heard before whatever has queued up.
    fn resume(&mut self, network: &mut Network) -> Result<(), Violation> {
        let suspension = self.process.suspension.take().expect("it was suspended");
        let length = network.now - suspension.since;
        self.suspended_for += length;
        if suspension.clock_stands {
            self.slept_for += length;
        }
        self.take(CoordinatorInput::Alarm(self.life), network)?;
        suspension.held.into_iter().try_for_each(|input| self.take(input, network))
    }

    fn step(&mut self, input: CoordinatorInput, network: &mut Network) -> Result<(), Violation> {
        let clocks = ClockReading { steady: network.now - self.slept_for, wall: network.now };
        let now = clocks.steady;
        let ProcessMemory { game, streams, syncing, .. } = &mut self.process;
        match game {
            Some((_, detector)) if self.planted == Some(Planted::BlindToSuspension) => {
                *detector = SuspensionDetector::new(clocks);
            }
            Some((table, detector)) => detector.look(table, clocks),
            None => {}
        }
        match (input, game.as_mut().map(|(table, _)| table)) {
            (CoordinatorInput::Request(link, _), _) if self.down => network.cut(link, 1..50),
            (CoordinatorInput::Request(link, Command::Hello(hello)), _) => {
                self.greet(link, &hello, clocks, network)?
            }
            // A refusal changes nothing; if it was wrong, the game will not end as it should.
            (CoordinatorInput::Request(link, command), Some(table)) if streams.contains_key(&link) => {
                _ = table.command(streams[&link].seat, command, now);
            }
            (CoordinatorInput::Detach(link), Some(table)) => {
                streams.remove(&link).into_iter().for_each(|stream| table.detach(stream.seat, now));
            }
            (CoordinatorInput::Synced(life), _) if life == self.life => {
                self.synced = mem::take(syncing).expect("a sync was under way");
            }
            (CoordinatorInput::Alarm(life), Some(table)) if life == self.life => table.tick(now),
            (CoordinatorInput::Start, _) => {
                let log: Vec<_> = self.log.iter().map(|(stored, _)| stored.clone()).collect();
                let table = (!log.is_empty()).then(|| Table::restore(&log, now).expect("the log is sound"));
                (self.down, *game) = (false, table.map(|table| (table, SuspensionDetector::new(clocks))));
            }
            _ => {}
        }
        Ok(())
    }

    fn greet(
        &mut self,
        link: LinkId,
        hello: &Hello,
        clocks: ClockReading,
        network: &mut Network,
    ) -> Result<(), Violation> {
        let refused = |error| Violation::Halted(network.player_of(link), format!("{error}"));
        let ProcessMemory { game, streams, .. } = &mut self.process;
        let (table, _) = match game {
            Some(game) => game,
            None => {
                let table = Table::create(hello, NEWEST_PROTOCOL, clocks.steady).map_err(refused)?;
                game.insert((table, SuspensionDetector::new(clocks)))
            }
        };
        let seat = table.attach(hello, NEWEST_PROTOCOL, clocks.steady).map_err(refused)?;
        for (older, _) in streams.extract_if(.., |_, stream| stream.seat == seat) {
            network.cut(older, 1..50);
        }
        let welcome = Some(table.welcome(seat));
        streams.insert(link, SimulatedStream { seat, cursor: hello.after as usize, welcome });
        Ok(())
    }

    /// After any input: writes what is new, shows what is durable, and sets the alarm.
    fn carry_on(&mut self, network: &mut Network) {
        let ProcessMemory { game: Some((table, detector)), syncing, alarm, streams, .. } = &mut self.process
        else {
            return;
        };
        let awake = network.now - self.suspended_for;
        self.log.extend(table.take_unsaved().into_iter().map(|stored| (stored, awake)));
        if syncing.is_none() && self.synced < self.log.len() {
            *syncing = Some(self.log.len());
            network.after(1..40, Happening::ToCoordinator(CoordinatorInput::Synced(self.life)));
        }
        let shown = if self.planted == Some(Planted::ShowBeforeSync) { self.log.len() } else { self.synced };
        for (&link, stream) in streams {
            if stream.welcome.is_some_and(|welcome| welcome.seq as usize > shown) {
                continue;
            }
            while stream.cursor < shown || stream.welcome.is_some() {
                let end = shown.min(stream.cursor + network.rng.random_range(1..12));
                let entries =
                    self.log[stream.cursor..end].iter().map(|(stored, _)| stored.entry.clone()).collect();
                network.respond(
                    link,
                    PlayResponse { welcome: stream.welcome.take(), entries, ..Default::default() },
                );
                stream.cursor = end;
            }
        }
        let next = detector.next_look(table).map(|steady| steady + self.slept_for);
        let is_set_for_then = alarm.is_some_and(|set| set > network.now && Some(set) <= next);
        if let Some(time) = next.filter(|_| !is_set_for_then) {
            *alarm = next;
            network.at(time, Happening::ToCoordinator(CoordinatorInput::Alarm(self.life)));
        }
    }
}
