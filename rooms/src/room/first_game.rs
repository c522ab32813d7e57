//! The game that a room is opened with, under the room's own code.

use broadside_bots::Level;
use broadside_proto::{
    FleetName,
    v1::{RoomHello, Settings},
};

use super::{RoomState, options::NextGame};
use crate::RoomRefusal;

/// A game that is made with its room. In a private room it is for those who are named here. In any other,
/// whoever comes may take a free seat, and it starts by itself when it is full.
#[derive(Clone, Debug)]
pub struct FirstGame {
    /// What is played.
    pub settings: Settings,
    /// The people who sit down with the owner.
    pub company: Vec<RoomHello>,
    /// A bot without a name is given one.
    pub bots: Vec<(Level, Option<FleetName>)>,
    /// The coordinator has this game already, and the room only takes it over.
    pub is_made: bool,
}

impl FirstGame {
    /// Those of its bots.
    pub fn levels(&self) -> Vec<Level> {
        self.bots.iter().map(|&(level, _)| level).collect()
    }

    /// A new one, with these bots.
    pub fn new(settings: Settings, bots: &[Level]) -> Self {
        let bots = bots.iter().map(|&level| (level, None)).collect();
        Self { settings, company: Vec::new(), bots, is_made: false }
    }
}

impl RoomState {
    /// Admits the owner to a new room, and makes any first game. Nobody is online afterwards.
    pub fn open(&mut self, owner: &RoomHello, game: Option<&FirstGame>) -> Result<(), RoomRefusal> {
        for hello in [owner].into_iter().chain(game.iter().flat_map(|game| &game.company)) {
            let token = self.begin_visit(hello, self.now)?;
            self.saved.opened_by = self.saved.opened_by.or(token);
            self.end_visit(token, self.now);
        }
        let Some(FirstGame { settings, bots, is_made, .. }) = game else { return Ok(()) };
        settings.check().map_err(RoomRefusal::bad_options)?;
        if self.saved.members.len() + bots.len() > settings.players as usize {
            let cause = format_args!("a table of {} has no room for {} bots", settings.players, bots.len());
            return Err(RoomRefusal::bad_options(cause));
        }
        (self.saved.next_game, self.saved.locked) = (NextGame::like(*settings), self.limits.private);
        bots.iter().try_for_each(|(level, name)| self.add_bot(*level, name.clone()).map(drop))?;
        let everybody = Vec::from_iter(self.saved.members.iter().map(|member| member.id));
        self.make_game(self.saved.code, *settings, !self.limits.private, &everybody, None).is_made = *is_made;
        Ok(())
    }
}
