//! The games in a data folder, as the start page lists them.

use std::{cmp::Reverse, collections::HashMap, path::Path, time::SystemTime};

use broadside_bots::Level;
use broadside_node::{Transcript, files, transcript_path};
use broadside_proto::{
    FleetName, GameCode,
    v1::{Settings, Standing},
};
use parking_lot::Mutex;
use serde::Deserialize;

use crate::{
    saved_party::{PartyMode, SavedParty},
    token::PageToken,
};

const RECENT_GAMES: usize = 10;

/// A game that can be resumed.
#[derive(Clone, Debug)]
pub struct UnfinishedGame {
    /// Its code.
    pub game: GameCode,
    /// The user's name in it.
    pub name: FleetName,
    /// What is played.
    pub settings: Settings,
    /// With whom.
    pub mode: PartyMode,
    /// The bots that this computer runs in it.
    pub bots: Vec<Level>,
    /// When the user sat down.
    pub began: SystemTime,
    /// The last round or ply in which the user fired or moved; 0 before the first.
    pub round: u32,
}

/// A game whose log has closed.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    /// Its code.
    pub game: GameCode,
    /// The user's name in it.
    pub name: FleetName,
    /// What was played.
    pub settings: Settings,
    /// With whom.
    pub mode: PartyMode,
    /// When the user sat down.
    pub began: SystemTime,
    /// Opens the user's seat and the replay.
    pub token: PageToken,
    /// How the user did.
    pub standing: Standing,
    /// From 1, by score, and among equal scores a survivor first. Equal results share a place.
    pub place: usize,
}

/// The one that was played last comes first.
pub(crate) fn unfinished_games(data: &Path) -> Vec<UnfinishedGame> {
    let unfinished = SavedParty::all(data).into_iter().filter(|saved| saved.is_unfinished(data));
    let describe = |saved: SavedParty| {
        let bots = saved.others.iter().filter_map(|holder| holder.role.bot_level());
        UnfinishedGame {
            game: saved.game,
            settings: saved.settings,
            mode: saved.mode,
            bots: bots.collect(),
            began: saved.began.unwrap_or(SystemTime::UNIX_EPOCH),
            round: last_round_played(&saved.own_seat_folder(data)).unwrap_or(0),
            name: saved.user.name,
        }
    };
    unfinished.map(describe).collect()
}

/// Reads no more of a seat's file than that, and so takes no lock and meets no secret.
fn last_round_played(seat_folder: &Path) -> Option<u32> {
    #[derive(Deserialize)]
    struct SeatExcerpt {
        memory: StateExcerpt,
    }
    #[derive(Deserialize)]
    struct StateExcerpt {
        pick: HashMap<String, PickExcerpt>,
    }
    #[derive(Deserialize)]
    struct PickExcerpt {
        #[serde(alias = "ply")]
        round: u32,
    }
    let seat: SeatExcerpt = files::read_json(&seat_folder.join("seat.json")).ok()??;
    seat.memory.pick.into_values().next().map(|pick| pick.round)
}

/// Remembers the last list, since each result takes an audit.
#[derive(Debug, Default)]
pub(crate) struct RecentGames(Mutex<Vec<FinishedGame>>);

impl RecentGames {
    /// Newest first.
    pub(crate) fn list(&self, data: &Path) -> Vec<FinishedGame> {
        let mut known = self.0.lock();
        let mut parties = SavedParty::all(data);
        parties.sort_by_key(|saved| Reverse(saved.began));
        let finished = parties.into_iter().filter(|saved| !saved.is_unfinished(data)).filter_map(|saved| {
            known.iter().find(|game| game.token == saved.user.token).cloned().or_else(|| audit(data, saved))
        });
        *known = finished.take(RECENT_GAMES).collect();
        known.clone()
    }
}

/// `None` for a game without a transcript, such as one that was cancelled.
fn audit(data: &Path, saved: SavedParty) -> Option<FinishedGame> {
    let SavedParty { game, settings, mode, user, began, .. } = saved;
    let standings = Transcript::read(transcript_path(data, game)).ok()?.audit().standings;
    let standing = standings.iter().find(|standing| standing.fleet == user.name.as_str())?.clone();
    let result = |standing: &Standing| (standing.winner, standing.score, standing.survivor);
    let place = 1 + standings.iter().filter(|other| result(other) > result(&standing)).count();
    Some(FinishedGame {
        game,
        name: user.name,
        settings,
        mode,
        began: began?,
        token: user.token,
        standing,
        place,
    })
}
