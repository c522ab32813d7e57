//! A party on disk: `parties/CODE-NAMEHASH/party.json`. That folder is also the data folder of its
//! guests and bots, so that no guest can take over another seat of this user by its name.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use broadside_bots::Level;
use broadside_node::{Address, ErrorKind, NodeError, files, has_unfinished_seat};
use broadside_proto::{FleetName, GameCode, v1::Settings};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::token::PageToken;

const FILE: &str = "party.json";

/// With whom a party plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PartyMode {
    /// Against bots.
    Play,
    /// Two people at this computer.
    OneScreen,
    /// With invited friends, from before there were rooms.
    Host,
    /// At somebody else's coordinator.
    Join,
}

impl PartyMode {
    /// Nobody plays from another device.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Play | Self::OneScreen)
    }
}

/// Who plays a seat that this computer runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SeatRole {
    /// The user of this computer.
    #[serde(rename = "owner")]
    User,
    /// The other person at the same screen.
    Partner,
    /// A friend with only a browser.
    Guest,
    /// A computer player.
    Bot(#[serde(with = "As::<DisplayFromStr>")] Level),
}

impl SeatRole {
    /// `None` for a person.
    pub fn bot_level(self) -> Option<Level> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedParty {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) game: GameCode,
    pub(crate) settings: Settings,
    pub(crate) mode: PartyMode,
    /// For `PartyMode::Join`: the address, and its fingerprint if one was given.
    pub(crate) coordinator: Option<(String, Option<String>)>,
    #[serde(rename = "owner")]
    pub(crate) user: SeatHolder,
    pub(crate) others: Vec<SeatHolder>,
    /// A file without it gets the time at which it was written.
    pub(crate) began: Option<SystemTime>,
}

/// Whose a seat is. The token alone proves it: a name is only a label.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatHolder {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) name: FleetName,
    pub(crate) role: SeatRole,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) token: PageToken,
}

impl SeatHolder {
    pub(crate) fn new(name: FleetName, role: SeatRole) -> Self {
        Self { name, role, token: PageToken::random() }
    }
}

pub(crate) fn party_folder(data: &Path, game: GameCode, user: &FleetName) -> PathBuf {
    data.join("parties").join(files::seat_name(game, user))
}

fn saved_at(folder: &Path) -> Option<SystemTime> {
    fs::metadata(folder.join(FILE)).and_then(|file| file.modified()).ok()
}

impl SavedParty {
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>, NodeError> {
        let saved: Option<Self> = files::read_json(&folder.join(FILE))?;
        Ok(saved.map(|saved| Self { began: saved.began.or_else(|| saved_at(folder)), ..saved }))
    }

    /// The party that this user must have in this game.
    pub(crate) fn of(data: &Path, game: GameCode, user: &FleetName) -> Result<Self, NodeError> {
        Self::read(&party_folder(data, game, user))?.ok_or_else(|| {
            NodeError::new(ErrorKind::NoSuchGame, format_args!("{user} has no saved seat in game {game}"))
        })
    }

    pub(crate) fn write(&self, data: &Path) -> Result<(), NodeError> {
        files::write_json(&self.folder(data).join(FILE), self)
    }

    /// Every party in the data folder, the one saved last first. Old finished ones are deleted on the way.
    pub(crate) fn all(data: &Path) -> Vec<Self> {
        let mut found = Vec::new();
        for folder in
            fs::read_dir(data.join("parties")).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            let saved_at = saved_at(&folder);
            let is_old = saved_at.and_then(|time| time.elapsed().ok()) > Some(files::KEEP_FINISHED);
            match Self::read(&folder) {
                Ok(Some(saved)) if is_old && !saved.is_unfinished(data) => {
                    if let Err(error) = fs::remove_dir_all(&folder) {
                        tracing::debug!(%error, "an old game's folder was left behind");
                    }
                }
                Ok(saved) => found.extend(saved.map(|saved| (Reverse(saved_at), saved))),
                Err(error) => tracing::warn!("{error}"),
            }
        }
        found.sort_by_key(|&(saved_at, _)| saved_at);
        found.into_iter().map(|(_, saved)| saved).collect()
    }

    pub(crate) fn folder(&self, data: &Path) -> PathBuf {
        party_folder(data, self.game, &self.user.name)
    }

    /// The user's own seat lies beside those of nodes that have no party.
    pub(crate) fn own_seat_folder(&self, data: &Path) -> PathBuf {
        data.join("seats").join(files::seat_name(self.game, &self.user.name))
    }

    pub(crate) fn is_unfinished(&self, data: &Path) -> bool {
        has_unfinished_seat(data, self.game, &self.user.name)
    }

    pub(crate) fn holds(&self, token: PageToken) -> bool {
        self.others.iter().chain([&self.user]).any(|holder| holder.token == token)
    }

    pub(crate) fn address(&self) -> Result<Option<Address>, NodeError> {
        let Some((address, fingerprint)) = &self.coordinator else { return Ok(None) };
        let fingerprint = fingerprint.as_deref().map(str::parse).transpose()?;
        Ok(Some(fingerprint.into_iter().fold(address.parse()?, Address::with_fingerprint)))
    }

    /// With the user's own seat, unless another process plays it.
    pub(crate) fn delete(&self, data: &Path) -> Result<(), NodeError> {
        let seat = self.own_seat_folder(data);
        drop(files::lock_folder(&seat)?);
        [seat, self.folder(data)]
            .iter()
            .try_for_each(|folder| fs::remove_dir_all(folder).map_err(NodeError::storage("delete", folder)))
    }
}
