//! The user as a room's owner: opening it, going back to it, and their own seat there.

use std::time::{Duration, SystemTime};

use broadside_core::events;
use broadside_node::{ErrorKind, FleetChoice, NodeError, has_unfinished_seat};
use broadside_proto::{
    GameCode, GameKind,
    v1::{
        self, GameOptions, MemberKind, Phase, RoomHello, Settings, player_command::Command,
        player_event::Event, room_request::Request,
    },
};
use broadside_rooms::{OpenGame, Visit};
use broadside_rules::battleship::{Fleet, Grid};

use super::{
    HostedRoom, Hosting,
    visits::{ask, latest_game, open_game, present_ticket, refused, wait_until},
};
use crate::{
    plan::{OwnSeat, PlayedFrom, check_table},
    token::PageToken,
};

/// A person who runs the same command within this time is still at the same evening.
const EVENING: Duration = Duration::from_secs(12 * 3600);

/// `None` if the choice is no file, or the game has no fleets.
fn fleet_in_file(choice: &FleetChoice, settings: Settings) -> Result<Option<v1::Fleet>, NodeError> {
    let (FleetChoice::File(bytes), GameKind::Battleship(game)) = (choice, settings.game_kind()) else {
        return Ok(None);
    };
    let grid = Grid::new(game.side).map_err(|error| NodeError::new(ErrorKind::Invalid, error))?;
    let fleet = Fleet::from_file(bytes, grid)
        .map_err(|error| NodeError::new(ErrorKind::Invalid, format_args!("the fleet file: {error}")))?;
    Ok(Some(events::fleet(&fleet)))
}

impl Hosting {
    /// Opens a room, unless this token has opened one already. What is refused leaves no room behind.
    pub async fn open_room(
        &self,
        game: Option<&OpenGame>,
        owner: &OwnSeat,
        token: PageToken,
    ) -> Result<HostedRoom, NodeError> {
        if let Some(game) = game {
            check_table(game.settings, &game.bots)?;
            fleet_in_file(&owner.fleet, game.settings)?;
        }
        let hello = RoomHello {
            token: token.to_string(),
            name: owner.name.to_string(),
            open: true,
            kind: if owner.bot { MemberKind::Program } else { MemberKind::Person }.into(),
            kept: owner.played_from == PlayedFrom::Page,
            ..Default::default()
        };
        let rooms = &self.server.rooms;
        let visit = match game {
            Some(game) => rooms.open_with_game(hello, game).await,
            None => rooms.open_as_host(hello).await,
        };
        let code = visit.map_err(refused)?.room().code.parse().expect("a room has a code");
        if let Some(opened) = HostedRoom::read(&self.data, code)? {
            return Ok(opened);
        }
        let (name, first_game) = (owner.name.clone(), game.map(|game| game.settings));
        let room = HostedRoom { code, name, token, first_game, began: SystemTime::now(), is_spent: false };
        room.write(&self.data)?;
        tokio::spawn(self.save_transcripts(code, None));
        Ok(room)
    }

    /// Chooses the room's next game, as its owner can.
    pub async fn set_options(&self, room: &HostedRoom, options: GameOptions) -> Result<(), NodeError> {
        ask(&mut self.owners_visit(room).await?, Request::Set(options)).await;
        Ok(())
    }

    /// The room that has this code, or a game with it.
    pub fn room_with(&self, code: GameCode) -> Result<Option<HostedRoom>, NodeError> {
        self.server.rooms.room_with(code).map_or(Ok(None), |room| HostedRoom::read(&self.data, room))
    }

    /// The room as its visitors see it, if the user is still a member.
    pub fn describe(&self, room: &HostedRoom) -> Option<v1::Room> {
        let rooms = &self.server.rooms;
        rooms.room_of(&room.token.to_string())?;
        rooms.list().into_iter().find(|shown| shown.code == room.code.as_str())
    }

    /// Whether the user has a game there to finish, or to begin.
    pub fn has_game_left(&self, room: &HostedRoom) -> bool {
        let Some(shown) = self.describe(room) else { return false };
        let is_unfinished = |game: GameCode| has_unfinished_seat(&self.data, game, &room.name);
        let latest = latest_game(&shown, Some(room.name.as_str()));
        let is_open_to_them = shown.playing.is_some_and(|game| {
            let is_theirs = Some(&game.game) == latest.as_ref();
            let is_kept = game.seats.iter().any(|seat| seat.kept && seat.fleet == room.name.as_str());
            is_kept || (game.phase() == Phase::Lobby && (is_theirs || shown.games == 0))
        });
        is_open_to_them || latest.and_then(|game| game.parse().ok()).is_some_and(is_unfinished)
    }

    /// Whether the user was there lately, and is still a member.
    pub fn is_of_this_evening(&self, room: &HostedRoom) -> bool {
        let age = room.last_change(&self.data).elapsed().unwrap_or_default();
        age < EVENING && self.describe(room).is_some()
    }

    /// For a room that was opened for one game and has had it. It is offered no more, and takes no more players.
    pub async fn spend(&self, room: &HostedRoom) -> Result<(), NodeError> {
        if let Some(game) = self.describe(room).as_ref().and_then(open_game) {
            self.server.rooms.abandon(game).await;
        }
        HostedRoom { is_spent: true, ..room.clone() }.write(&self.data)
    }

    /// Prepares the user's place for this front end. The server keeps the seats of a page, and confirms
    /// the fleet that was given for the present game. Any other front end brings a node of its own.
    pub async fn prepare_seat(&self, room: &HostedRoom, owner: &OwnSeat) -> Result<(), NodeError> {
        let (mut visit, kept) = (self.owners_visit(room).await?, owner.played_from == PlayedFrom::Page);
        let is_elsewhere = present_ticket(&visit).is_some_and(|ticket| ticket.kept != kept);
        if is_elsewhere && !visit.room().playing.is_some_and(|game| game.open) {
            let way = if kept { "with broadside host and --terminal or --json" } else { "in the browser" };
            let cause = format_args!("your fleet in room {} can only be played on {way}", room.code);
            return Err(NodeError::new(ErrorKind::Invalid, cause));
        }
        ask(&mut visit, Request::KeepSeat(kept)).await;
        if is_elsewhere {
            for ready in [false, true] {
                ask(&mut visit, Request::Ready(ready)).await;
            }
            wait_until(&mut visit, |visit| present_ticket(visit).is_some()).await;
        }
        let Some(ticket) = present_ticket(&visit).filter(|ticket| ticket.kept) else { return Ok(()) };
        ask(&mut visit, Request::Follow(ticket.game)).await;
        let Some(node) = visit.kept_seat() else { return Ok(()) };
        let fleet = match &owner.fleet {
            FleetChoice::Random => {
                match node.command(Command::Suggest(true)).await.and_then(|told| told.event) {
                    Some(Event::Suggested(fleet)) => Some(fleet),
                    _ => None,
                }
            }
            // Its first game has revealed the fleet of a file.
            _ if visit.room().games > 0 => None,
            choice => fleet_in_file(choice, node.settings())?,
        };
        if let Some(fleet) = fleet {
            // A seat that has confirmed one already keeps that.
            node.command(Command::Place(fleet)).await;
        }
        Ok(())
    }

    async fn owners_visit(&self, room: &HostedRoom) -> Result<Visit, NodeError> {
        self.visit(room.code.as_str(), Some(room.token)).await
    }
}
