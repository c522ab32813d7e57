//! Opens and closes the rooms of this computer.

use broadside_node::{ErrorKind, FleetChoice, NodeError, Player, delete_seat, member::delete_member};
use broadside_proto::{
    FleetName, GameCode, GameKind,
    v1::{self, MemberKind, RoomHello, Settings},
};
use broadside_rooms::FirstGame;
use broadside_rules::battleship::{Fleet, Grid};

use super::{
    Home, OwnRooms, OwnSeat, OwnServer, Place, PlaceKind, PrivateGame, conversion::awaits_conversion,
};
use crate::Token;

/// Of a server's rooms that are no longer in use. A page that is still open can play again in one.
const IDLE_ROOMS_KEPT: usize = 20;

pub(super) fn hello(name: &FleetName, token: Token) -> RoomHello {
    RoomHello { token: token.to_string(), name: name.to_string(), ..Default::default() }
}

impl Home {
    /// A private room, whose first game is made at once.
    pub async fn open_private(&self, game: PrivateGame, seat: &OwnSeat) -> Result<Place, NodeError> {
        if game.partner.as_ref().is_some_and(|partner| partner.looks_like(&seat.name)) {
            return Err(NodeError::new(ErrorKind::NameTaken, "the two players need different names"));
        }
        let (token, partners_token) = (Token::random(), Token::random());
        let mut first = FirstGame::new(game.settings, &game.bots);
        let partner = game.partner.iter().map(|name| hello(name, partners_token));
        first.company.extend(partner.map(|hello| RoomHello { always_ready: true, ..hello }));
        let code = self.open_room(OwnRooms::Private, Some(&first), seat, token).await?;
        Place::new(code, &seat.name, PlaceKind::Private { game, token, partners_token }).save(&self.data)
    }

    /// A room for friends.
    pub async fn open_hosted(&self, game: Option<&FirstGame>, seat: &OwnSeat) -> Result<Place, NodeError> {
        let (token, first_game) = (Token::random(), game.map(|game| game.settings));
        let bots = game.map(FirstGame::levels);
        let code = self.open_room(OwnRooms::Hosted, game, seat, token).await?;
        self.hosting().await?.copy_transcripts(code, self.data.clone()).await;
        Place::new(code, &seat.name, PlaceKind::Hosted { first_game, bots, token, is_spent: false })
            .save(&self.data)
    }

    /// What is refused leaves no room behind.
    async fn open_room(
        &self,
        rooms: OwnRooms,
        game: Option<&FirstGame>,
        seat: &OwnSeat,
        token: Token,
    ) -> Result<GameCode, NodeError> {
        game.map(|game| check_fleet_file(&seat.fleet, game.settings)).transpose()?;
        let kind = if seat.player == Player::Bot { MemberKind::Program } else { MemberKind::Person };
        let owner = RoomHello { kind: kind.into(), ..hello(&seat.name, token) };
        let opened = self.own_server(rooms).await?.server.rooms.open_as_host(owner, game).await;
        Ok(opened.map_err(v1::Refused::from)?)
    }

    /// For a hosted room that was opened for one game and has had it. It is offered no more, and takes no more players.
    pub async fn spend(&self, mut place: Place) -> Result<(), NodeError> {
        let hosting = self.hosting().await?;
        let waiting = hosting.room_with(place.code).and_then(|room| room.playing).filter(|game| game.open);
        if let Some(game) = waiting.and_then(|game| game.game.parse().ok()) {
            hosting.own.server.rooms.abandon(game).await;
        }
        if let PlaceKind::Hosted { is_spent, .. } = &mut place.kind {
            *is_spent = true;
        }
        place.save(&self.data).map(drop)
    }

    /// For a server that has just started: hears of its failure, and closes the rooms that are of no more use.
    /// It gives the others.
    pub(super) async fn look_after(&self, rooms: OwnRooms, own: &OwnServer) -> Vec<GameCode> {
        let (server, failure) = (own.server.clone(), self.failure.clone());
        tokio::spawn(async move {
            failure.send_replace(Some(NodeError::new(ErrorKind::Storage, server.failed().await)))
        });
        let is_idle = |place: &Place| place.own_rooms() == Some(rooms) && !place.is_in_use(&self.data);
        for place in Place::all(&self.data).into_iter().filter(is_idle).skip(IDLE_ROOMS_KEPT) {
            if let Err(error) = self.close_room(own, &place).await {
                tracing::warn!("{error}");
            }
        }
        // A room that has no place was given up, or cut short before anybody was told of it.
        let is_wanted =
            |code: &GameCode| Place::exists(&self.data, *code) || awaits_conversion(&self.data, *code);
        let codes = own.server.rooms.list().filter_map(|room| room.code.parse().ok());
        let (wanted, others): (_, Vec<_>) = codes.partition(is_wanted);
        for code in others {
            _ = own.server.rooms.close(code.as_str()).await;
        }
        wanted
    }

    /// With the seats that the user has in its unfinished game. Their nodes must have stopped.
    pub(super) async fn close_room(&self, own: &OwnServer, place: &Place) -> Result<(), NodeError> {
        // It may have expired.
        _ = own.server.rooms.close(place.code.as_str()).await;
        let unfinished = place.unfinished_game(&self.data);
        for name in place.people() {
            unfinished.map(|game| delete_seat(&self.data, game, name)).transpose()?;
            delete_member(&self.data, place.code, name);
        }
        place.delete(&self.data)
    }
}

fn check_fleet_file(choice: &FleetChoice, settings: Settings) -> Result<(), NodeError> {
    if let (FleetChoice::File(bytes), GameKind::Battleship(game)) = (choice, settings.game_kind()) {
        let grid = Grid::new(game.side).map_err(|error| NodeError::new(ErrorKind::Invalid, error))?;
        let invalid = |error| NodeError::new(ErrorKind::Invalid, format_args!("the fleet file: {error}"));
        Fleet::from_file(bytes, grid).map_err(invalid)?;
    }
    Ok(())
}
