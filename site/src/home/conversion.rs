//! Turns what earlier formats saved into places and rooms, once. The old file goes last, so a conversion that is
//! cut short is done again.
//!
//! ```text
//! host/rooms/CODE/owner.json         the user's part in a hosted room
//! parties/CODE-NAMEHASH/party.json   a game outside any room. The seats of its other players lie beside it
//! ```

use std::{fs, path::Path, time::SystemTime};

use broadside_bots::Level;
use broadside_node::{NodeError, copy_seat, files, has_unfinished_seat};
use broadside_proto::{
    FleetName, GameCode,
    v1::{RoomHello, Settings},
};
use broadside_rooms::{FirstGame, take_over_game};
use serde::Deserialize;
use serde_with::{As, DisplayFromStr};

use super::{
    OwnRooms, Place, PlaceKind, PrivateGame,
    own_rooms::hello,
    place::{Server, entries, has_entry_for, modified},
};
use crate::Token;

#[derive(Deserialize)]
struct SavedOwner {
    #[serde(with = "As::<DisplayFromStr>")]
    code: GameCode,
    #[serde(with = "As::<DisplayFromStr>")]
    name: FleetName,
    token: Token,
    first_game: Option<Settings>,
    began: SystemTime,
    is_spent: bool,
}

#[derive(Deserialize)]
struct SavedParty {
    #[serde(with = "As::<DisplayFromStr>")]
    game: GameCode,
    settings: Settings,
    mode: String,
    /// Set if the game is at somebody else's.
    coordinator: Option<Server>,
    owner: SavedHolder,
    others: Vec<SavedHolder>,
    began: Option<SystemTime>,
}

#[derive(Deserialize)]
struct SavedHolder {
    #[serde(with = "As::<DisplayFromStr>")]
    name: FleetName,
    role: SavedRole,
    token: Token,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SavedRole {
    Owner,
    Partner,
    Guest,
    Bot(#[serde(with = "As::<DisplayFromStr>")] Level),
}

/// What fails, or is in use by an earlier release, stays for the next start.
pub(super) fn convert(data: &Path) {
    let owners = entries(&OwnRooms::Hosted.rooms_folder(data)).filter(|room| room.is_dir());
    let owners = owners.map(|room| convert_owner(data, &room.join("owner.json")));
    let parties = entries(&data.join("parties")).map(|party| convert_party(data, &party));
    for error in owners.chain(parties).filter_map(Result::err).filter(|error| error.code() != "folderInUse") {
        tracing::warn!("{error}");
    }
}

/// Whether a room's old file is still there, such as one that is damaged.
pub(super) fn awaits_conversion(data: &Path, room: GameCode) -> bool {
    OwnRooms::Hosted.rooms_folder(data).join(room.as_str()).join("owner.json").exists()
        || has_entry_for(&data.join("parties"), room)
}

fn convert_owner(data: &Path, file: &Path) -> Result<(), NodeError> {
    let Some(SavedOwner { code, name, token, first_game, began, is_spent }) = files::read_json(file)? else {
        return Ok(());
    };
    let _lock = OwnRooms::Hosted.lock(data)?;
    Place { code, name, began, kind: PlaceKind::Hosted { first_game, bots: None, token, is_spent } }
        .save(data)?;
    fs::remove_file(file).map_err(NodeError::storage("delete", file))
}

/// A finished one leaves nothing to convert: its transcript and the user's seat lie elsewhere.
fn convert_party(data: &Path, folder: &Path) -> Result<(), NodeError> {
    let Some(party) = files::read_json::<SavedParty>(&folder.join("party.json"))? else { return Ok(()) };
    let rooms = if party.mode == "host" { OwnRooms::Hosted } else { OwnRooms::Private };
    let _lock = if party.coordinator.is_some() { files::lock_folder(folder) } else { rooms.lock(data) }?;
    if has_unfinished_seat(data, party.game, &party.owner.name) {
        let kind = match party.coordinator.clone() {
            Some(server) => PlaceKind::Bare { server, settings: party.settings },
            None => party.make_room(data, folder, rooms)?,
        };
        let began =
            party.began.or_else(|| modified(folder.join("party.json"))).unwrap_or_else(SystemTime::now);
        Place { code: party.game, name: party.owner.name, began, kind }.save(data)?;
    }
    fs::remove_dir_all(folder).map_err(NodeError::storage("delete", folder))
}

impl SavedParty {
    /// Each page's token becomes a member's, and each seat moves to whoever runs it now.
    fn make_room(&self, data: &Path, folder: &Path, rooms: OwnRooms) -> Result<PlaceKind, NodeError> {
        let (settings, token) = (self.settings, self.owner.token);
        let mut game = FirstGame { is_made: true, ..FirstGame::new(settings, &[]) };
        for SavedHolder { name, role, token } in &self.others {
            match role {
                SavedRole::Bot(level) => game.bots.push((*level, Some(name.clone()))),
                SavedRole::Guest => game.company.push(RoomHello { kept: true, ..hello(name, *token) }),
                _ => game.company.push(RoomHello { always_ready: true, ..hello(name, *token) }),
            }
        }
        let (limits, owner) = (rooms.config(data).limits, hello(&self.owner.name, token));
        let servers_own = take_over_game(&rooms.rooms_folder(data), limits, self.game, &owner, &game)?;
        let partner = self.others.iter().find(|holder| holder.role == SavedRole::Partner);
        for (name, to) in
            servers_own.into_iter().chain(partner.map(|one| (one.name.clone(), data.to_owned())))
        {
            copy_seat(folder, &to, self.game, &name)?;
        }
        let bots = game.levels();
        if rooms == OwnRooms::Hosted {
            return Ok(PlaceKind::Hosted {
                first_game: Some(settings),
                bots: Some(bots),
                token,
                is_spent: false,
            });
        }
        let game = PrivateGame { settings, bots, partner: partner.map(|partner| partner.name.clone()) };
        Ok(PlaceKind::Private {
            game,
            token,
            partners_token: partner.map_or_else(Token::random, |one| one.token),
        })
    }
}
