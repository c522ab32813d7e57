//! What the owner has chosen for the next game.

use broadside_node::options;
use broadside_proto::{
    limits,
    v1::{GameOptions, LengthEstimate, Settings},
};
use broadside_rules::battleship::Rules;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::RoomRefusal;

/// Every option, checked. Those of both games are kept, so that a change of game loses none.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredOptions", try_from = "StoredOptions")]
pub(super) struct NextGame(GameOptions);

impl Default for NextGame {
    /// A group wants a short game that waits for nobody.
    fn default() -> Self {
        let storm = GameOptions {
            rules: Some(Rules::Storm.name().to_owned()),
            turn_seconds: Some(30),
            ..Default::default()
        };
        Self(options::completed(&storm).expect("a room's defaults are within the limits"))
    }
}

impl NextGame {
    /// The options that give these settings again.
    pub(super) fn like(settings: Settings) -> Self {
        Self::default().changed(&options::of_settings(settings)).unwrap_or_default()
    }

    pub(super) fn lengthen_the_old_grace(&mut self) {
        if self.0.grace_seconds == Some(45) {
            self.0.grace_seconds = Some(options::DEFAULT_GRACE_SECONDS);
        }
    }

    pub(super) fn most_players(&self) -> usize {
        if self.0.game() == "curuk" { 2 } else { *limits::PLAYERS.end() as usize }
    }

    /// For this many players, or for the nearest number that the game allows.
    pub(super) fn settings(&self, players: usize) -> Settings {
        let players = players.clamp(2, self.most_players()) as u32;
        options::settings(&self.0, players).expect("the options were checked when they were set")
    }

    /// For Battleship among so many, under these rules.
    pub(super) fn estimate(&self, players: usize, rules: Rules) -> LengthEstimate {
        let players = (players as u32).clamp(*limits::PLAYERS.start(), *limits::PLAYERS.end());
        let game = GameOptions { rules: Some(rules.name().to_owned()), ..self.0.clone() };
        let (rules, grid) = options::rules_and_grid(&game, players);
        options::estimate(players, grid, game.turn_seconds(), rules)
    }

    /// With the options that are set, or not at all. The number of players belongs to the open game.
    pub(super) fn changed(&self, change: &GameOptions) -> Result<Self, RoomRefusal> {
        let change = GameOptions { players: None, ..change.clone() };
        options::changed(&self.0, &change).map(Self).map_err(RoomRefusal::bad_options)
    }

    pub(super) fn shown(&self, open_seats: u32) -> GameOptions {
        GameOptions { players: Some(open_seats), ..self.0.clone() }
    }
}

/// In a room's file, the game is a switch, and so are the rules in one that does not name them. Any other
/// option is under its field's name, and has its default where it is missing or null.
#[derive(Serialize, Deserialize)]
struct StoredOptions {
    curuk: bool,
    #[serde(default, skip_serializing)]
    party: bool,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl From<NextGame> for StoredOptions {
    fn from(NextGame(all): NextGame) -> Self {
        let curuk = all.game() == "curuk";
        let others = GameOptions { game: None, players: None, ..all };
        let stored = |option: &options::GameOption| {
            let text = option.get(&others)?;
            let value = match option.values {
                options::Values::Words(..) => Value::String(text),
                options::Values::Number(_) => Value::Number(text.parse().ok()?),
                options::Values::Switch(_) => Value::Bool(text == "on"),
            };
            Some((option.name.replace('-', "_"), value))
        };
        Self { curuk, party: false, others: options::OPTIONS.iter().filter_map(stored).collect() }
    }
}

impl TryFrom<StoredOptions> for NextGame {
    type Error = Box<dyn std::error::Error>;

    fn try_from(StoredOptions { curuk, party, others }: StoredOptions) -> Result<Self, Self::Error> {
        let (game, rules) = (curuk.then(|| "curuk".to_owned()), party.then(|| "party".to_owned()));
        let switched = GameOptions { game, rules, ..Default::default() };
        Ok(Self(options::changed(&switched, &serde_json::from_value(others.into())?)?))
    }
}
