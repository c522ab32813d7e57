//! One game from start to end, with its faults.

use std::{collections::BTreeSet, time::Duration};

use broadside_proto::v1::{self, Verdict};
use broadside_tests::seeded;
use prost::Message;
use rand::RngExt;

use crate::{
    checks::{Incidents, Violation, check_log, check_times, check_verdicts},
    coordinator::{CoordinatorInput, SimulatedCoordinator},
    fog::check_against_clear_weather,
    network::{Happening, KEEPALIVE_MS, Network},
    player::SimulatedPlayer,
    script::{Planted, SeedScript},
};

/// Even if all of them hit one seat, end to end, they stay within the grace period.
const MOST_FAULTS: usize = 7;
/// A coordinator cannot tell a shorter suspension from a busy moment.
const SHORTEST_SUSPENSION_MS: u64 = 501;
const MOST_STEPS: u64 = 200_000;

pub(crate) struct World<'a> {
    script: &'a SeedScript,
    network: Network,
    coordinator: SimulatedCoordinator,
    players: Vec<SimulatedPlayer>,
    /// Players arrive one after the other, so that they get the same seats with and without faults.
    arrived: usize,
    fault_steps: BTreeSet<u64>,
    faults: u32,
    traced: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Ending {
    pub(crate) steps: u64,
    pub(crate) faults: u32,
    pub(crate) incidents: Incidents,
    pub(crate) had_unverified: bool,
    pub(crate) game_over: v1::GameOver,
}

impl<'a> World<'a> {
    pub(crate) fn new(script: &'a SeedScript, planted: Option<Planted>, traced: bool) -> Self {
        let players = script
            .parts
            .iter()
            .enumerate()
            .map(|(index, part)| SimulatedPlayer::new(index, part.clone(), planted, script.harsh));
        Self {
            script,
            network: Network::new(seeded(!script.seed)),
            coordinator: SimulatedCoordinator::new(planted),
            players: players.collect(),
            arrived: 0,
            fault_steps: BTreeSet::new(),
            faults: 0,
            traced,
        }
    }

    /// Faults fall anywhere, but more often in the lobby, at the end, and hard on each other's heels.
    pub(crate) fn with_faults_within(mut self, steps: u64) -> Self {
        let rng = &mut self.network.rng;
        let mut step = 0;
        for _ in 0..rng.random_range(1..=MOST_FAULTS) {
            step = match rng.random_range(0..8) {
                0 => rng.random_range(0..30),
                1 => steps.saturating_sub(rng.random_range(0..30)),
                2 | 3 => step + rng.random_range(1..25),
                _ => rng.random_range(0..steps),
            };
            self.fault_steps.insert(step);
        }
        self.network.flaky = true;
        self
    }

    pub(crate) fn run(mut self) -> Result<Ending, Violation> {
        for step in 0..MOST_STEPS {
            if self.players.iter().all(|player| player.transcript.is_some()) {
                return self.judge(step);
            }
            if self.arrived < self.players.len()
                && self.players[..self.arrived].iter().all(|player| player.has_joined)
            {
                self.network.after(0..20, Happening::PlayerStarts(self.arrived));
                self.arrived += 1;
            }
            let Some(happening) = self.network.next() else { break };
            if self.traced {
                println!("{:>10.3?} {happening:?}", self.network.now);
            }
            let concerned = self.happen(happening)?;
            if self.fault_steps.contains(&step) {
                self.strike(concerned);
            }
        }
        Err(Violation::NeverEnded)
    }

    /// Gives the player that it concerned, if any.
    fn happen(&mut self, happening: Happening) -> Result<Option<usize>, Violation> {
        let Self { network, coordinator, players, .. } = self;
        match happening {
            Happening::ToPlayer(index, life, input) if life == players[index].life => {
                return players[index].take(input, network).map(|()| Some(index));
            }
            Happening::PlayerStarts(index) => players[index].start(network),
            Happening::ToCoordinator(input) => coordinator.take(input, network)?,
            Happening::ToPlayer(..) => {}
        }
        Ok(None)
    }

    /// Mostly strikes the party that has just acted, since that is when it has something to lose.
    fn strike(&mut self, concerned: Option<usize>) {
        let Self { network, coordinator, players, script, .. } = self;
        let noticed_ms = if network.rng.random() { 1..50 } else { 1..KEEPALIVE_MS };
        let index = concerned.unwrap_or_else(|| network.rng.random_range(0..players.len()));
        let player = &mut players[index];
        let twice_the_grace = 2 * script.grace().as_millis() as u64;
        let what = if script.is_storm() && player.is_running() && network.rng.random_ratio(1, 3) {
            player.freeze(1000..3000, network);
            "a node freezes"
        } else if !coordinator.is_down() && !coordinator.is_suspended() && network.rng.random_ratio(1, 5) {
            let longest = if network.rng.random_ratio(1, 3) { twice_the_grace } else { KEEPALIVE_MS };
            let ms = network.rng.random_range(SHORTEST_SUSPENSION_MS..longest);
            let breaks_links = ms >= KEEPALIVE_MS;
            if breaks_links {
                network.cut_all(noticed_ms);
            }
            coordinator.suspend(Duration::from_millis(ms), breaks_links, network);
            "the coordinator is suspended"
        } else if !coordinator.is_down()
            && network.rng.random_ratio(if concerned.is_none() { 3 } else { 1 }, 5)
        {
            coordinator.crash(network);
            network.cut_all(noticed_ms);
            // However long it is down, that must cost nobody anything.
            let longest = if network.rng.random_ratio(1, 10) { twice_the_grace } else { 2000 };
            network.after(1..longest, Happening::ToCoordinator(CoordinatorInput::Start));
            "the coordinator crashes"
        } else if let Some(link) =
            player.link().filter(|&link| !network.is_broken(link) && network.rng.random_ratio(1, 3))
        {
            network.cut(link, noticed_ms);
            "a link is cut"
        } else if player.is_running() {
            player.link().into_iter().for_each(|link| network.cut(link, noticed_ms.clone()));
            player.crash(network);
            let longest = if script.harsh { twice_the_grace } else { KEEPALIVE_MS };
            network.after(1..longest, Happening::PlayerStarts(index));
            "a node crashes"
        } else {
            return;
        };
        self.faults += 1;
        if self.traced {
            println!("{:>10.3?} FAULT: {what} (player {index})", self.network.now);
        }
    }

    fn judge(self, steps: u64) -> Result<Ending, Violation> {
        let transcripts: Vec<_> = self.players.iter().flat_map(|player| &player.transcript).collect();
        if transcripts.iter().any(|transcript| transcript.to_bytes() != transcripts[0].to_bytes()) {
            return Err(Violation::TranscriptsDiffer);
        }
        let (log, times): (Vec<_>, Vec<_>) = self
            .coordinator
            .log
            .iter()
            .map(|(stored, time)| (v1::Entry::decode(&stored.entry[..]).unwrap(), *time))
            .unzip();
        check_times(&log, &times, self.script.settings)?;
        let diaries: Vec<_> = self.players.iter().map(|player| &player.diary).collect();
        let incidents = check_log(&log, &diaries, self.script)?;
        if self.script.is_storm() && !incidents.forfeit {
            check_against_clear_weather(&log, &diaries, self.script)?;
        }
        let game_over = transcripts[0].audit();
        check_verdicts(&game_over, &log, &diaries)?;
        let had_unverified = game_over.standings.iter().any(|standing| standing.verdict() != Verdict::Honest);
        Ok(Ending { steps, faults: self.faults, incidents, had_unverified, game_over })
    }
}
