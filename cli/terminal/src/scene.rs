//! What fills the screen: a game, or a room.

use std::time::Instant;

use crossterm::event::Event;
use ratatui::Frame;

use crate::{
    draw::{self, Drawn},
    input::Controls,
    state::{Overlay, RoomScreen, ScreenAction, ScreenState},
};

pub(super) trait Scene {
    fn draw(&self, frame: &mut Frame, drawn: &mut Drawn, now: Instant);
    fn handle(&mut self, controls: &mut Controls, event: &Event, drawn: &Drawn) -> Option<ScreenAction>;
    fn overlay(&self) -> Option<&Overlay>;
    /// Whether something happens with time alone.
    fn is_animated(&mut self) -> bool;
    fn tick(&mut self) {}
}

impl Scene for ScreenState {
    fn draw(&self, frame: &mut Frame, drawn: &mut Drawn, now: Instant) {
        draw::draw(frame, self, drawn, now);
    }

    fn handle(&mut self, controls: &mut Controls, event: &Event, drawn: &Drawn) -> Option<ScreenAction> {
        let action = controls.handle(self, event, &drawn.spots, Instant::now());
        self.scrolled = self.scrolled.min(drawn.earlier_notes);
        action
    }

    fn overlay(&self) -> Option<&Overlay> {
        self.overlay.as_ref()
    }

    fn is_animated(&mut self) -> bool {
        self.view().known.is_timed() || self.view_mut().scrubber().is_some_and(|scrubber| scrubber.playing)
    }

    fn tick(&mut self) {
        if let Some(scrubber) = self.view_mut().scrubber() {
            scrubber.tick();
        }
    }
}

impl Scene for RoomScreen {
    fn draw(&self, frame: &mut Frame, drawn: &mut Drawn, now: Instant) {
        draw::draw_room(frame, self, drawn, now);
    }

    fn handle(&mut self, controls: &mut Controls, event: &Event, drawn: &Drawn) -> Option<ScreenAction> {
        let action = controls.handle_in_room(self, event, &drawn.spots, Instant::now());
        self.scrolled = self.scrolled.min(drawn.earlier_notes);
        action
    }

    fn overlay(&self) -> Option<&Overlay> {
        self.overlay.as_ref()
    }

    /// The game behind it may have picked cells to send in time.
    fn is_animated(&mut self) -> bool {
        self.is_in_game()
    }
}
