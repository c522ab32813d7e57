//! One seat's events, folded into the present.

use std::time::{Duration, Instant};

use broadside_proto::{
    GameKind,
    v1::{self, Activity, NoticeKind, Phase, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::{Cell, Grid, Placement, SideError};

use super::{battleship::BattleshipView, curuk::CurukView, review::Review, scrubber::Scrubber};
use crate::words::{
    curuk::has_clock,
    spelled,
    story::{Narrator, Note, Tone},
};

/// How long a player needs to notice that a round is lost.
const REACTION: Duration = Duration::from_secs(1);
/// With this little time left, what is picked is fired.
const LAST_MOMENT: Duration = Duration::from_millis(1500);

#[derive(Debug)]
pub(crate) enum GameView {
    Battleship(Box<BattleshipView>),
    Curuk(Box<CurukView>),
}

#[derive(Debug)]
pub(crate) struct SeatView {
    pub(crate) joined: v1::Joined,
    pub(crate) narrator: Narrator,
    pub(crate) game: GameView,
    pub(crate) table: v1::Table,
    /// The table's times count down from here.
    table_since: Option<Instant>,
    /// The last round in which the node took a shot or a move. The table may not say so yet.
    acted_in: u32,
    /// The last round in which a volley was sent for the player.
    hurried_in: u32,
    /// The last round that the player passed, and when they were told.
    passed: Option<(u32, Instant)>,
    pub(crate) started: bool,
    pub(crate) story: Vec<Note>,
    pub(crate) over: Option<v1::GameOver>,
    /// Who has offered one.
    pub(crate) rematch: Option<String>,
}

impl SeatView {
    /// On a `shared` screen nobody is "you".
    pub(crate) fn new(joined: v1::Joined, shared: bool, name_width: usize) -> Result<Self, SideError> {
        let game = match joined.settings.unwrap_or_default().game_kind() {
            GameKind::Curuk(settings) => GameView::Curuk(Box::new(CurukView::new(settings))),
            GameKind::Battleship(_) => {
                GameView::Battleship(Box::new(BattleshipView::new(Grid::new(joined.side)?, &joined)))
            }
        };
        let listener = if shared { String::new() } else { joined.fleet.clone() };
        Ok(Self {
            narrator: Narrator { listener, name_width, has_ghosts: joined.party },
            joined,
            game,
            table: v1::Table::default(),
            table_since: None,
            acted_in: 0,
            hurried_in: 0,
            passed: None,
            started: false,
            story: Vec::new(),
            over: None,
            rematch: None,
        })
    }

    pub(crate) fn fold(&mut self, event: Event, now: Instant) {
        self.story.extend(self.narrator.tell(&event));
        match &mut self.game {
            GameView::Battleship(battle) => battle.fold(&event, &self.joined.fleet),
            GameView::Curuk(game) => game.fold(&event),
        }
        match event {
            Event::Table(table) => {
                self.story.extend(self.narrator.changes(&self.table, &table));
                (self.table, self.table_since) = (table, Some(now));
            }
            Event::Started(_) | Event::Rolled(_) => self.started = true,
            Event::GameOver(over) => (self.started, self.over) = (true, Some(over)),
            Event::RematchOffered(offer) => self.rematch = Some(offer.fleet),
            Event::Notice(notice)
                if notice.fleet == self.joined.fleet
                    && matches!(notice.kind(), NoticeKind::Skipped | NoticeKind::TimedOut) =>
            {
                self.passed = Some((notice.round, now));
            }
            _ => {}
        }
        self.pass_on_may_act();
    }

    /// Adds every seat's rounds to the end screen of Battleship.
    pub(crate) fn reveal(&mut self, rounds: Vec<v1::ReplayRound>) {
        if let (GameView::Battleship(battle), Some(over)) = (&mut self.game, &self.over) {
            battle.review = Some(Review::new(battle.grid, over, rounds));
        }
    }

    /// Steps through the game once it is over.
    pub(crate) fn scrubber(&mut self) -> Option<&mut Scrubber> {
        match &mut self.game {
            GameView::Battleship(battle) => battle.review.as_mut().map(|review| &mut review.scrubber),
            GameView::Curuk(game) => game.scrubber.as_mut(),
        }
    }

    /// The player may fire or move now.
    pub(crate) fn may_act(&self) -> bool {
        self.table.may_act && self.table.round > self.acted_in && self.over.is_none()
    }

    /// For when the node has taken the shot or move, and no table has said so yet.
    pub(crate) fn end_turn(&mut self) {
        self.acted_in = self.table.round;
        self.pass_on_may_act();
    }

    fn pass_on_may_act(&mut self) {
        let may_act = self.may_act();
        if let GameView::Curuk(game) = &mut self.game {
            game.may_move = may_act;
        }
    }

    /// The round that a shot is meant for. One that comes just too late is not for the next.
    pub(crate) fn round_meant(&self, now: Instant) -> u32 {
        match self.passed {
            Some((round, told)) if round + 1 == self.table.round && now < told + REACTION => round,
            _ => self.table.round,
        }
    }

    /// The cells that are picked for a volley.
    pub(crate) fn picks(&self) -> &[Cell] {
        match &self.game {
            GameView::Battleship(battle) => &battle.aim.picks,
            GameView::Curuk(_) => &[],
        }
    }

    /// What is picked, once in a round, when its time is about to run out.
    pub(crate) fn last_moment_volley(&mut self, now: Instant) -> Option<Command> {
        let (GameView::Battleship(battle), round) = (&self.game, self.table.round) else { return None };
        let is_late = self.is_timed() && self.left_of(self.table.turn_ms_left?, now) <= LAST_MOMENT;
        if !is_late || !self.may_act() || battle.aim.picks.is_empty() || self.hurried_in == round {
            return None;
        }
        self.story.push(Tone::Warning.note(format!("Time is up: firing at {}.", spelled(&battle.aim.picks))));
        self.hurried_in = round;
        Some(battle.aim.volley_in(round))
    }

    /// The fleet as it lies, unless its game has started and so will reveal it.
    pub(crate) fn unplayed_fleet(&self) -> Vec<Placement> {
        match &self.game {
            GameView::Battleship(battle) if !self.started => battle.draft.ships.clone(),
            _ => Vec::new(),
        }
    }

    /// Begins the placing with these ships, if they fit.
    pub(crate) fn start_from(&mut self, ships: Vec<Placement>) {
        if let GameView::Battleship(battle) = &mut self.game {
            let is_inside = |cell: Cell| battle.grid.cell(cell.column(), cell.row()).is_some();
            if !ships.is_empty() && ships.iter().flat_map(|ship| ship.cells()).all(is_inside) {
                (battle.draft.ships, battle.draft.has_asked) = (ships, true);
            }
        }
    }

    /// Goes round the other fleets, with a stop at "all of them".
    pub(crate) fn follow_another(&mut self, by: isize) {
        let mut stops = vec![None];
        stops.extend(self.opponents().map(|seat| Some(seat.fleet.clone())));
        if let GameView::Battleship(battle) = &mut self.game {
            let at = stops.iter().position(|stop| *stop == battle.followed).unwrap_or(0) as isize;
            battle.followed = stops.swap_remove((at + by).rem_euclid(stops.len() as isize) as usize);
        }
    }

    pub(crate) fn is_spectator(&self) -> bool {
        self.joined.fleet.is_empty()
    }

    pub(crate) fn own_seat(&self) -> Option<&v1::TableSeat> {
        self.table.seats.iter().find(|seat| seat.seat == self.joined.seat)
    }

    pub(crate) fn opponents(&self) -> impl Iterator<Item = &v1::TableSeat> {
        self.table.seats.iter().filter(|seat| seat.seat != self.joined.seat)
    }

    /// In a duel the other's shots can strike only the player, so they say nothing about the targets.
    pub(crate) fn has_several_rivals(&self) -> bool {
        self.players() > 2 || self.is_spectator()
    }

    pub(crate) fn is_against_bots(&self) -> bool {
        self.opponents().all(|seat| seat.bot)
    }

    /// The player may pause, skip, drop and free.
    pub(crate) fn is_steering(&self) -> bool {
        self.table.steering == self.joined.fleet && !self.is_spectator()
    }

    /// The lobby waits for the player.
    pub(crate) fn is_unready(&self) -> bool {
        self.own_seat().is_some_and(|seat| seat.activity() == Activity::Placing)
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
        let has_clocks = matches!(&self.game, GameView::Curuk(game) if has_clock(game.settings))
            && table.phase() == Phase::Playing;
        let has_time = has_clocks || table.turn_ms_left.is_some() || table.grace_ms_left.is_some();
        has_time && self.over.is_none() && !table.stopped
    }

    /// What is left by now of one of the table's times.
    pub(crate) fn left_of(&self, milliseconds: u32, now: Instant) -> Duration {
        let run = self.table_since.filter(|_| self.is_timed()).map(|since| now.duration_since(since));
        Duration::from_millis(milliseconds.into()).saturating_sub(run.unwrap_or_default())
    }
}
