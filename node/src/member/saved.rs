//! A member on disk: `members/CODE-NAMEHASH/` in the data folder, under a lock of its own.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use crate::{Address, ErrorKind, NodeError, files};
use broadside_proto::{FleetName, GameCode, chain::sha256};
use serde::{Deserialize, Serialize};

use super::outbox::Outbox;

const MEMBER_FILE: &str = "member.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedMember {
    pub(super) token: String,
    /// The servers that the token may be shown to. Empty until the room has taken the member in.
    pub(super) servers: Vec<String>,
    /// The games that are not over in which this folder has taken a seat, oldest first.
    pub(super) games: Vec<String>,
    /// By game: the name of the seat that was made for this member. It is noted before that seat is saved.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) claims: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) moved: Option<SavedMove>,
}

/// The latest own link that was opened here, so that the same command finds the same member again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedMove {
    pub(super) key_hash: String,
    /// Drawn for that link. It becomes the member's once the room has taken it.
    pub(super) token: String,
    pub(super) name: String,
}

pub(super) struct MemberFile {
    folder: PathBuf,
    saved: SavedMember,
    is_new: bool,
    _lock: File,
}

/// What opened a room, so that the same command finds that room again.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedOpening {
    pub(super) token: String,
    /// Known once the site has answered.
    pub(super) room: Option<String>,
    /// Earlier ones that the site did not have, and may have again after a repair. The newest is first.
    #[serde(default)]
    pub(super) missing: Vec<String>,
}

/// Whether this data folder holds a member of that room under that name.
pub fn is_member(data: &Path, room: GameCode, name: &FleetName) -> bool {
    let saved = files::read_json::<SavedMember>(&member_folder(data, room, name).join(MEMBER_FILE));
    // One that cannot be read counts, so that entering tells what is wrong with it.
    saved.map_or(true, |saved| saved.is_some_and(|saved| !saved.servers.is_empty()))
}

/// The games in which that member has taken a seat and not seen the end, oldest first.
pub fn saved_games(data: &Path, room: GameCode, name: &FleetName) -> Vec<GameCode> {
    let saved = files::read_json::<SavedMember>(&member_folder(data, room, name).join(MEMBER_FILE));
    let games = saved.ok().flatten().into_iter().flat_map(|saved| saved.games);
    games.filter_map(|game| game.parse().ok()).collect()
}

/// For a member who is not running, of a room that is gone.
pub fn delete_member(data: &Path, room: GameCode, name: &FleetName) {
    delete_folder(&member_folder(data, room, name));
}

fn delete_folder(folder: &Path) {
    if let Err(error) = fs::remove_dir_all(folder) {
        tracing::debug!(%error, "a member's folder was left behind");
    }
}

pub(super) fn moves_into(data: &Path, room: GameCode) -> impl Iterator<Item = SavedMove> + use<> {
    let folders = fs::read_dir(data.join("members")).into_iter().flatten().flatten();
    folders
        .filter(move |folder| folder.file_name().to_string_lossy().starts_with(room.as_str()))
        .filter_map(|folder| files::read_json::<SavedMember>(&folder.path().join(MEMBER_FILE)).ok()??.moved)
}

pub(super) fn new_token() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// A host is known by its certificate, at whatever address.
pub(super) fn server_of(address: &Address) -> String {
    let by_address = || address.site_url().unwrap_or_else(|| address.to_string());
    address.fingerprint().map_or_else(by_address, |fingerprint| fingerprint.to_string())
}

pub(super) fn opening_path(data: &Path, site: &Address, name: &FleetName) -> PathBuf {
    let hash = sha256(&[server_of(site).as_bytes(), b"\n", name.key().as_bytes()]);
    data.join("members").join(format!("opened-{}.json", hex::encode(&hash[..8])))
}

fn member_folder(data: &Path, room: GameCode, name: &FleetName) -> PathBuf {
    data.join("members").join(files::seat_name(room, name))
}

impl MemberFile {
    /// The saved member, or else a new one. A `token` that is given replaces any other. It is on disk
    /// when this returns.
    pub(super) fn open(
        data: &Path,
        room: GameCode,
        name: &FleetName,
        token: Option<String>,
    ) -> Result<Self, NodeError> {
        let folder = member_folder(data, room, name);
        let (_lock, path) = (files::lock_folder(&folder)?, folder.join(MEMBER_FILE));
        let (saved, is_new) = match files::read_json::<SavedMember>(&path)? {
            Some(saved) if token.as_ref().is_none_or(|token| *token == saved.token) => (saved, false),
            _ => {
                let token = token.unwrap_or_else(new_token);
                let saved = SavedMember { token, ..Default::default() };
                files::write_json(&path, &saved).map(|()| (saved, true))?
            }
        };
        Ok(Self { folder, saved, is_new, _lock })
    }

    /// No earlier process can have shown its token to a room.
    pub(super) fn is_new(&self) -> bool {
        self.is_new
    }

    pub(super) fn outbox(&self) -> Outbox {
        Outbox::open(self.folder.join("requests.json"))
    }

    pub(super) fn saved(&self) -> &SavedMember {
        &self.saved
    }

    /// Anybody in the room knows its code, and could put that in a link to a server of their own.
    pub(super) fn check_server(&self, address: &Address) -> Result<(), NodeError> {
        match self.saved.servers.last() {
            Some(known) if !self.saved.servers.contains(&server_of(address)) => Err(NodeError::new(
                ErrorKind::Invalid,
                format_args!(
                    "this name entered a room with that code at {known}: use the same link as then, or \
                     another --name or --data"
                ),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut SavedMember)) -> Result<(), NodeError> {
        let mut changed = self.saved.clone();
        change(&mut changed);
        if changed != self.saved {
            files::write_json(&self.folder.join(MEMBER_FILE), &changed)?;
            self.saved = changed;
        }
        Ok(())
    }

    /// For a token that opens nothing any more.
    pub(super) fn discard(self) {
        delete_folder(&self.folder);
    }
}
