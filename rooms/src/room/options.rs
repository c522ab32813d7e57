//! What the owner has chosen for the next game.

use broadside_node::{
    DEFAULT_CLOCK_SECONDS, DEFAULT_GRACE_SECONDS, battleship_settings, curuk_settings, estimate,
};
use broadside_proto::{
    GameKind, limits, quoted,
    v1::{self, LengthEstimate, Settings},
};
use broadside_rules::battleship::{GameOptions, Grid};
use serde::{Deserialize, Serialize};

use crate::RoomRefusal;

/// The options of both games are kept, so that a change of game loses none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct NextGame {
    curuk: bool,
    party: bool,
    /// Without it, the number follows the rules.
    shots: Option<u32>,
    /// Without it, the grid follows the rules and the number of players.
    side: Option<u32>,
    turn_seconds: u32,
    grace_seconds: u32,
    clock_seconds: u32,
    cutoff: bool,
}

impl Default for NextGame {
    fn default() -> Self {
        Self {
            curuk: false,
            party: true,
            shots: None,
            side: None,
            turn_seconds: 30,
            grace_seconds: DEFAULT_GRACE_SECONDS,
            clock_seconds: DEFAULT_CLOCK_SECONDS,
            cutoff: false,
        }
    }
}

impl NextGame {
    /// The options that give these settings again.
    pub(super) fn like(settings: Settings) -> Self {
        let usual = Self { grace_seconds: settings.grace_seconds, ..Self::default() };
        match settings.game_kind() {
            GameKind::Battleship(game) => {
                let usual = Self { party: game.party, turn_seconds: game.turn_seconds, ..usual };
                let shots = Some(game.shots).filter(|&shots| shots as usize != usual.options().shots());
                let side = Some(game.side).filter(|&side| side != usual.grid(settings.players).side());
                Self { shots, side, ..usual }
            }
            GameKind::Curuk(game) => {
                Self { curuk: true, clock_seconds: game.clock_seconds, cutoff: game.cutoff, ..usual }
            }
        }
    }

    pub(super) fn lengthen_the_old_grace(&mut self) {
        if self.grace_seconds == 45 {
            self.grace_seconds = DEFAULT_GRACE_SECONDS;
        }
    }

    pub(super) fn most_players(self) -> usize {
        if self.curuk { 2 } else { *limits::PLAYERS.end() as usize }
    }

    /// For this many players, or for the nearest number that the game allows.
    pub(super) fn settings(self, players: usize) -> Settings {
        let players = players.clamp(2, self.most_players()) as u32;
        let settings = if self.curuk {
            curuk_settings(self.clock_seconds, self.cutoff)
        } else {
            battleship_settings(players, self.grid(players), self.turn_seconds, self.options())
        };
        Settings { grace_seconds: self.grace_seconds, ..settings }
    }

    /// For Battleship among so many, under party rules or without.
    pub(super) fn estimate(self, players: usize, party: bool) -> LengthEstimate {
        let game = Self { curuk: false, party, ..self };
        let players = game.settings(players).players;
        estimate(players, game.grid(players), game.turn_seconds, game.options())
    }

    fn options(self) -> GameOptions {
        let rules = if self.party { GameOptions::PARTY } else { GameOptions::CLASSIC };
        self.shots.and_then(|shots| rules.with_shots(shots).ok()).unwrap_or(rules)
    }

    fn grid(self, players: u32) -> Grid {
        self.side.and_then(|side| Grid::new(side).ok()).unwrap_or(self.options().usual_grid(players))
    }

    /// With the options that are set, or not at all.
    pub(super) fn changed(mut self, options: &v1::GameOptions) -> Result<Self, RoomRefusal> {
        if let Some(game) = &options.game {
            self.curuk = choose("the game", game, ["battleship", "curuk"])?;
        }
        if let Some(rules) = &options.rules {
            self.party = choose("the set of rules", rules, ["classic", "party"])?;
        }
        if let Some(shots) = options.shots {
            self.shots = (shots > 0).then_some(shots);
            self.shots
                .map(|shots| self.options().with_shots(shots))
                .transpose()
                .map_err(RoomRefusal::bad_options)?;
        }
        if let Some(side) = options.side {
            let grid = (side > 0).then(|| Grid::new(side)).transpose().map_err(RoomRefusal::bad_options)?;
            self.side = grid.map(Grid::side);
        }
        self.turn_seconds = options.turn_seconds.unwrap_or(self.turn_seconds);
        self.grace_seconds = options.grace_seconds.unwrap_or(self.grace_seconds);
        self.clock_seconds = options.clock_seconds.unwrap_or(self.clock_seconds);
        self.cutoff = options.cutoff.unwrap_or(self.cutoff);
        for curuk in [false, true] {
            Self { curuk, ..self }.settings(2).check().map_err(RoomRefusal::bad_options)?;
        }
        Ok(self)
    }

    pub(super) fn shown(self, open_seats: u32) -> v1::GameOptions {
        v1::GameOptions {
            game: Some(if self.curuk { "curuk" } else { "battleship" }.to_owned()),
            rules: Some(if self.party { "party" } else { "classic" }.to_owned()),
            shots: Some(self.shots.unwrap_or(0)),
            side: Some(self.side.unwrap_or(0)),
            turn_seconds: Some(self.turn_seconds),
            grace_seconds: Some(self.grace_seconds),
            clock_seconds: Some(self.clock_seconds),
            cutoff: Some(self.cutoff),
            players: Some(open_seats),
        }
    }
}

/// Whether the word is the second of the two.
fn choose(what: &str, typed: &str, [first, second]: [&str; 2]) -> Result<bool, RoomRefusal> {
    match typed.trim().to_lowercase() {
        word if word == first => Ok(false),
        word if word == second => Ok(true),
        _ => Err(RoomRefusal::bad_options(format_args!(
            "{what} is {first} or {second}, not {}",
            quoted(typed)
        ))),
    }
}
