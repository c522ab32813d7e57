//! Whole games in one thread, with the real table and sessions, no network and no clock.

use std::time::Duration;

use broadside_coordinator::table::Table;
use broadside_core::{ClosedLog, Halt, SeatRequest, SeatState, Session};
use broadside_proto::{
    NEWEST_PROTOCOL, SeatNumber,
    v1::{Entry, Hello, Phase, PlayResponse, entry::Kind, play_request::Command, player_event::Event},
};
use broadside_rules::battleship::{Fleet, Grid};
use bytes::Bytes;
use prost::Message;
use rand::CryptoRng;

use crate::Plan;

/// Whoever holds a seat.
pub trait Contender {
    fn hello(&mut self) -> Hello;
    fn receive(&mut self, response: PlayResponse) -> Vec<Command>;
}

/// Seats the parties in order, and gives the closed log. Time passes only when nobody has more to say.
pub fn play_on_a_table(parties: &mut [&mut dyn Contender]) -> Vec<Bytes> {
    let mut now = Duration::ZERO;
    let mut table = Table::create(&parties[0].hello(), NEWEST_PROTOCOL, now).unwrap();
    let mut welcomes = vec![Some(table.welcome(SeatNumber::FIRST))];
    for party in &mut parties[1..] {
        let seat = table.attach(&party.hello(), NEWEST_PROTOCOL, now).unwrap();
        welcomes.push(Some(table.welcome(seat)));
    }
    let (mut log, mut has_fog) = (Vec::new(), false);
    loop {
        let entries: Vec<_> = table.take_unsaved().into_iter().map(|stored| stored.entry).collect();
        has_fog |= entries
            .iter()
            .any(|stored| matches!(Entry::decode(&stored[..]).unwrap().kind, Some(Kind::Fogged(_))));
        if entries.is_empty() && table.phase() == Phase::Closed {
            return log;
        } else if entries.is_empty() {
            now = table.next_deadline().expect("the game waits for ever");
            table.tick(now);
        }
        for (seat, (party, welcome)) in
            SeatNumber::all(table.players()).zip(parties.iter_mut().zip(&mut welcomes))
        {
            let response =
                PlayResponse { welcome: welcome.take(), entries: entries.clone(), ..Default::default() };
            for command in party.receive(response) {
                // Fog can release a round, or end the game, while a shot is on its way.
                let is_shot = matches!(command, Command::Fire(_));
                let done = table.command(seat, command, now);
                assert!(done.is_ok() || is_shot && has_fog, "{done:?}");
            }
        }
        log.extend(entries);
    }
}

/// The real session, which fires as planned.
#[derive(Debug)]
pub struct Honest {
    pub events: Vec<Event>,
    pub halt: Option<Halt>,
    pub transcript: Option<ClosedLog>,
    /// It closes the laptop once its fleet is sunk and its opening sent.
    pub leaves_when_out: bool,
    plan: Plan,
    session: Session,
    saved: SeatState,
}

impl Honest {
    pub fn new(plan: Plan, rng: &mut impl CryptoRng) -> Self {
        let (game, name) = (plan.game.parse().unwrap(), plan.name.parse().unwrap());
        let saved = SeatState::new(game, plan.settings, name, false, SeatRequest::CreateOrJoin, rng);
        let grid = Grid::new(plan.settings.battleship().unwrap().side).unwrap();
        let mut session = Session::new(saved.clone());
        session.place(Fleet::from_plain(&plan.layout.plain(), grid).unwrap()).unwrap();
        Self {
            events: Vec::new(),
            halt: None,
            transcript: None,
            leaves_when_out: false,
            plan,
            session,
            saved,
        }
    }

    /// Forgets all that the session did not ask to have saved.
    pub fn restart(&mut self) {
        (self.session, self.events, self.halt) = (Session::new(self.saved.clone()), Vec::new(), None);
    }
}

impl Contender for Honest {
    fn hello(&mut self) -> Hello {
        self.session.hello()
    }

    fn receive(&mut self, response: PlayResponse) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.leaves_when_out && self.events.iter().any(|told| matches!(told, Event::Eliminated(_))) {
            return commands;
        }
        if let Err(halt) = self.session.receive(response) {
            self.halt = Some(halt);
        }
        loop {
            let effects = self.session.take_effects();
            if effects.save {
                self.saved = self.session.state().unwrap().clone();
            }
            self.transcript = self.transcript.take().or(effects.closed_log);
            commands.extend(effects.requests.into_iter().filter_map(|request| request.command));
            let has_news = !effects.events.is_empty();
            self.events.extend(effects.events.into_iter().filter_map(|told| told.event));
            match self.events.last() {
                Some(Event::RoundOpened(opened)) if has_news => {
                    self.session.fire(self.plan.shot_in(opened)).unwrap();
                }
                _ => return commands,
            }
        }
    }
}

/// The closed log of a game between real sessions.
pub fn play_honestly(plans: Vec<Plan>, rng: &mut impl CryptoRng) -> (Vec<Bytes>, Vec<Honest>) {
    let mut nodes: Vec<_> = plans.into_iter().map(|plan| Honest::new(plan, rng)).collect();
    let log =
        play_on_a_table(&mut nodes.iter_mut().map(|node| node as &mut dyn Contender).collect::<Vec<_>>());
    (log, nodes)
}
