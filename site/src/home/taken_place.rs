//! The user at one of their places, with a node for each game.

use std::path::PathBuf;

use broadside_node::{
    Address, FleetChoice, NodeConfig, NodeError, Player, Seating,
    member::{Membership, MembershipConfig, RoomChoice},
};
use broadside_proto::{FleetName, GameCode};

use super::{BareSeat, Home, OwnRooms, Place, PlaceKind, place::Server};
use crate::Token;

/// How the user wants to play.
#[derive(Clone, Debug)]
pub struct OwnSeat {
    /// Their name at a new place.
    pub name: FleetName,
    /// Where each fleet comes from.
    pub fleet: FleetChoice,
    /// One more place for the latest transcript.
    pub transcript: Option<PathBuf>,
    /// It holds for a partner at the same screen too.
    pub player: Player,
}

/// The user is online there until this is dropped.
#[derive(Debug)]
pub struct TakenPlace {
    /// Where.
    pub place: Place,
    /// What runs their nodes.
    pub entered: Entered,
    pub(super) seat: OwnSeat,
}

/// What runs the user's nodes.
#[derive(Debug)]
pub enum Entered {
    /// The user as a member of a room, and any partner at the same screen.
    Room(Membership, Option<Box<Membership>>),
    /// A seat with no room.
    Bare(BareSeat),
}

impl OwnSeat {
    /// A person at a page, who places the fleet by hand.
    pub fn on_a_page(name: FleetName) -> Self {
        Self { name, fleet: FleetChoice::Ask, transcript: None, player: Player::Page }
    }
}

impl TakenPlace {
    /// The user first. A bare seat has none.
    pub fn members(&self) -> Vec<&Membership> {
        match &self.entered {
            Entered::Room(member, partner) => [member].into_iter().chain(partner.as_deref()).collect(),
            Entered::Bare(_) => Vec::new(),
        }
    }
}

impl Home {
    /// Goes to a place, under the name that the user has there.
    pub async fn take(&self, place: Place, seat: &OwnSeat) -> Result<TakenPlace, NodeError> {
        let seat = OwnSeat { name: place.name.clone(), ..seat.clone() };
        let enter = async |rooms, name: &FleetName, token: &Token| {
            let choice = RoomChoice::Opened { room: place.code, token: token.to_string() };
            let config = self.membership(self.own_server(rooms).await?.address.clone(), choice, &seat);
            Membership::enter(MembershipConfig {
                name: name.clone(),
                shares_screen: place.people().count() > 1,
                ..config
            })
            .await
        };
        let entered = match &place.kind {
            PlaceKind::Private { game, token, partners_token } => {
                let member = enter(OwnRooms::Private, &place.name, token).await?;
                Entered::Room(
                    member,
                    match &game.partner {
                        Some(name) => Some(enter(OwnRooms::Private, name, partners_token).await?.into()),
                        None => None,
                    },
                )
            }
            PlaceKind::Hosted { token, .. } => {
                Entered::Room(enter(OwnRooms::Hosted, &place.name, token).await?, None)
            }
            PlaceKind::Elsewhere { server: Server(address) } => {
                let config = self.membership(address.clone(), RoomChoice::Code(place.code), &seat);
                Entered::Room(Membership::enter(config).await?, None)
            }
            PlaceKind::Bare { server: Server(address), .. } => {
                return self.sit_down(address.clone(), Seating::Resume(place.code), &seat).await;
            }
        };
        Ok(TakenPlace { place, entered, seat })
    }

    /// Takes a bare seat, or takes a saved one back.
    pub async fn sit_down(
        &self,
        address: Address,
        seating: Seating,
        seat: &OwnSeat,
    ) -> Result<TakenPlace, NodeError> {
        let mut config = NodeConfig::new(address, seat.name.clone(), seating);
        (config.fleet, config.player) = (seat.fleet.clone(), seat.player);
        (config.data, config.transcript) = (Some(self.data.clone()), seat.transcript.clone());
        let (bare, place) = BareSeat::take(config, &self.data).await?;
        Ok(TakenPlace { place, entered: Entered::Bare(bare), seat: seat.clone() })
    }

    /// Tells again a finished game of a private room.
    pub async fn retell(&self, game: GameCode, seat: &OwnSeat) -> Result<TakenPlace, NodeError> {
        self.sit_down(self.own_server(OwnRooms::Private).await?.address.clone(), Seating::Resume(game), seat)
            .await
    }

    pub(super) fn membership(&self, address: Address, room: RoomChoice, seat: &OwnSeat) -> MembershipConfig {
        let OwnSeat { name, fleet, transcript, player } = seat.clone();
        let (data, shares_screen, always_ready, come_back) = (self.data.clone(), false, false, false);
        MembershipConfig {
            address,
            room,
            name,
            data,
            fleet,
            transcript,
            player,
            shares_screen,
            always_ready,
            come_back,
        }
    }
}
