//! The clock, the queue of what is to happen, and links that deliver in order until they break.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use broadside_proto::v1::{PlayResponse, play_request::Command};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{coordinator::CoordinatorInput, player::PlayerInput};

/// The longest that keepalive takes to notice a link that has died in silence.
pub(crate) const KEEPALIVE_MS: u64 = 12_000;

pub(crate) type LinkId = usize;

#[derive(Debug)]
pub(crate) enum Happening {
    ToCoordinator(CoordinatorInput),
    PlayerStarts(usize),
    /// With the life of the player that it is meant for.
    ToPlayer(usize, u32, PlayerInput),
}

struct SimulatedLink {
    player: usize,
    life: u32,
    broken: bool,
    /// When the latest message arrives, in each direction: the next cannot overtake it.
    arrivals: [Duration; 2],
}

pub(crate) struct Network {
    pub(crate) now: Duration,
    pub(crate) rng: ChaCha8Rng,
    queue: BTreeMap<(Duration, u64), Happening>,
    scheduled: u64,
    links: Vec<SimulatedLink>,
    /// Messages are held up for seconds at times, and requests come twice.
    pub(crate) flaky: bool,
}

impl Network {
    pub(crate) fn new(rng: ChaCha8Rng) -> Self {
        Self {
            now: Duration::ZERO,
            rng,
            queue: BTreeMap::new(),
            scheduled: 0,
            links: Vec::new(),
            flaky: false,
        }
    }

    pub(crate) fn at(&mut self, time: Duration, happening: Happening) {
        self.scheduled += 1;
        self.queue.insert((time.max(self.now), self.scheduled), happening);
    }

    pub(crate) fn after(&mut self, ms: Range<u64>, happening: Happening) {
        let time = self.now + Duration::from_millis(self.rng.random_range(ms));
        self.at(time, happening);
    }

    pub(crate) fn next(&mut self) -> Option<Happening> {
        let ((time, _), happening) = self.queue.pop_first()?;
        self.now = time;
        Some(happening)
    }

    pub(crate) fn open(&mut self, player: usize, life: u32) -> LinkId {
        self.links.push(SimulatedLink { player, life, broken: false, arrivals: [self.now; 2] });
        self.links.len() - 1
    }

    pub(crate) fn player_of(&self, link: LinkId) -> usize {
        self.links[link].player
    }

    pub(crate) fn is_broken(&self, link: LinkId) -> bool {
        self.links[link].broken
    }

    pub(crate) fn request(&mut self, link: LinkId, command: Command) {
        let arrival = |command| Happening::ToCoordinator(CoordinatorInput::Request(link, command));
        if self.flaky && !matches!(command, Command::Hello(_)) && self.rng.random_ratio(1, 20) {
            // The copy may come rounds later, but never before the first.
            let copy = arrival(command.clone());
            self.carry(link, 0, arrival(command));
            let time = self.links[link].arrivals[0] + Duration::from_millis(self.rng.random_range(0..300));
            return self.at(time, copy);
        }
        self.carry(link, 0, arrival(command));
    }

    pub(crate) fn respond(&mut self, link: LinkId, response: PlayResponse) {
        let SimulatedLink { player, life, .. } = self.links[link];
        self.carry(link, 1, Happening::ToPlayer(player, life, PlayerInput::Response(link, response.into())));
    }

    fn carry(&mut self, link: LinkId, direction: usize, message: Happening) {
        let longest = if self.flaky && self.rng.random_ratio(1, 50) { 2000 } else { 20 };
        let time = self.now + Duration::from_millis(self.rng.random_range(1..longest));
        let SimulatedLink { broken, arrivals, .. } = &mut self.links[link];
        arrivals[direction] = arrivals[direction].max(time);
        if let (false, time) = (*broken, arrivals[direction]) {
            self.at(time, message);
        }
    }

    /// Of what is under way, only a first part still arrives. Each end notices in its own time.
    pub(crate) fn cut(&mut self, link: LinkId, noticed_ms: Range<u64>) {
        let SimulatedLink { player, life, broken: false, .. } = self.links[link] else { return };
        self.links[link].broken = true;
        let last_arrival = self.now + Duration::from_millis(self.rng.random_range(0..30));
        self.queue.retain(|&(time, _), happening| match happening {
            Happening::ToCoordinator(CoordinatorInput::Request(on, _))
            | Happening::ToPlayer(_, _, PlayerInput::Response(on, _)) => *on != link || time < last_arrival,
            _ => true,
        });
        let first = 30 + noticed_ms.start;
        self.after(first..first + noticed_ms.end, Happening::ToCoordinator(CoordinatorInput::Detach(link)));
        self.after(noticed_ms, Happening::ToPlayer(player, life, PlayerInput::LinkLost(link)));
    }

    pub(crate) fn cut_all(&mut self, noticed_ms: Range<u64>) {
        (0..self.links.len()).for_each(|link| self.cut(link, noticed_ms.clone()));
    }
}
