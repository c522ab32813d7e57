//! A real session, with a disk that takes its time and a player who follows the script.

use std::collections::VecDeque;

use broadside_core::{ClosedLog, Effects, SeatState, Session, events::turn_from};
use broadside_proto::v1::{CurukMove, PlayResponse, play_request::Command, player_event::Event};
use broadside_rules::battleship::{Fleet, Grid, Turn};
use rand::RngExt;

use crate::{
    checks::{Diary, Violation},
    network::{Happening, LinkId, Network},
    script::{Part, Planted},
};

/// Without lives, Curuk can go round in a circle that only the clock ends.
const LONGEST_BOUT: u32 = 200;

#[derive(Debug)]
pub(crate) enum PlayerInput {
    Dial,
    Response(LinkId, Box<PlayResponse>),
    LinkLost(LinkId),
    Saved,
    Thaw,
    Place,
    Fire(Turn),
    Move(u32, CurukMove),
    Resign,
}

pub(crate) struct SimulatedPlayer {
    index: usize,
    part: Part,
    planted: Option<Planted>,
    harsh: bool,
    pub(crate) life: u32,
    disk: SeatState,
    running: Option<Running>,
    pub(crate) diary: Diary,
    pub(crate) has_joined: bool,
    pub(crate) transcript: Option<ClosedLog>,
}

/// What a crash loses.
struct Running {
    session: Session,
    link: Option<LinkId>,
    /// What waits for the save that is under way.
    saving: Option<Effects>,
    inbox: VecDeque<PlayerInput>,
    open_round: u32,
    /// It hears nothing for now, though its link stands.
    frozen: bool,
}

impl SimulatedPlayer {
    pub(crate) fn new(index: usize, part: Part, planted: Option<Planted>, harsh: bool) -> Self {
        let (disk, diary) = (part.memory.clone(), Diary::new(index));
        Self {
            index,
            part,
            planted,
            harsh,
            life: 0,
            disk,
            running: None,
            diary,
            has_joined: false,
            transcript: None,
        }
    }

    pub(crate) fn link(&self) -> Option<LinkId> {
        self.running.as_ref()?.link
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn start(&mut self, network: &mut Network) {
        let mut saved = serde_json::to_value(&self.disk).unwrap();
        match self.planted {
            Some(Planted::ForgetPick) => saved["pick"] = serde_json::Value::Null,
            Some(Planted::ForgetFleet) if saved["ships"].is_string() => {
                saved["ships"] = Fleet::random(Grid::SMALLEST, &mut network.rng).to_string().into();
            }
            _ => {}
        }
        let session = Session::new(serde_json::from_value(saved).unwrap());
        self.running = Some(Running {
            session,
            link: None,
            saving: None,
            inbox: VecDeque::new(),
            open_round: 0,
            frozen: false,
        });
        self.soon(0..10, PlayerInput::Dial, network);
        self.soon(0..100, PlayerInput::Place, network);
    }

    pub(crate) fn crash(&mut self, network: &mut Network) {
        self.life += 1;
        let Some(running) = self.running.take() else { return };
        if running.saving.is_some() && network.rng.random() {
            self.disk = running.session.state().unwrap().clone();
        }
    }

    pub(crate) fn freeze(&mut self, ms: std::ops::Range<u64>, network: &mut Network) {
        self.running.iter_mut().for_each(|running| running.frozen = true);
        self.soon(ms, PlayerInput::Thaw, network);
    }

    fn soon(&self, ms: std::ops::Range<u64>, input: PlayerInput, network: &mut Network) {
        network.after(ms, Happening::ToPlayer(self.index, self.life, input));
    }

    /// As in the real driver, all other input waits while a save is under way.
    pub(crate) fn take(&mut self, input: PlayerInput, network: &mut Network) -> Result<(), Violation> {
        let running = self.running.as_mut().unwrap();
        match input {
            PlayerInput::Saved => {
                self.disk = running.session.state().unwrap().clone();
                let effects = running.saving.take().unwrap();
                self.release(effects, network)?;
            }
            PlayerInput::Thaw => running.frozen = false,
            input => running.inbox.push_back(input),
        }
        while let Some(running) =
            self.running.as_mut().filter(|running| running.saving.is_none() && !running.frozen)
            && let Some(input) = running.inbox.pop_front()
        {
            self.step(input, network)?;
        }
        Ok(())
    }

    fn step(&mut self, input: PlayerInput, network: &mut Network) -> Result<(), Violation> {
        let Running { session, link, open_round, .. } = self.running.as_mut().unwrap();
        // A command can be too late, after a pass or a forfeit; it is then refused.
        match input {
            PlayerInput::Dial => {
                let dialled = *link.insert(network.open(self.index, self.life));
                network.request(dialled, Command::Hello(session.hello().into()));
            }
            PlayerInput::Response(on, response) if *link == Some(on) => {
                session.receive(*response).map_err(|halt| Violation::Halted(self.index, halt.to_string()))?;
            }
            PlayerInput::LinkLost(lost) if *link == Some(lost) => {
                *link = None;
                session.link_lost();
                self.soon(50..1000, PlayerInput::Dial, network);
            }
            PlayerInput::Place => _ = self.part.fleet.map(|fleet| session.place(fleet)),
            PlayerInput::Fire(turn @ Turn { round, .. }) if round == *open_round => {
                let action = self.part.action(turn);
                let other = if action == "A1" { "A2" } else { "A1" };
                let took_a_second_shot = session.fire(&action).is_ok() && session.fire(other).is_ok();
                if took_a_second_shot {
                    return Err(Violation::PickChanged { seat: self.index, round });
                }
            }
            PlayerInput::Move(ply, presses) if ply == *open_round => _ = session.make_move(presses),
            PlayerInput::Resign => _ = session.resign(),
            _ => {}
        }
        let mut effects = self.running.as_mut().unwrap().session.take_effects();
        if !effects.save {
            return self.release(effects, network);
        }
        if self.planted == Some(Planted::SendBeforeSave) {
            self.release(
                Effects { requests: std::mem::take(&mut effects.requests), ..Effects::default() },
                network,
            )?;
        }
        self.running.as_mut().unwrap().saving = Some(effects);
        self.soon(1..40, PlayerInput::Saved, network);
        Ok(())
    }

    fn table_round(&self) -> u32 {
        self.running.as_ref().map_or(0, |running| running.session.table().round)
    }

    fn release(&mut self, effects: Effects, network: &mut Network) -> Result<(), Violation> {
        for command in effects.requests.into_iter().filter_map(|request| request.command) {
            let is_repeat = self.diary.note_sent(&command)?;
            let is_lost = match (self.planted, &command) {
                (Some(Planted::NoResend), _) => is_repeat,
                (Some(Planted::NoLateReports), Command::Report(report)) => report.round < self.table_round(),
                _ => false,
            };
            if let Some(link) = self.link().filter(|_| !is_lost) {
                network.request(link, command);
            }
        }
        for event in effects.events.into_iter().filter_map(|told| told.event) {
            if matches!(event, Event::FogLifted(_)) && self.planted == Some(Planted::DeafToLateNews) {
                continue;
            }
            self.diary.note_told(&event)?;
            let (round, input) = match event {
                Event::RoundOpened(opened) => (opened.round, PlayerInput::Fire(turn_from(&opened))),
                Event::TurnOpened(turn) if turn.ply > LONGEST_BOUT => (turn.ply, PlayerInput::Resign),
                Event::TurnOpened(turn) => (turn.ply, PlayerInput::Move(turn.ply, self.part.chosen(&turn))),
                other => {
                    self.has_joined |= matches!(other, Event::Joined(_));
                    continue;
                }
            };
            self.running.as_mut().unwrap().open_round = round;
            match network.rng.random_range(0..100) {
                0 if self.harsh => self.soon(0..100, PlayerInput::Resign, network),
                1..8 if self.harsh => self.soon(25_000..100_000, input, network),
                _ if matches!(input, PlayerInput::Fire(Turn { worth: 2.., .. })) => {
                    self.soon(0..600, input, network)
                }
                _ => self.soon(0..100, input, network),
            }
        }
        self.transcript = effects.closed_log.or(self.transcript.take());
        Ok(())
    }
}
