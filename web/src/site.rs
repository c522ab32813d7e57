//! What the routes of one listener share, and the addresses that they give out.

use std::sync::Arc;

use broadside_host::{Home, LocalSeat, PageToken, Party, PartyMode, SeatRole};
use broadside_node::{ErrorKind, NodeError};
use broadside_proto::{GameKind, v1::Settings};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::{Deserialize, Serialize};

use crate::{failure::Failure, rates};

/// Who a listener is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The user of this computer.
    User,
    /// The local network.
    Guests,
}

#[derive(Clone)]
pub(crate) struct SiteState {
    pub(crate) home: Arc<Home>,
    pub(crate) audience: Audience,
    costly_requests: Arc<DefaultDirectRateLimiter>,
}

/// A kind of game, as the page names it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum GameName {
    #[default]
    Battleship,
    Curuk,
}

impl From<Settings> for GameName {
    fn from(settings: Settings) -> Self {
        match settings.game_kind() {
            GameKind::Battleship(_) => Self::Battleship,
            GameKind::Curuk(_) => Self::Curuk,
        }
    }
}

/// The address of the start page, from the site's root.
pub fn start_path(home: &Home) -> String {
    format!("/home/{}", home.token())
}

/// The address of a seat's page, from the site's root.
pub fn seat_path(token: PageToken) -> String {
    format!("/seat/{token}")
}

/// The address of a replay, from the site's root.
pub fn replay_path(token: PageToken) -> String {
    format!("/replay/{token}")
}

impl SiteState {
    pub(crate) fn new(home: Arc<Home>, audience: Audience) -> Self {
        Self { home, audience, costly_requests: RateLimiter::direct(rates::COSTLY_REQUESTS).into() }
    }

    pub(crate) fn admit_costly_request(&self) -> Result<(), Failure> {
        self.costly_requests.check().map_err(|_| Failure::too_fast())
    }

    /// The only way from a node's error to a page. A guest learns nothing of this computer's files.
    pub(crate) fn failure(&self, error: NodeError) -> Failure {
        use ErrorKind::{Cancelled, GameFull, Invalid, Limit, NameTaken, NoSuchGame, Removed};
        let is_about_the_game =
            matches!(error.kind(), Cancelled | GameFull | Invalid | Limit | NameTaken | NoSuchGame | Removed);
        if self.audience == Audience::User || is_about_the_game {
            return Failure::of_node(error);
        }
        tracing::warn!("a guest was refused: {error}");
        let without_detail = NodeError::new(error.kind(), "something has failed on the host's computer");
        Failure::of_node(without_detail.with_code(error.code()))
    }

    /// A game by its code. The network learns of none but those that are hosted.
    pub(crate) async fn party_in(&self, game: &str) -> Result<Arc<Party>, Failure> {
        let wanted: fn(PartyMode) -> bool = match self.audience {
            Audience::User => |_| true,
            Audience::Guests => |mode| mode == PartyMode::Host,
        };
        let game = game.parse().map_err(|_| Failure::not_found())?;
        self.home.party_in(game, wanted).await.map_err(|error| self.failure(error))
    }

    pub(crate) async fn seat_with(&self, token: &str) -> Result<(Arc<Party>, LocalSeat), Failure> {
        let token = token.parse().map_err(|_| Failure::not_found())?;
        self.home.seat_with(token).await.map_err(|error| self.failure(error))
    }

    /// The start page's address, for those who may open it.
    pub(crate) fn way_home(&self, seat: &LocalSeat) -> Option<String> {
        let is_at_home = seat.role() != SeatRole::Guest && self.audience == Audience::User;
        is_at_home.then(|| start_path(&self.home))
    }
}
