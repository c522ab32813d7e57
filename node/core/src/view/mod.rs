//! A game as one player or spectator knows it: their events, folded into the present.

mod battleship;
mod curuk;

use std::time::Duration;

use broadside_proto::{
    GameKind, SeatNumber,
    v1::{self, Activity, Phase, player_event::Event},
};
use broadside_rules::battleship::Grid;

pub use self::{
    battleship::{BattleshipView, OwnShip},
    curuk::CurukView,
};
use crate::{events::Viewpoint, rules_settings::options_of};

/// What any front end knows. It is empty until [`fold`](Self::fold) is given `joined`.
#[derive(Debug, Default)]
pub struct GameView {
    /// The game and its settings, and the player's fleet and seat.
    pub joined: v1::Joined,
    /// The latest table, which has the open round.
    pub table: v1::Table,
    /// The lobby is over.
    pub started: bool,
    /// The standings and the audit.
    pub over: Option<v1::GameOver>,
    /// Stays empty in Curuk.
    pub battle: BattleshipView,
    /// Stays empty in Battleship.
    pub curuk: CurukView,
    /// In seat order, once Battleship has started.
    fleets: Vec<String>,
    /// The last round in which the node took a shot or a move. The table may not say so yet.
    acted_in: u32,
}

impl GameView {
    /// The view after a player's first event.
    pub fn new(joined: v1::Joined) -> Self {
        Self { battle: BattleshipView::new(&joined), joined, ..Self::default() }
    }

    /// Takes in the next event. `joined` starts afresh, since a node then tells the game again.
    pub fn fold(&mut self, event: &Event) {
        match event {
            Event::Joined(joined) => *self = Self::new(joined.clone()),
            Event::Table(table) => self.table.clone_from(table),
            Event::Started(started) => (self.started, self.fleets) = (true, started.fleets.clone()),
            Event::Rolled(_) => self.started = true,
            Event::GameOver(over) => (self.started, self.over) = (true, Some(over.clone())),
            _ => {}
        }
        match self.grid() {
            Some(grid) => self.battle.fold(event, &self.joined, grid),
            None => self.curuk.fold(event),
        }
    }

    /// For when the node has taken the shot or move, and no table has said so yet.
    pub fn end_turn(&mut self) {
        self.acted_in = self.table.round;
    }

    /// `None` in Curuk.
    pub fn grid(&self) -> Option<Grid> {
        Grid::new(self.joined.side).ok()
    }

    /// The game has waves, weapons and wrecks.
    pub fn is_storm(&self) -> bool {
        !self.joined.waves.is_empty()
    }

    /// Turns this player's rounds back into the rules' types, once Battleship has started.
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        let game = self.joined.settings.and_then(|settings| settings.battleship()).unwrap_or_default();
        let (seat, options) = (SeatNumber::new(self.joined.seat), options_of(game));
        Viewpoint { names: &self.fleets, seat, options }
    }

    /// The player may fire or move now.
    pub fn may_act(&self) -> bool {
        self.table.may_act && self.table.round > self.acted_in && self.over.is_none()
    }

    /// The player has yet to confirm a fleet.
    pub fn is_placing(&self) -> bool {
        self.grid().is_some()
            && self.battle.ships.is_empty()
            && !self.battle.is_watching
            && self.over.is_none()
    }

    /// The lobby waits for the player.
    pub fn is_unready(&self) -> bool {
        self.own_seat().is_some_and(|seat| seat.activity() == Activity::Placing)
    }

    /// The viewer has no seat.
    pub fn is_spectator(&self) -> bool {
        self.joined.fleet.is_empty()
    }

    /// The player may pause, skip, drop and free.
    pub fn is_steering(&self) -> bool {
        self.table.steering == self.joined.fleet && !self.is_spectator()
    }

    /// The player's seat, once a table has shown it.
    pub fn own_seat(&self) -> Option<&v1::TableSeat> {
        self.table.seats.iter().find(|seat| seat.seat == self.joined.seat)
    }

    /// The other seats that are taken.
    pub fn opponents(&self) -> impl Iterator<Item = &v1::TableSeat> {
        self.table.seats.iter().filter(|seat| seat.seat != self.joined.seat)
    }

    /// No opponent is a person.
    pub fn is_against_bots(&self) -> bool {
        self.opponents().all(|seat| seat.bot)
    }

    /// The size of the table.
    pub fn players(&self) -> u32 {
        self.joined.settings.map_or(0, |settings| settings.players)
    }

    /// The seats that nobody has taken.
    pub fn free_seats(&self) -> u32 {
        self.players().saturating_sub(self.table.seats.len() as u32)
    }

    /// The game is Curuk, with chess clocks.
    pub fn has_clocks(&self) -> bool {
        matches!(self.joined.settings.unwrap_or_default().game_kind(), GameKind::Curuk(game) if game.has_clocks())
    }

    /// Some time on the table is running down.
    pub fn is_timed(&self) -> bool {
        let table = &self.table;
        let has_clocks = self.has_clocks() && table.phase() == Phase::Playing;
        let has_time = has_clocks || table.turn_ms_left.is_some() || table.grace_ms_left.is_some();
        has_time && self.over.is_none() && !table.stopped
    }

    /// What is left of one of the table's times, so long after that table came.
    pub fn left_of(&self, milliseconds: u32, table_age: Duration) -> Duration {
        let run = if self.is_timed() { table_age } else { Duration::ZERO };
        Duration::from_millis(milliseconds.into()).saturating_sub(run)
    }
}
