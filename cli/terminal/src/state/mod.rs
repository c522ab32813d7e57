//! What the terminal knows: each seat's events, folded, and what the player is in the middle of.

mod aim;
mod battle;
mod dock;
mod duel;
mod menu;
mod review;
mod scrubber;
mod view;

use std::time::Instant;

pub(crate) use battle::{Battle, Heat};
use broadside_bots::Level;
use broadside_proto::{
    printable,
    v1::{self, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::SideError;
pub(crate) use dock::Dock;
pub(crate) use duel::Duel;
pub(crate) use menu::{Effect, Menu};
pub(crate) use review::{Revealed, Review};
pub(crate) use scrubber::Scrubber;
pub(crate) use view::{Game, View};

use super::{
    Invitation,
    words::{
        self,
        story::{Note, Tone},
    },
};

/// The most columns that a name takes in a sentence on the screen.
const NAME_WIDTH: usize = 16;

/// What the player wants of the world outside the terminal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// To the node of the active seat.
    Send(Command),
    AddBot(Level),
    Rematch,
    Quit,
}

#[derive(Debug)]
pub(crate) enum Overlay {
    Help,
    Invitation,
    Menu(Menu),
}

#[derive(Debug)]
pub(crate) struct App {
    /// One, or two for Curuk on one screen.
    seats: Vec<View>,
    active: usize,
    pub(crate) overlay: Option<Overlay>,
    /// The answer to the last key; the next key clears it.
    pub(crate) message: Option<Note>,
    /// How many notes of the story the player has scrolled back.
    pub(crate) scrolled: usize,
    pub(crate) invitation: Option<Invitation>,
    pub(crate) adds_bots: bool,
    pub(crate) is_replay: bool,
}

impl App {
    pub(crate) fn new(seats: Vec<v1::Joined>) -> Result<Self, SideError> {
        let shared = seats.len() > 1;
        let seats = seats.into_iter().map(|joined| View::new(joined, shared, NAME_WIDTH));
        Ok(Self {
            seats: seats.collect::<Result<_, _>>()?,
            active: 0,
            overlay: None,
            message: None,
            scrolled: 0,
            invitation: None,
            adds_bots: false,
            is_replay: false,
        })
    }

    /// A finished game, wound back to its start.
    pub(crate) fn replaying(replay: v1::Replay, now: Instant) -> Result<Self, SideError> {
        let spectator = v1::Joined { fleet: String::new(), ..replay.joined.unwrap_or_default() };
        let mut app = Self { is_replay: true, ..Self::new(vec![spectator])? };
        let moves = replay.moves.into_iter().map(Event::MoveMade);
        let end = Event::GameOver(replay.game_over.unwrap_or_default());
        for event in replay.rolled.map(Event::Rolled).into_iter().chain(moves).chain([end]) {
            app.fold(0, event, now);
        }
        app.view_mut().reveal(replay.rounds);
        if let Some(scrubber) = app.view_mut().scrubber() {
            scrubber.go_to(0);
        }
        Ok(app)
    }

    /// The seat that has the keyboard.
    pub(crate) fn active(&self) -> usize {
        self.active
    }

    pub(crate) fn view(&self) -> &View {
        &self.seats[self.active]
    }

    pub(crate) fn view_mut(&mut self) -> &mut View {
        &mut self.seats[self.active]
    }

    pub(crate) fn fold(&mut self, seat: usize, event: Event, now: Instant) {
        match &event {
            Event::RoundOpened(_) | Event::TurnOpened(_) => self.message = None,
            Event::Started(_) if matches!(self.overlay, Some(Overlay::Invitation)) => self.overlay = None,
            Event::GameOver(_) => (self.overlay, self.message) = (None, None),
            Event::Hint(hint) => self.message = Some(Tone::Good.note(words::curuk::hint(hint))),
            Event::Refused(refused) => self.warn(&refused.reason),
            _ => {}
        }
        self.seats[seat].fold(event, now);
        self.active = self.seats.iter().position(View::has_turn).unwrap_or(self.active);
    }

    pub(crate) fn warn(&mut self, reason: &str) {
        self.message = Some(Tone::Warning.note(words::sentence(&printable(reason))));
    }

    /// What the screen needs from the node without the player asking. Each is given once.
    pub(crate) fn next_request(&mut self) -> Option<Command> {
        match &mut self.view_mut().game {
            Game::Battleship(battle) => battle.next_request(),
            Game::Curuk(_) => None,
        }
    }

    /// Whether the screen changes with time alone.
    pub(crate) fn is_animated(&mut self) -> bool {
        self.view().is_timed() || self.view_mut().scrubber().is_some_and(|scrubber| scrubber.playing)
    }

    pub(crate) fn tick(&mut self) {
        if let Some(scrubber) = self.view_mut().scrubber() {
            scrubber.tick();
        }
    }
}
