//! The full screen's state: the seats at this keyboard, and what lies over their game.

use std::time::{Duration, Instant};

use broadside_bots::Level;
use broadside_proto::{
    printable,
    v1::{self, Forfeit, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::SideError;

use super::{
    menu::{Menu, Surroundings},
    view::{GameScreen, SeatView},
};
use crate::{
    invitation::ShownInvitation,
    words::{
        self,
        story::{Note, Tone},
    },
};

/// The most columns that a name takes in a sentence on the screen.
const NAME_WIDTH: usize = 16;
/// How long the news of being sunk stays up, while the others play on.
const MOMENT: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub(crate) enum Overlay {
    Help,
    Invitation,
    OwnLink(ShownInvitation),
    Menu(Menu),
    /// The player's last ship went down at this instant.
    Sunk(Instant),
}

#[derive(Debug)]
pub(crate) struct ScreenState {
    /// One, or two for Curuk on one screen.
    seats: Vec<SeatView>,
    active: usize,
    pub(crate) overlay: Option<Overlay>,
    /// The answer to the last key; the next key clears it.
    pub(crate) message: Option<Note>,
    /// How many notes of the story the player has scrolled back.
    pub(crate) scrolled: usize,
    pub(crate) invitation: Option<ShownInvitation>,
    /// The player hosts the game or owns its room, and may add bots.
    pub(crate) is_host: bool,
    /// The level of a bot that runs on this computer, in Curuk.
    pub(crate) computer: Option<Level>,
    pub(crate) venue: Surroundings,
    /// In the replay of a game of the arena.
    pub(crate) printed: Vec<v1::ProgramOutput>,
    /// What the nodes were last told of whether the player can see the board.
    told_present: Option<bool>,
}

impl ScreenState {
    pub(crate) fn new(seats: Vec<v1::Joined>) -> Result<Self, SideError> {
        let shared = seats.len() > 1;
        let venue = if seats.iter().all(|joined| joined.fleet.is_empty()) {
            Surroundings::Gallery
        } else {
            Surroundings::Table
        };
        let seats = seats.into_iter().map(|joined| SeatView::new(joined, shared, NAME_WIDTH));
        Ok(Self {
            seats: seats.collect::<Result<_, _>>()?,
            active: 0,
            overlay: None,
            message: None,
            scrolled: 0,
            invitation: None,
            computer: None,
            told_present: None,
            is_host: false,
            venue,
            printed: Vec::new(),
        })
    }

    /// A finished game, wound back to its start.
    pub(crate) fn replaying(replay: v1::Replay, now: Instant) -> Result<Self, SideError> {
        let spectator = v1::Joined { fleet: String::new(), ..replay.joined.unwrap_or_default() };
        let mut app = Self { printed: replay.printed, ..Self::new(vec![spectator])? };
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

    pub(crate) fn view(&self) -> &SeatView {
        &self.seats[self.active]
    }

    pub(crate) fn view_mut(&mut self) -> &mut SeatView {
        &mut self.seats[self.active]
    }

    pub(crate) fn fold(&mut self, seat: usize, event: Event, now: Instant) {
        match &event {
            // A table may have announced the wave of the round that opens.
            Event::RoundOpened(_) | Event::TurnOpened(_) => {
                self.message.take_if(|note| note.tone != Tone::Wave);
            }
            Event::Started(_) if matches!(self.overlay, Some(Overlay::Invitation)) => self.overlay = None,
            Event::Eliminated(out) if out.forfeit() == Forfeit::Unspecified && self.overlay.is_none() => {
                self.overlay = Some(Overlay::Sunk(now));
            }
            Event::RoundResolved(_) => {
                self.overlay.take_if(|overlay| matches!(overlay, Overlay::Sunk(at) if now > *at + MOMENT));
                self.message.take_if(|note| note.tone == Tone::Wave);
            }
            Event::GameOver(_) => (self.overlay, self.message) = (None, None),
            Event::Hint(hint) => self.message = Some(Tone::Good.note(words::curuk::hint(hint))),
            Event::Refused(refused) => self.warn(&refused.reason),
            _ => {}
        }
        let was_armed = self.view().weapon_in_hand().filter(|_| !matches!(event, Event::Fired(_)));
        self.message = self.seats[seat].fold(event, now).or(self.message.take());
        if let Some(weapon) = was_armed.filter(|_| self.view().weapon_in_hand().is_none()) {
            self.warn(&format!("the {weapon} that you were aiming is lost"));
        }
        self.active = self.seats.iter().position(|view| view.known.may_act()).unwrap_or(self.active);
    }

    pub(crate) fn main_menu(&self) -> Menu {
        Menu::main(self.view(), self.is_host, self.venue)
    }

    pub(crate) fn warn(&mut self, reason: &str) {
        self.message = Some(Tone::Warning.note(words::sentence(&printable(reason))));
    }

    /// What the screen needs from the node without the player asking. Each is given once.
    pub(crate) fn next_request(&mut self) -> Option<Command> {
        if self.view().known.is_spectator() {
            return None;
        }
        let is_present = !matches!(self.overlay, Some(Overlay::Help));
        if self.told_present.replace(is_present) != Some(is_present) {
            return Some(Command::Present(is_present));
        }
        let view = self.view_mut();
        // Whoever plays the computer has chosen the settings, and is at the board.
        let is_ready = !view.known.started && view.known.free_seats() == 0 && view.known.is_against_bots();
        match &mut view.game {
            GameScreen::Battleship(battle) => battle.next_request(&view.known),
            GameScreen::Curuk(game) => (is_ready && !std::mem::replace(&mut game.has_said_ready, true))
                .then_some(Command::Ready(true)),
        }
    }
}
