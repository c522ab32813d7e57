//! A game as its room knows it, until its log has closed and is audited.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::{FleetName, GameCode, chain::Hash, v1::Settings};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{TokenHash, member::MemberId};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct UnclosedGame {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) code: GameCode,
    pub(super) settings: Settings,
    pub(super) stage: GameStage,
    /// Any node may sit down, and members are dealt in as they become ready.
    pub(super) open: bool,
    pub(super) entrants: Vec<Entrant>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub(super) replaces: Option<GameCode>,
    /// It is to be cancelled, and then made again like this. If round 1 opens first, it is played as it is.
    #[serde(default)]
    pub(super) remake: Option<Settings>,
    /// The coordinator had it before the room did.
    #[serde(default)]
    pub(super) is_made: bool,
    #[serde(default)]
    pub(super) is_final: bool,
    /// When it was made, the room was last loaded, or `auto` was turned on.
    #[serde(skip)]
    pub(super) since: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameStage {
    Placing,
    Playing,
    /// Play is over, and the room may go on.
    Closing,
    /// It counts for nothing.
    Abandoned,
}

/// Whose node holds a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeldBy {
    /// The member's own.
    Device,
    /// One on the server, which the member plays.
    Server,
    /// One on the server, which a bot plays.
    Bot(#[serde(with = "As::<DisplayFromStr>")] Level),
}

/// A member's part in one game.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub(super) member: MemberId,
    /// The member's token that alone is shown this seat, whoever has the place later.
    #[serde(default)]
    pub(super) taken_by: Option<TokenHash>,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) name: FleetName,
    pub(super) held_by: HeldBy,
    #[serde(with = "hex")]
    pub(super) token: Hash,
    /// The seat is to be freed or dropped.
    pub(super) withdrawn: bool,
    /// The device that held it no longer has it.
    pub(super) lost: bool,
    /// The seat's number, once the coordinator shows it.
    #[serde(skip)]
    pub(super) seat: Option<u32>,
    /// The coordinator shows the fleet as confirmed, or at the end as opened.
    #[serde(skip)]
    pub(super) done: bool,
}

impl UnclosedGame {
    pub(super) fn entrant(&self, member: MemberId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.member == member)
    }

    /// The member has a seat here, and has not given it up.
    pub(super) fn seats(&self, member: MemberId) -> bool {
        self.entrants.iter().any(|entrant| entrant.member == member && !entrant.withdrawn)
    }

    pub(super) fn is_under_way(&self) -> bool {
        matches!(self.stage, GameStage::Placing | GameStage::Playing)
    }

    pub(super) fn has_open_seats(&self) -> bool {
        self.open && self.stage == GameStage::Placing
    }

    /// Its settings, or those that it is about to get.
    pub(super) fn wanted_settings(&self) -> Settings {
        self.remake.unwrap_or(self.settings)
    }

    pub(super) fn staying(&self) -> Vec<MemberId> {
        self.entrants.iter().filter(|entrant| !entrant.withdrawn).map(|entrant| entrant.member).collect()
    }
}
