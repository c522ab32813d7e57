//! What the routes of one listener share, and the addresses that they give out.

use std::{convert::Infallible, net::SocketAddr, sync::Arc};

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, request::Parts},
};
use broadside_host::{Home, HostedRoom, Hosting, LocalSeat, PageToken, Party, PartyMode, RoomServer};
use broadside_node::{ErrorKind, NodeError};
use broadside_proto::{
    GameCode, GameKind,
    v1::{self, Settings},
};
use broadside_rooms::RoomRefusal;
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::{Deserialize, Serialize};

use crate::{failure::Failure, own_rooms::pass_for, rates};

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

/// Who sent a request, so that a wrong code counts against them.
pub(crate) struct Requester {
    peer: SocketAddr,
    headers: HeaderMap,
}

/// What the code in an address leads to.
pub(crate) enum FoundGame {
    OfParty(Arc<Party>),
    /// The room with that code, or with that game.
    InRoom(Arc<Hosting>, Box<v1::Room>),
}

/// What the token in an address leads to.
pub(crate) enum FoundSeat {
    OfParty(Arc<Party>, LocalSeat),
    InRoom(RoomSeat),
}

/// A member of a hosted room. Their token stands for their seat in their latest game there.
pub(crate) struct RoomSeat {
    pub(crate) hosting: Arc<Hosting>,
    pub(crate) room: GameCode,
    pub(crate) token: PageToken,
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

/// The address at which the user's browser enters a room of theirs as its owner.
pub(crate) fn member_path(room: GameCode, token: PageToken) -> String {
    format!("/r/{room}#host={}", pass_for(token))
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

    /// What a code leads to. The network learns of nothing but what is hosted.
    pub(crate) async fn game_with(&self, code: &str, caller: &Requester) -> Result<FoundGame, Failure> {
        let wanted: fn(PartyMode) -> bool = match self.audience {
            Audience::User => |_| true,
            Audience::Guests => |mode| mode == PartyMode::Host,
        };
        let code = code.parse().map_err(|_| Failure::not_found())?;
        match self.home.party_in(code, wanted).await {
            Err(error) if error.kind() == ErrorKind::NoSuchGame => {}
            party => return party.map(FoundGame::OfParty).map_err(|error| self.failure(error)),
        }
        let hosting = self.hosting_for(|room| room.code == code).await?;
        let RoomServer { rooms, proxies, .. } = &*hosting.server;
        let from = proxies.client_address(caller.peer.ip(), &caller.headers);
        match rooms.describe(rooms.room_with(code).unwrap_or(code).as_str(), from) {
            Err(RoomRefusal::NoSuchRoom { .. }) => Err(Failure::not_found()),
            room => Ok(FoundGame::InRoom(hosting, room?.into())),
        }
    }

    pub(crate) async fn seat_with(&self, token: &str) -> Result<FoundSeat, Failure> {
        let token = token.parse().map_err(|_| Failure::not_found())?;
        match self.home.seat_with(token).await {
            Ok((party, seat)) => return Ok(FoundSeat::OfParty(party, seat)),
            Err(error) if error.kind() == ErrorKind::NoSuchGame => {}
            Err(error) => return Err(self.failure(error)),
        }
        let hosting = self.hosting_for(|room| room.token == token).await?;
        let room = hosting.server.rooms.room_of(&token.to_string()).ok_or_else(Failure::not_found)?;
        Ok(FoundSeat::InRoom(RoomSeat { hosting, room, token }))
    }

    async fn hosting_for(&self, wanted: impl Fn(&HostedRoom) -> bool) -> Result<Arc<Hosting>, Failure> {
        self.home
            .hosting_for(wanted)
            .await
            .map_err(|error| self.failure(error))?
            .ok_or_else(Failure::not_found)
    }

    /// The start page's address, for those who may open it.
    pub(crate) fn way_home(&self, is_guest: bool) -> Option<String> {
        (!is_guest && self.audience == Audience::User).then(|| start_path(&self.home))
    }
}

impl RoomSeat {
    /// Whether it is not the seat of this computer's user.
    pub(crate) fn is_guest(&self) -> bool {
        self.hosting.room_with(self.room).ok().flatten().is_none_or(|room| room.token != self.token)
    }
}

impl<S: Sync> FromRequestParts<S> for Requester {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let &ConnectInfo(peer) =
            request.extensions.get::<ConnectInfo<SocketAddr>>().expect("the server adds it");
        Ok(Self { peer, headers: request.headers.clone() })
    }
}
