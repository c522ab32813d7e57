//! The user's own part in a room that they host: `host/rooms/CODE/owner.json`, which goes with the room.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use broadside_node::{NodeError, files};
use broadside_proto::{FleetName, GameCode, v1::Settings};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::token::PageToken;

const FILE: &str = "owner.json";

/// A room that the user has opened on this computer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HostedRoom {
    /// Its code.
    #[serde(with = "As::<DisplayFromStr>")]
    pub code: GameCode,
    /// The name under which the user opened it.
    #[serde(with = "As::<DisplayFromStr>")]
    pub name: FleetName,
    /// The user's token as a member.
    #[serde(with = "As::<DisplayFromStr>")]
    pub token: PageToken,
    /// The game that was made with it, if any was.
    pub first_game: Option<Settings>,
    /// When it was opened.
    pub began: SystemTime,
    /// It was opened for one game, and has had it.
    pub(crate) is_spent: bool,
}

pub(super) fn rooms_folder(data: &Path) -> PathBuf {
    data.join("host").join("rooms")
}

fn folder(data: &Path, code: GameCode) -> PathBuf {
    rooms_folder(data).join(code.as_str())
}

impl HostedRoom {
    pub(crate) fn read(data: &Path, code: GameCode) -> Result<Option<Self>, NodeError> {
        files::read_json(&folder(data, code).join(FILE))
    }

    /// Newest first.
    pub(crate) fn all(data: &Path) -> Vec<Self> {
        let entries = fs::read_dir(rooms_folder(data)).into_iter().flatten().flatten();
        let codes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let read = |code| Self::read(data, code).inspect_err(|error| tracing::warn!("{error}")).ok()?;
        let mut rooms: Vec<_> = codes.filter_map(read).collect();
        rooms.sort_by_key(|room| Reverse(room.began));
        rooms
    }

    pub(super) fn write(&self, data: &Path) -> Result<(), NodeError> {
        files::write_json(&folder(data, self.code).join(FILE), self)
    }

    /// For a room that is not running. It is closed when this computer next hosts.
    pub(crate) fn give_up(&self, data: &Path) -> Result<(), NodeError> {
        let path = folder(data, self.code).join(FILE);
        fs::remove_file(&path).map_err(NodeError::storage("delete", &path))
    }

    /// When the room was last saved.
    pub(super) fn last_change(&self, data: &Path) -> SystemTime {
        fs::metadata(folder(data, self.code)).and_then(|folder| folder.modified()).unwrap_or(self.began)
    }
}
