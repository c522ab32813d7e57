//! What the owner has chosen for the next game.

use broadside_node::{DEFAULT_CLOCK_SECONDS, battleship_settings, curuk_settings};
use broadside_proto::{
    GameKind, limits, quoted,
    v1::{GameOptions, Settings},
};
use broadside_rules::battleship::Grid;
use serde::{Deserialize, Serialize};

use crate::RoomRefusal;

/// The options of both games are kept, so that a change of game loses none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct NextGame {
    curuk: bool,
    /// Without it, the grid follows the number of players.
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
            side: None,
            turn_seconds: 30,
            grace_seconds: 45,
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
                let side = Some(game.side).filter(|&side| side != Grid::for_players(settings.players).side());
                Self { side, turn_seconds: game.turn_seconds, ..usual }
            }
            GameKind::Curuk(game) => {
                Self { curuk: true, clock_seconds: game.clock_seconds, cutoff: game.cutoff, ..usual }
            }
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
            let grid = self.side.and_then(|side| Grid::new(side).ok());
            battleship_settings(players, grid.unwrap_or(Grid::for_players(players)), self.turn_seconds)
        };
        Settings { grace_seconds: self.grace_seconds, ..settings }
    }

    /// With the options that are set, or not at all.
    pub(super) fn changed(mut self, options: &GameOptions) -> Result<Self, RoomRefusal> {
        if let Some(game) = &options.game {
            self.curuk = choose("the game", game, ["battleship", "curuk"])?;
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

    pub(super) fn shown(self, open_seats: u32) -> GameOptions {
        GameOptions {
            game: Some(if self.curuk { "curuk" } else { "battleship" }.to_owned()),
            rules: Some("classic".to_owned()),
            shots: Some(0),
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
