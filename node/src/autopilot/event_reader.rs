//! Turns a player's events back into what a Battleship bot takes in.

use broadside_bots::battleship::Seat;
use broadside_core::events::{self, Viewpoint};
use broadside_proto::{
    SeatNumber,
    v1::{Joined, NoticeKind, PlayerEvent, player_event::Event},
};
use broadside_rules::battleship::{GameOptions, Grid, Sighting};

use super::placing::grid_of;

pub(super) enum BotInput {
    Started(Seat, GameOptions),
    Round(Sighting),
    Forfeit(usize),
}

#[derive(Debug, Default)]
pub(super) struct EventReader {
    joined: Joined,
    /// In seat order.
    fleets: Vec<String>,
}

impl EventReader {
    pub(super) fn read(&mut self, told: &PlayerEvent) -> Option<BotInput> {
        match told.event.as_ref()? {
            Event::Joined(joined) => {
                self.joined.clone_from(joined);
                None
            }
            Event::Started(started) => {
                self.fleets.clone_from(&started.fleets);
                let (grid, Viewpoint { seat, options, .. }) = self.game()?;
                Some(BotInput::Started(
                    Seat { grid, players: self.fleets.len(), index: seat?.index() },
                    options,
                ))
            }
            Event::RoundResolved(resolved) => {
                let (grid, viewpoint) = self.game()?;
                viewpoint.sighting_from(resolved, grid).map(BotInput::Round)
            }
            Event::Notice(notice) if notice.kind() == NoticeKind::Forfeited => {
                self.seat_of(&notice.fleet).map(BotInput::Forfeit)
            }
            _ => None,
        }
    }

    /// `None` unless the game is Battleship.
    fn game(&self) -> Option<(Grid, Viewpoint<'_>)> {
        let settings = self.joined.settings?;
        let (seat, options) = (SeatNumber::new(self.joined.seat), events::options_of(settings.battleship()?));
        Some((grid_of(settings)?, Viewpoint { names: &self.fleets, seat, options }))
    }

    fn seat_of(&self, fleet: &str) -> Option<usize> {
        self.fleets.iter().position(|name| name == fleet)
    }
}
