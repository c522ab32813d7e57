//! One seat at this terminal: what it knows of its game, and what the player is in the middle of.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use broadside_core::view::GameView;
use broadside_proto::{
    GameKind,
    v1::{self, NoticeKind, Phase, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::{Cell, Grid, Placement, SideError, Weapon};

use super::{
    battleship::BattleshipScreen, curuk::CurukScreen, review::Review, room::CHAT_KEPT, scrubber::Scrubber,
};
use crate::words::{
    spelled, storm,
    story::{Narrator, Note, Tone},
};

/// How long a player needs to notice that a round is lost.
const REACTION: Duration = Duration::from_secs(1);
/// With this little time left, what is picked is fired.
const LAST_MOMENT: Duration = Duration::from_millis(1500);

#[derive(Debug)]
pub(crate) enum GameScreen {
    Battleship(Box<BattleshipScreen>),
    Curuk(Box<CurukScreen>),
}

#[derive(Debug)]
pub(crate) struct SeatView {
    pub(crate) known: GameView,
    pub(crate) narrator: Narrator,
    pub(crate) game: GameScreen,
    /// The table's times count down from here.
    table_since: Option<Instant>,
    /// The last round in which a volley was sent for the player.
    hurried_in: u32,
    /// The last round that the player passed, and when they were told.
    passed: Option<(u32, Instant)>,
    /// The number of the last wave that was announced.
    wave: u32,
    pub(crate) story: Vec<Note>,
    /// Where the room's remarks stand in the story, oldest first.
    remarks: VecDeque<usize>,
    /// Who has offered one.
    pub(crate) rematch: Option<String>,
}

impl SeatView {
    /// On a `shared` screen nobody is "you".
    pub(crate) fn new(joined: v1::Joined, shared: bool, name_width: usize) -> Result<Self, SideError> {
        let game = match joined.settings.unwrap_or_default().game_kind() {
            GameKind::Curuk(settings) => GameScreen::Curuk(Box::new(CurukScreen::new(settings))),
            GameKind::Battleship(_) => {
                GameScreen::Battleship(Box::new(BattleshipScreen::new(Grid::new(joined.side)?, &joined)))
            }
        };
        let listener = if shared { String::new() } else { joined.fleet.clone() };
        Ok(Self {
            narrator: Narrator { listener, name_width, has_ghosts: joined.party },
            known: GameView::new(joined),
            game,
            table_since: None,
            hurried_in: 0,
            passed: None,
            wave: 0,
            story: Vec::new(),
            remarks: VecDeque::new(),
            rematch: None,
        })
    }

    /// Returns the news that must not be missed, which is in the story too.
    pub(crate) fn fold(&mut self, event: Event, now: Instant) -> Option<Note> {
        let new_wave = self.announce_wave(&event);
        self.story.extend(new_wave.clone());
        self.story.extend(self.narrator.tell(&event));
        if let Event::Table(table) = &event {
            self.story.extend(self.narrator.changes(&self.known.table, table));
            self.table_since = Some(now);
        }
        self.known.fold(&event);
        match &mut self.game {
            GameScreen::Battleship(battle) => battle.follow(&event, &self.known),
            GameScreen::Curuk(game) => game.follow(&event, &self.known),
        }
        match event {
            Event::RoundResolved(_) => {
                self.story.extend(self.narrator.weapons_lost(&self.known.battle.storm_rounds))
            }
            Event::RematchOffered(offer) => self.rematch = Some(offer.fleet),
            Event::Notice(notice)
                if notice.fleet == self.known.joined.fleet
                    && matches!(
                        notice.kind(),
                        NoticeKind::Skipped | NoticeKind::TimedOut | NoticeKind::SitsOut
                    ) =>
            {
                self.passed = Some((notice.round, now));
            }
            _ => {}
        }
        new_wave
    }

    /// A room talks on long after its game, so old remarks make way. What the game has told stays.
    pub(crate) fn overhear(&mut self, remark: Note) {
        self.remarks.push_back(self.story.len());
        self.story.push(remark);
        if self.remarks.len() > CHAT_KEPT
            && let Some(oldest) = self.remarks.pop_front()
        {
            self.story.remove(oldest);
            self.remarks.iter_mut().for_each(|index| *index -= 1);
        }
    }

    /// No round opens for a spectator, and one who comes late has no table of the earlier ones.
    fn announce_wave(&mut self, event: &Event) -> Option<Note> {
        let round = match event {
            Event::RoundOpened(opened) => opened.round,
            Event::RoundResolved(resolved) => resolved.round,
            Event::Table(table) if table.phase() == Phase::Playing => table.round,
            _ => return None,
        };
        let joined = &self.known.joined;
        let (number, wave) = storm::wave_of(joined, round).filter(|&(number, _)| number > self.wave)?;
        self.wave = number;
        Some(Tone::Wave.note(storm::new_wave(joined, number, wave)))
    }

    /// Adds every seat's rounds to the end screen of Battleship.
    pub(crate) fn reveal(&mut self, rounds: Vec<v1::ReplayRound>) {
        if let (GameScreen::Battleship(battle), Some(over)) = (&mut self.game, &self.known.over) {
            battle.review = Some(Review::new(battle.grid, over, rounds));
        }
    }

    /// Steps through the game once it is over.
    pub(crate) fn scrubber(&mut self) -> Option<&mut Scrubber> {
        match &mut self.game {
            GameScreen::Battleship(battle) => battle.review.as_mut().map(|review| &mut review.scrubber),
            GameScreen::Curuk(game) => game.scrubber.as_mut(),
        }
    }

    /// The round that a shot is meant for. One that comes just too late is not for the next.
    pub(crate) fn round_meant(&self, now: Instant) -> u32 {
        match self.passed {
            Some((round, told)) if round + 1 == self.known.table.round && now < told + REACTION => round,
            _ => self.known.table.round,
        }
    }

    /// The cells that are picked for a volley.
    pub(crate) fn picks(&self) -> &[Cell] {
        match &self.game {
            GameScreen::Battleship(battle) => &battle.aim.picks,
            GameScreen::Curuk(_) => &[],
        }
    }

    pub(crate) fn weapon_in_hand(&self) -> Option<Weapon> {
        match &self.game {
            GameScreen::Battleship(battle) => battle.weapons.in_hand,
            GameScreen::Curuk(_) => None,
        }
    }

    /// What is picked, once in a round, when its time is about to run out.
    pub(crate) fn last_moment_volley(&mut self, now: Instant) -> Option<Command> {
        let (GameScreen::Battleship(battle), round) = (&self.game, self.known.table.round) else {
            return None;
        };
        let is_late =
            self.known.is_timed() && self.left_of(self.known.table.turn_ms_left?, now) <= LAST_MOMENT;
        if !is_late || !self.known.may_act() || battle.aim.picks.is_empty() || self.hurried_in == round {
            return None;
        }
        self.story.push(Tone::Warning.note(format!("Time is up: firing at {}.", spelled(&battle.aim.picks))));
        self.hurried_in = round;
        Some(battle.aim.volley_in(round))
    }

    /// The fleet as it lies, unless its game has started and so will reveal it.
    pub(crate) fn unplayed_fleet(&self) -> Vec<Placement> {
        match &self.game {
            GameScreen::Battleship(battle) if !self.known.started => battle.draft.ships.clone(),
            _ => Vec::new(),
        }
    }

    /// Begins the placing with these ships, if they fit.
    pub(crate) fn start_from(&mut self, ships: Vec<Placement>) {
        if let GameScreen::Battleship(battle) = &mut self.game
            && !ships.is_empty()
            && ships.iter().all(|ship| ship.fits(battle.grid))
        {
            (battle.draft.ships, battle.draft.has_asked) = (ships, true);
        }
    }

    /// Goes round the other fleets, with a stop at "all of them".
    pub(crate) fn follow_another(&mut self, by: isize) {
        let mut stops = vec![None];
        stops.extend(self.known.opponents().map(|seat| Some(seat.fleet.clone())));
        if let GameScreen::Battleship(battle) = &mut self.game {
            let at = stops.iter().position(|stop| *stop == battle.followed).unwrap_or(0) as isize;
            battle.followed = stops.swap_remove((at + by).rem_euclid(stops.len() as isize) as usize);
        }
    }

    /// In a duel the other's shots can strike only the player, so they say nothing about the targets.
    pub(crate) fn has_several_rivals(&self) -> bool {
        self.known.players() > 2 || self.known.is_spectator()
    }

    /// What is left by now of one of the table's times.
    pub(crate) fn left_of(&self, milliseconds: u32, now: Instant) -> Duration {
        self.known
            .left_of(milliseconds, self.table_since.map_or(Duration::ZERO, |since| now.duration_since(since)))
    }
}
