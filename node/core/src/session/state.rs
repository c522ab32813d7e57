//! What a node must not forget. It is saved before anything that depends on it is sent.

use std::fmt;

use broadside_proto::{
    FleetName, GameCode,
    chain::Hash,
    v1::{CurukMove, Seated, Settings},
};
use rand::CryptoRng;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::secrets::{Secrets, public_key};

/// How a seat is first asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatRequest {
    /// At a new game.
    Create,
    /// At a game that exists.
    Join,
    /// Whoever asks first for a rematch creates it.
    CreateOrJoin,
}

/// All that a seat needs to carry on after a crash, secrets included. [`stored`](crate::stored)
/// turns it into bytes and back.
#[derive(Clone, Serialize, Deserialize)]
pub struct SeatState {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) game: GameCode,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) name: FleetName,
    pub(super) settings: Settings,
    pub(super) bot: bool,
    #[serde(rename = "arrival")]
    pub(super) request: SeatRequest,
    pub(super) secrets: Secrets,
    /// The seat's number, once the log shows it.
    pub(super) seat: Option<u32>,
    /// The confirmed fleet in its plain form.
    pub(super) ships: Option<String>,
    pub(super) pick: Option<Pick>,
    pub(super) resigned: bool,
    pub(super) mark: Option<LogMark>,
}

/// The latest action, as the log spells it, or the latest move.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pick {
    Shot { round: u32, cell: String },
    Move { ply: u32, presses: CurukMove },
}

/// The furthest entry that the node has acted on. It refuses any log that does not pass through
/// this one, or a coordinator could replay a round with other shots and scan the fleet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LogMark {
    pub(super) seq: u32,
    #[serde(with = "hex")]
    pub(super) hash: Hash,
}

impl SeatState {
    /// The round or ply that the player comes to after their latest pick.
    pub fn next_round(&self) -> Option<u32> {
        self.pick.as_ref().map(|pick| match pick {
            Pick::Shot { round, .. } => round + 1,
            Pick::Move { ply, .. } => ply + 2,
        })
    }

    /// A seat that is yet to be asked for, with fresh secrets.
    pub fn new(
        game: GameCode,
        settings: Settings,
        name: FleetName,
        bot: bool,
        request: SeatRequest,
        rng: &mut impl CryptoRng,
    ) -> Self {
        let secrets = Secrets::draw(rng);
        Self {
            game,
            name,
            settings,
            bot,
            request,
            secrets,
            seat: None,
            ships: None,
            pick: None,
            resigned: false,
            mark: None,
        }
    }

    /// For a seat that is reserved for this token.
    pub fn with_token(mut self, token: [u8; 32]) -> Self {
        self.secrets.token = token;
        self
    }

    /// The format to store it under, so that a release that is too old for the game says so.
    pub fn format(&self) -> u32 {
        self.settings.protocol()
    }

    /// The log has shown this seat.
    pub fn is_seated(&self) -> bool {
        self.seat.is_some()
    }

    /// A fleet is confirmed.
    pub fn has_fleet(&self) -> bool {
        self.ships.is_some()
    }

    /// The player has fired or moved at least once.
    pub fn has_played(&self) -> bool {
        self.pick.is_some()
    }

    /// The player has asked to leave the lobby or the game.
    pub fn has_resigned(&self) -> bool {
        self.resigned
    }

    pub(super) fn seated(&self) -> Seated {
        Seated {
            name: self.name.to_string(),
            signing_key: self.secrets.signing_key().to_vec(),
            sending_key: public_key(self.secrets.sending).to_vec(),
            receiving_key: public_key(self.secrets.receiving).to_vec(),
            bot: self.bot,
        }
    }

    pub(super) fn shot_in(&self, open_round: u32) -> Option<&str> {
        match &self.pick {
            Some(Pick::Shot { round, cell }) if *round == open_round => Some(cell),
            _ => None,
        }
    }

    pub(super) fn move_at(&self, open_ply: u32) -> Option<CurukMove> {
        match self.pick {
            Some(Pick::Move { ply, presses }) if ply == open_ply => Some(presses),
            _ => None,
        }
    }

    pub(super) fn has_picked(&self, round: u32) -> bool {
        self.shot_in(round).is_some() || self.move_at(round).is_some()
    }

    pub(super) fn marked_seq(&self) -> u32 {
        self.mark.map_or(0, |mark| mark.seq)
    }
}

impl fmt::Debug for SeatState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SeatState")
            .field("game", &self.game)
            .field("seat", &self.seat)
            .finish_non_exhaustive()
    }
}
