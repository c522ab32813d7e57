//! A node's real session on a node's real link, firing at every cell in a random order. In a
//! storm it starts with its air strike, which makes the largest round that there is.
//!
//! A whole `Node` also keeps every event and draws a table for its front ends. Ten thousand of
//! those would fill a core and many gigabytes, and their queueing would be measured as slow rounds.

use std::{iter::Cycle, pin::pin, sync::Arc, vec};

use anyhow::ensure;
use broadside_core::{ClosedLog, Effects, SeatState, Session, events::turn_from};
use broadside_node::link::Link;
use broadside_proto::v1::{RoundResolved, player_event::Event};
use broadside_rules::battleship::{Cell, Fleet, GameOptions, Turn, Volley, Weapon};
use rand::seq::SliceRandom;
use tokio::time::sleep;

use super::{plan::BenchPlan, progress::GameProgress};

pub(super) struct BenchPlayer {
    session: Session,
    link: Link,
    progress: Arc<GameProgress>,
    cells: Cycle<vec::IntoIter<Cell>>,
    entries_read: usize,
    /// Of the last round that has opened for it.
    turn: Turn,
    /// The last round that it has fired in, and whose result it has.
    fired: u32,
    resolved: u32,
    transcript: Option<ClosedLog>,
}

impl BenchPlayer {
    /// Takes a seat, and waits for the first round to open.
    pub(super) async fn join(
        plan: &BenchPlan,
        seat: SeatState,
        progress: Arc<GameProgress>,
    ) -> anyhow::Result<Self> {
        let mut session = Session::new(seat);
        session.place(Fleet::random(plan.grid, &mut rand::rng()))?;
        let mut cells: Vec<_> = plan.grid.cells().collect();
        cells.shuffle(&mut rand::rng());

        let link = Link::dial(plan.coordinator.clone(), session.hello()).await?;
        let mut player = Self {
            session,
            link,
            progress,
            cells: cells.into_iter().cycle(),
            entries_read: 0,
            turn: GameOptions::CLASSIC.turn(0, Default::default()),
            fired: 0,
            resolved: 0,
            transcript: None,
        };
        while player.turn.round == 0 {
            player.listen().await?;
        }
        Ok(player)
    }

    /// Gives the transcript, or nothing if the benchmark is done with the game before its end.
    pub(super) async fn play(mut self) -> anyhow::Result<Option<ClosedLog>> {
        while self.transcript.is_none() && !self.progress.is_done() {
            if self.fired < self.turn.round {
                let time = self.progress.thinking_time(self.turn.round);
                if !time.is_zero() {
                    self.listen_until(sleep(time)).await?;
                }
                self.fire()?;
            }
            self.listen().await?;
        }
        Ok(self.transcript)
    }

    /// A link that nobody listens to sends no heartbeats, and is soon taken for dead.
    pub(super) async fn listen_until(&mut self, end: impl Future<Output = ()>) -> anyhow::Result<()> {
        let mut end = pin!(end);
        loop {
            tokio::select! {
                () = &mut end => return Ok(()),
                listened = self.listen() => listened?,
            }
        }
    }

    fn fire(&mut self) -> anyhow::Result<()> {
        self.fired = self.turn.round;
        self.progress.note_shot(self.fired);
        let volley = Volley::new(self.cells.by_ref().take(self.turn.shots), self.turn.shots)?.to_string();
        self.session.fire(if self.turn.weapons.has(Weapon::Strike) { "strike A1" } else { &volley })?;
        self.carry_out_effects()
    }

    /// Takes one message of the coordinator. Cancel-safe.
    async fn listen(&mut self) -> anyhow::Result<()> {
        let mut response = self.link.receive().await?;
        ensure!(response.refusal.is_empty(), "a command was refused: {}", response.refusal);
        self.progress.share_entries(self.entries_read, &mut response.entries)?;
        self.entries_read += response.entries.len();
        self.session.receive(response)?;
        self.carry_out_effects()
    }

    fn carry_out_effects(&mut self) -> anyhow::Result<()> {
        let Effects { requests, events, closed_log, .. } = self.session.take_effects();
        ensure!(requests.into_iter().all(|request| self.link.send(request)), "the coordinator does not read");
        for event in events.into_iter().filter_map(|told| told.event) {
            match event {
                Event::RoundOpened(opened) => self.turn = turn_from(&opened),
                Event::RoundResolved(result) => self.note_result(&result)?,
                _ => {}
            }
        }
        self.transcript = closed_log;
        Ok(())
    }

    fn note_result(&mut self, result: &RoundResolved) -> anyhow::Result<()> {
        self.resolved += 1;
        ensure!(result.round == self.resolved, "a round was skipped");
        ensure!(self.fired != self.resolved || !result.cell.is_empty(), "a shot had no result");
        self.progress.note_result(self.resolved);
        Ok(())
    }
}
