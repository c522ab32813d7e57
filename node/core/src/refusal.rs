//! Why a command changed nothing: in English, and as a code with values for a front end to translate.

use broadside_proto::v1::{self, player_event::Event};
use serde::Serialize;
use serde_json::Value;

/// Why a command changed nothing, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Refusal(Reason);

/// A variant's name is its code, and its fields are the values. Front ends rely on both. Where the
/// coordinator refuses for the same reason, it uses the same code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", content = "values", rename_all = "camelCase")]
pub(crate) enum Reason {
    #[error(
        "{line} is not a command: there are fire CELL, strike CELL, broadside CELL h|v, sonar CELL, \
         move HAND TARGET, ready, resign, hint, heat, pause, resume, skip, drop and free"
    )]
    UnknownCommand { line: String },
    #[error("fire needs a cell, as in \"fire B7\"")]
    NeedsCell,
    #[error("{command} needs the name of a fleet")]
    NeedsFleet { command: String },
    #[error(
        "a move is left or right, then their-left, their-right or other, as in \"move left their-right\""
    )]
    NeedsMove,

    #[error("{cause}")]
    BadCell { cell: String, cause: String },
    #[error("{cause}")]
    OutsideGrid { cell: String, side: u32, cause: String },
    #[error("{cause}")]
    TooManyShots { shots: usize, cause: String },
    #[error("{cause}")]
    RepeatedCell { cell: String, cause: String },
    #[error("{cause}")]
    BadAim { weapon: &'static str, cause: String },
    #[error("{cause}")]
    WeaponSticksOut { weapon: &'static str, cause: String },
    #[error("{cause}")]
    NoWeapon { weapon: &'static str, cause: String },
    #[error("{cause}")]
    BadFleet { cause: String },
    #[error("{cause}")]
    BadName { cause: String },
    #[error("{cause}")]
    IllegalMove { cause: String },
    #[error("no fleet here is called {fleet}")]
    NoSuchFleet { fleet: String },

    #[error("this game is Curuk, which has no grid: try \"move left their-right\"")]
    #[serde(rename = "otherGame")]
    NotBattleship,
    #[error("this game is Battleship: try \"fire B7\"")]
    #[serde(rename = "otherGame")]
    NotCuruk,
    #[error("a spectator can only watch")]
    Spectator,
    #[error("only the game's creator can do that")]
    NotSteering,
    #[error("the coordinator is out of reach: try again when it is back")]
    OutOfReach,

    #[error("your fleet is confirmed already")]
    AlreadyPlaced,
    #[error("you have already fired at {cell} in round {round}")]
    AlreadyFired { cell: String, round: u32 },
    #[error("you have already moved")]
    AlreadyMoved,
    #[error("the game has not started yet")]
    NotStarted,
    #[error("round {round} is not open")]
    RoundNotOpen { round: u32 },
    #[error("round {round} passed without a shot of yours")]
    RoundPassed { round: u32 },
    #[error("no round is open for a shot")]
    NoRoundOpen,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("you have been made to pass this round")]
    Skipped,
    #[error("you are in fog until your node has reported the rounds that it missed")]
    #[serde(rename = "fleetInFog")]
    InFog,
    #[error("you have resigned")]
    YouResigned,
    #[error("your fleet is out")]
    YouAreOut,
    #[error("the game is over")]
    GameOver,

    #[error("only Curuk has hints")]
    NoHintsHere,
    #[error("there are no hints in a game between two people over a network")]
    HintAgainstPerson,
    #[error("the heat map is only for games against bots")]
    HeatAgainstPeople,
}

impl Reason {
    pub(crate) fn refuse_if(self, condition: bool) -> Result<(), Refusal> {
        if condition { Err(self.into()) } else { Ok(()) }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self(reason)
    }
}

impl From<Refusal> for v1::Refused {
    fn from(Refusal(reason): Refusal) -> Self {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let tagged = serde_json::to_value(&reason).expect("a reason holds only text and numbers");
        let values = tagged["values"].as_object().into_iter().flatten();
        Self {
            reason: reason.to_string(),
            code: text(&tagged["code"]),
            values: values.map(|(name, value)| (name.clone(), text(value))).collect(),
        }
    }
}

impl From<Refusal> for Event {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}
