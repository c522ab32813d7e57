//! A party on disk: `parties/CODE-NAMEHASH/party.json`. That folder is also the data folder of its
//! guests and bots, so that no guest can take over another seat of this user by its name.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use broadside_bots::Level;
use broadside_node::{Address, NodeError, as_text, files, has_unfinished_seat};
use broadside_proto::{FleetName, GameCode, v1::Settings};
use serde::{Deserialize, Serialize};

use crate::Token;

const FILE: &str = "party.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Against bots.
    Play,
    /// Two people at this computer.
    OneScreen,
    Host,
    /// At somebody else's coordinator.
    Join,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// The user of this computer.
    Owner,
    /// The other person at the same screen.
    Partner,
    Guest,
    Bot(#[serde(with = "as_text")] Level),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(with = "as_text")]
    pub(crate) game: GameCode,
    pub(crate) settings: Settings,
    pub(crate) mode: Mode,
    /// For `Mode::Join`: the address, and its fingerprint if one was given.
    pub(crate) coordinator: Option<(String, Option<String>)>,
    pub(crate) owner: SavedMember,
    pub(crate) others: Vec<SavedMember>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedMember {
    #[serde(with = "as_text")]
    pub(crate) name: FleetName,
    pub(crate) role: Role,
    #[serde(with = "as_text")]
    pub(crate) token: Token,
}

impl SavedMember {
    pub(crate) fn new(name: FleetName, role: Role) -> Self {
        Self { name, role, token: Token::random() }
    }
}

/// A game that can be resumed.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub game: GameCode,
    pub name: FleetName,
    pub settings: Settings,
    pub mode: Mode,
    pub bots: Vec<Level>,
}

pub(crate) fn folder(data: &Path, game: GameCode, owner: &FleetName) -> PathBuf {
    data.join("parties").join(files::seat_name(game, owner))
}

impl Record {
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>, NodeError> {
        files::read_json(&folder.join(FILE))
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<(), NodeError> {
        files::write_json(&folder.join(FILE), self)
    }

    /// Every party in the data folder, newest first. Old finished ones are deleted on the way.
    pub(crate) fn all(data: &Path) -> Vec<Self> {
        let mut found = Vec::new();
        for folder in
            fs::read_dir(data.join("parties")).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            let saved_at = fs::metadata(folder.join(FILE)).and_then(|file| file.modified()).ok();
            let is_old = saved_at.and_then(|time| time.elapsed().ok()) > Some(files::KEEP_FINISHED);
            match Self::read(&folder) {
                Ok(Some(record)) if is_old && record.unfinished(data).is_none() => {
                    if let Err(error) = fs::remove_dir_all(&folder) {
                        tracing::debug!(%error, "an old game's folder was left behind");
                    }
                }
                Ok(record) => found.extend(record.map(|record| (Reverse(saved_at), record))),
                Err(error) => tracing::warn!("{error}"),
            }
        }
        found.sort_by_key(|&(saved_at, _)| saved_at);
        found.into_iter().map(|(_, record)| record).collect()
    }

    pub(crate) fn unfinished(&self, data: &Path) -> Option<Unfinished> {
        let Self { game, settings, mode, .. } = *self;
        let bots = self.others.iter().filter_map(|member| match member.role {
            Role::Bot(level) => Some(level),
            _ => None,
        });
        let name = self.owner.name.clone();
        has_unfinished_seat(data, game, &name).then(|| Unfinished {
            game,
            name,
            settings,
            mode,
            bots: bots.collect(),
        })
    }

    pub(crate) fn address(&self) -> Result<Option<Address>, NodeError> {
        let Some((address, fingerprint)) = &self.coordinator else { return Ok(None) };
        let fingerprint = fingerprint.as_deref().map(str::parse).transpose()?;
        Ok(Some(fingerprint.into_iter().fold(address.parse()?, Address::with_fingerprint)))
    }
}
