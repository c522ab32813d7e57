//! The real table, with a disk that takes its time and forgets whatever it has not synced.

use std::{collections::BTreeMap, time::Duration};

use broadside_coordinator::table::{Record, Table};
use broadside_proto::v1::{Hello, PlayResponse, Welcome, play_request::Command};
use rand::RngExt;

use crate::{
    checks::Violation,
    network::{Happening, LinkId, Network},
    script::Planted,
};

#[derive(Default)]
pub(crate) struct Coordinator {
    planted: Option<Planted>,
    pub(crate) life: u32,
    pub(crate) down: bool,
    table: Option<Table>,
    pub(crate) log: Vec<Record>,
    synced: usize,
    /// How much of the log the running sync covers.
    syncing: Option<usize>,
    deadline: Option<Duration>,
    readers: BTreeMap<LinkId, Reader>,
}

struct Reader {
    seat: u32,
    cursor: usize,
    welcome: Option<Welcome>,
}

impl Coordinator {
    pub(crate) fn new(planted: Option<Planted>) -> Self {
        Self { planted, ..Self::default() }
    }

    pub(crate) fn crash(&mut self, network: &mut Network) {
        // A sync that was under way is all there, or not at all.
        let kept = self.syncing.filter(|_| network.rng.random()).unwrap_or(self.synced);
        let log = self.log.drain(..kept).collect();
        *self = Self { life: self.life + 1, down: true, log, synced: kept, ..Self::new(self.planted) };
    }

    pub(crate) fn start(&mut self, network: &mut Network) {
        self.down = false;
        self.table =
            (!self.log.is_empty()).then(|| Table::restore(&self.log, network.now).expect("the log is sound"));
    }

    pub(crate) fn receive(
        &mut self,
        link: LinkId,
        command: Command,
        network: &mut Network,
    ) -> Result<(), Violation> {
        match (command, &mut self.table, self.readers.get(&link)) {
            _ if self.down => network.cut(link, 1..50),
            (Command::Hello(hello), ..) => self.greet(link, &hello, network)?,
            // A refusal changes nothing; if it was wrong, the game will not end as it should.
            (command, Some(table), Some(reader)) => _ = table.command(reader.seat, command, network.now),
            _ => {}
        }
        Ok(())
    }

    fn greet(&mut self, link: LinkId, hello: &Hello, network: &mut Network) -> Result<(), Violation> {
        let welcome = match &mut self.table {
            Some(table) => table.attach(hello, network.now),
            None => Table::create(hello, network.now).map(|(table, welcome)| {
                self.table = Some(table);
                welcome
            }),
        };
        let welcome =
            welcome.map_err(|error| Violation::Halted(network.player_of(link), error.to_string()))?;
        for (older, _) in self.readers.extract_if(.., |_, reader| reader.seat == welcome.seat) {
            network.cut(older, 1..50);
        }
        self.readers.insert(
            link,
            Reader { seat: welcome.seat, cursor: hello.after as usize, welcome: Some(welcome) },
        );
        Ok(())
    }

    pub(crate) fn detach(&mut self, link: LinkId, now: Duration) {
        if let (Some(reader), Some(table)) = (self.readers.remove(&link), &mut self.table) {
            table.detach(reader.seat, now);
        }
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        self.table.iter_mut().for_each(|table| table.tick(now));
    }

    pub(crate) fn finish_sync(&mut self) {
        self.synced = self.syncing.take().expect("a sync was under way");
    }

    /// After any input: writes what is new, shows what is durable, and sets the alarm.
    pub(crate) fn carry_on(&mut self, network: &mut Network) {
        let Some(table) = &mut self.table else { return };
        self.log.extend(table.take_records());
        if self.syncing.is_none() && self.synced < self.log.len() {
            self.syncing = Some(self.log.len());
            network.after(1..40, Happening::Synced(self.life));
        }
        let shown = if self.planted == Some(Planted::ShowBeforeSync) { self.log.len() } else { self.synced };
        for (&link, reader) in &mut self.readers {
            if reader.welcome.is_some_and(|welcome| welcome.seq as usize > shown) {
                continue;
            }
            while reader.cursor < shown || reader.welcome.is_some() {
                let end = shown.min(reader.cursor + network.rng.random_range(1..12));
                let entries =
                    self.log[reader.cursor..end].iter().map(|record| record.entry.clone()).collect();
                network.respond(
                    link,
                    PlayResponse { welcome: reader.welcome.take(), entries, ..Default::default() },
                );
                reader.cursor = end;
            }
        }
        let deadline = table.next_deadline();
        let is_set_for_then = self.deadline.is_some_and(|set| set > network.now && Some(set) <= deadline);
        if let Some(time) = deadline.filter(|_| !is_set_for_then) {
            self.deadline = deadline;
            network.at(time, Happening::Deadline(self.life));
        }
    }
}
