//! Where the user can go back to: `places/CODE-NAMEHASH.json` in the data folder.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use broadside_bots::Level;
use broadside_node::{
    Address, NodeError, files, has_unfinished_seat,
    member::{is_member, saved_games},
};
use broadside_proto::{FleetName, GameCode, v1::Settings};
use broadside_rooms::last_change;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::OwnRooms;
use crate::Token;

/// Whoever comes back within this time is still at the same evening.
const EVENING: Duration = Duration::from_secs(12 * 3600);

/// The user's place in a room, or their bare seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// The room's code, which its first game has too, or the bare seat's game.
    #[serde(with = "As::<DisplayFromStr>")]
    pub code: GameCode,
    /// The user's name there.
    #[serde(with = "As::<DisplayFromStr>")]
    pub name: FleetName,
    /// When they first came.
    pub began: SystemTime,
    /// What it is.
    pub kind: PlaceKind,
}

/// The tokens opened the room. From the first visit on, the member's own file has the one that counts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are plain")]
pub enum PlaceKind {
    /// A private room. A partner has a token of their own.
    Private { game: PrivateGame, token: Token, partners_token: Token },
    /// A room on this computer. It `is_spent` once it has had the one game that it was opened for. `bots` are those
    /// of that game, where they are known.
    Hosted {
        first_game: Option<Settings>,
        #[serde(default, with = "As::<Option<Vec<DisplayFromStr>>>")]
        bots: Option<Vec<Level>>,
        token: Token,
        is_spent: bool,
    },
    /// Somebody else's room.
    Elsewhere { server: Server },
    /// A seat at a coordinator, with no room.
    Bare { server: Server, settings: Settings },
}

/// What a private room plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrivateGame {
    /// The game.
    pub settings: Settings,
    /// The opponents.
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    pub bots: Vec<Level>,
    /// The other person at the same screen.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub partner: Option<FleetName>,
}

/// An address, which is saved with its fingerprint and without its password.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "(String, Option<String>)", into = "(String, Option<String>)")]
pub struct Server(pub(super) Address);

impl TryFrom<(String, Option<String>)> for Server {
    type Error = NodeError;

    fn try_from((address, fingerprint): (String, Option<String>)) -> Result<Self, NodeError> {
        let fingerprint = fingerprint.as_deref().map(str::parse).transpose()?;
        Ok(Self(fingerprint.into_iter().fold(address.parse()?, Address::with_fingerprint)))
    }
}

impl From<Server> for (String, Option<String>) {
    fn from(Server(address): Server) -> Self {
        (address.to_string(), address.fingerprint().map(|known| known.to_string()))
    }
}

impl Place {
    pub(super) fn new(code: GameCode, name: &FleetName, kind: PlaceKind) -> Self {
        Self { code, name: name.clone(), began: SystemTime::now(), kind }
    }

    /// Newest first. One that cannot be read is left as it is.
    pub(super) fn all(data: &Path) -> Vec<Self> {
        let paths =
            entries(&data.join("places")).filter(|path| path.extension().is_some_and(|end| end == "json"));
        let read =
            |path: PathBuf| files::read_json(&path).inspect_err(|error| tracing::warn!("{error}")).ok()?;
        let mut places: Vec<Self> = paths.filter_map(read).collect();
        places.sort_by_key(|place| Reverse(place.began));
        places
    }

    /// Whether there is a file for a place with this code, even one that cannot be read.
    pub(super) fn exists(data: &Path, code: GameCode) -> bool {
        has_entry_for(&data.join("places"), code)
    }

    fn path(&self, data: &Path) -> PathBuf {
        data.join("places").join(files::seat_name(self.code, &self.name) + ".json")
    }

    pub(super) fn save(self, data: &Path) -> Result<Self, NodeError> {
        files::write_json(&self.path(data), &self).map(|()| self)
    }

    pub(super) fn delete(&self, data: &Path) -> Result<(), NodeError> {
        fs::remove_file(self.path(data)).map_err(NodeError::storage("delete", &self.path(data)))
    }

    /// The user, and any partner.
    pub(crate) fn people(&self) -> impl Iterator<Item = &FleetName> {
        let partner =
            if let PlaceKind::Private { game, .. } = &self.kind { game.partner.as_ref() } else { None };
        [&self.name].into_iter().chain(partner)
    }

    /// Which of this computer's servers has the room, if either does.
    pub(super) fn own_rooms(&self) -> Option<OwnRooms> {
        match self.kind {
            PlaceKind::Private { .. } => Some(OwnRooms::Private),
            PlaceKind::Hosted { .. } => Some(OwnRooms::Hosted),
            PlaceKind::Elsewhere { .. } | PlaceKind::Bare { .. } => None,
        }
    }

    /// The latest game here in which the user's seat can go on.
    pub fn unfinished_game(&self, data: &Path) -> Option<GameCode> {
        let games = [self.code].into_iter().chain(saved_games(data, self.code, &self.name));
        games.rev().find(|&game| has_unfinished_seat(data, game, &self.name))
    }

    /// Whether the front page offers it.
    pub(super) fn is_in_use(&self, data: &Path) -> bool {
        match self.kind {
            PlaceKind::Hosted { is_spent, .. } => !is_spent,
            PlaceKind::Elsewhere { .. } => is_member(data, self.code, &self.name),
            PlaceKind::Private { .. } | PlaceKind::Bare { .. } => self.unfinished_game(data).is_some(),
        }
    }

    /// Whether the user came lately, or their own room has changed lately.
    pub fn is_of_this_evening(&self, data: &Path) -> bool {
        self.room_changed(data).unwrap_or(self.began).elapsed().unwrap_or_default() < EVENING
    }

    fn room_changed(&self, data: &Path) -> Option<SystemTime> {
        last_change(&self.own_rooms()?.rooms_folder(data), self.code)
    }

    /// When the user last played here. Between games, when their own room last changed.
    pub(crate) fn last_active(&self, data: &Path) -> SystemTime {
        let seat = |game| data.join("seats").join(files::seat_name(game, &self.name));
        let played =
            self.unfinished_game(data).and_then(|game| entries(&seat(game)).filter_map(modified).max());
        played.or_else(|| self.room_changed(data)).unwrap_or(self.began)
    }
}

/// Whether anything in the folder is named after this code.
pub(super) fn has_entry_for(folder: &Path, code: GameCode) -> bool {
    entries(folder)
        .any(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(code.as_str())))
}

pub(super) fn modified(path: PathBuf) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub(super) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
