//! One seat's events, folded into the present.

use std::time::{Duration, Instant};

use broadside_proto::v1::{self, Phase, player_event::Event};
use broadside_rules::battleship::{Grid, SideError};

use super::{Battle, Duel, Review, Scrubber};
use crate::words::story::{Narrator, Note};

#[derive(Debug)]
pub(crate) enum Game {
    Battleship(Box<Battle>),
    Curuk(Box<Duel>),
}

#[derive(Debug)]
pub(crate) struct View {
    pub(crate) joined: v1::Joined,
    pub(crate) narrator: Narrator,
    pub(crate) game: Game,
    pub(crate) table: v1::Table,
    /// The table's times count down from here.
    table_since: Option<Instant>,
    pub(crate) started: bool,
    pub(crate) story: Vec<Note>,
    pub(crate) over: Option<v1::GameOver>,
    /// Who has offered one.
    pub(crate) rematch: Option<String>,
}

impl View {
    /// On a `shared` screen nobody is "you".
    pub(crate) fn new(joined: v1::Joined, shared: bool, name_width: usize) -> Result<Self, SideError> {
        let game = match joined.settings.and_then(|settings| settings.curuk()) {
            Some(_) => Game::Curuk(Box::default()),
            None => Game::Battleship(Box::new(Battle::new(Grid::new(joined.side)?))),
        };
        let listener = if shared { String::new() } else { joined.fleet.clone() };
        Ok(Self {
            joined,
            narrator: Narrator { listener, name_width },
            game,
            table: v1::Table::default(),
            table_since: None,
            started: false,
            story: Vec::new(),
            over: None,
            rematch: None,
        })
    }

    pub(crate) fn fold(&mut self, event: Event, now: Instant) {
        self.story.extend(self.narrator.tell(&event));
        match &mut self.game {
            Game::Battleship(battle) => battle.fold(&event, &self.joined.fleet),
            Game::Curuk(duel) => duel.fold(&event),
        }
        match event {
            Event::Table(table) => {
                self.story.extend(self.narrator.changes(&self.table, &table));
                (self.table, self.table_since) = (table, Some(now));
            }
            Event::Started(_) | Event::Rolled(_) => self.started = true,
            Event::GameOver(over) => (self.started, self.over) = (true, Some(over)),
            Event::RematchOffered(offer) => self.rematch = Some(offer.fleet),
            _ => {}
        }
    }

    /// Adds every seat's rounds to the end screen of Battleship.
    pub(crate) fn reveal(&mut self, rounds: Vec<v1::ReplayRound>) {
        if let (Game::Battleship(battle), Some(over)) = (&mut self.game, &self.over) {
            battle.review = Some(Review::new(battle.grid, over, rounds));
        }
    }

    /// Steps through the game once it is over.
    pub(crate) fn scrubber(&mut self) -> Option<&mut Scrubber> {
        match &mut self.game {
            Game::Battleship(battle) => battle.review.as_mut().map(|review| &mut review.scrubber),
            Game::Curuk(duel) => duel.scrubber.as_mut(),
        }
    }

    /// The player may fire or move now.
    pub(crate) fn has_turn(&self) -> bool {
        match &self.game {
            Game::Battleship(battle) => battle.open_round.is_some(),
            Game::Curuk(duel) => duel.turn.is_some(),
        }
    }

    /// For when the node has taken the shot or move, and no event has said so yet.
    pub(crate) fn end_turn(&mut self) {
        match &mut self.game {
            Game::Battleship(battle) => battle.open_round = None,
            Game::Curuk(duel) => duel.end_turn(),
        }
    }

    pub(crate) fn own_seat(&self) -> Option<&v1::TableSeat> {
        self.table.seats.iter().find(|seat| seat.seat == self.joined.seat)
    }

    pub(crate) fn opponents(&self) -> impl Iterator<Item = &v1::TableSeat> {
        self.table.seats.iter().filter(|seat| seat.seat != self.joined.seat)
    }

    pub(crate) fn players(&self) -> u32 {
        self.joined.settings.map_or(0, |settings| settings.players)
    }

    pub(crate) fn free_seats(&self) -> u32 {
        self.players().saturating_sub(self.table.seats.len() as u32)
    }

    /// Some time on the table is running down.
    pub(crate) fn is_timed(&self) -> bool {
        let table = &self.table;
        let has_clocks = matches!(self.game, Game::Curuk(_)) && table.phase() == Phase::Playing;
        let has_time = has_clocks || table.turn_ms_left.is_some() || table.grace_ms_left.is_some();
        has_time && self.over.is_none() && !(table.stopped || table.paused || table.reconnecting)
    }

    /// What is left by now of one of the table's times.
    pub(crate) fn left_of(&self, milliseconds: u32, now: Instant) -> Duration {
        let run = self.table_since.filter(|_| self.is_timed()).map(|since| now.duration_since(since));
        Duration::from_millis(milliseconds.into()).saturating_sub(run.unwrap_or_default())
    }
}
