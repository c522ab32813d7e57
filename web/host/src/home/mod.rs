//! The user's computer: it starts, resumes and repeats games.

mod coordinators;
mod rematch;
mod seating;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
};

use broadside_coordinator::Entrance;
use broadside_node::{NodeError, files};
use broadside_proto::{FleetName, GameCode};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tokio::{net::TcpListener, sync::mpsc};

use self::coordinators::OwnCoordinators;
use crate::{
    history::{FinishedGame, RecentGames, UnfinishedGame, unfinished_games},
    names::suggested_name,
    running::RunningParties,
    saved_party::SavedParty,
    token::PageToken,
};

/// What a [`Home`] is opened with.
#[derive(Clone, Debug)]
pub struct HomeConfig {
    /// The data folder.
    pub data: PathBuf,
    /// Where a hosted game's coordinator listens. Port 0 is the port of last time, or any free one.
    /// Without it nothing is hosted, not even by resuming.
    pub listen: Option<SocketAddr>,
    /// The port of the guests' pages, likewise.
    pub guest_port: u16,
}

/// The games of one data folder.
#[derive(Debug)]
pub struct Home {
    data: PathBuf,
    profile: Profile,
    coordinators: OwnCoordinators,
    parties: Mutex<RunningParties>,
    recent: RecentGames,
}

/// Kept, so that the start page's address and the suggested name stay the same.
#[derive(Debug, Serialize, Deserialize)]
struct Profile {
    #[serde(with = "As::<DisplayFromStr>")]
    token: PageToken,
    #[serde(with = "As::<DisplayFromStr>")]
    name: FleetName,
}

impl Home {
    /// Nothing listens beyond loopback until a game is hosted. Then the receiver gets the listener
    /// on which to serve the guests' pages.
    pub fn open(config: HomeConfig) -> Result<(Arc<Self>, mpsc::Receiver<TcpListener>), NodeError> {
        let HomeConfig { data, listen, guest_port } = config;
        let path = data.join("profile.json");
        let profile = match files::read_json(&path)? {
            Some(profile) => profile,
            None => {
                let profile = Profile { token: PageToken::random(), name: suggested_name() };
                files::write_json(&path, &profile).map(|()| profile)?
            }
        };
        let (coordinators, guests) = OwnCoordinators::new(data.clone(), listen, guest_port);
        let parties = RunningParties::read(&data).into();
        Ok((Self { data, profile, coordinators, parties, recent: RecentGames::default() }.into(), guests))
    }

    /// The data folder.
    pub fn data(&self) -> &Path {
        &self.data
    }

    /// Opens the start page.
    pub fn token(&self) -> PageToken {
        self.profile.token
    }

    /// The user's name when they give none.
    pub fn usual_name(&self) -> FleetName {
        self.profile.name.clone()
    }

    /// The games that can be resumed, the one last sat down at first.
    pub fn unfinished(&self) -> Vec<UnfinishedGame> {
        unfinished_games(&self.data)
    }

    /// The last ten finished games, newest first. It blocks while it audits those that it has not yet.
    pub fn recent(&self) -> Vec<FinishedGame> {
        self.recent.list(&self.data)
    }

    /// Deletes the user's seat in a game, with its guests and bots. Whoever plays on elsewhere sees
    /// them resign, or stay away if the game was not running.
    pub async fn discard(&self, game: GameCode, name: &FleetName) -> Result<(), NodeError> {
        let saved = SavedParty::of(&self.data, game, name)?;
        let running = self.parties.lock().forget(&saved.folder(&self.data));
        if let Some(party) = running {
            if !party.mode().is_local() {
                party.resign().await;
            }
            party.stop().await;
        }
        saved.delete(&self.data)
    }

    /// Completes if a coordinator of this computer can no longer write its log.
    pub async fn failed(&self) -> NodeError {
        self.coordinators.failed().await
    }

    /// The way in to the coordinator of the hosted games, once there is one.
    pub fn hosted_entrance(&self) -> Option<Entrance> {
        self.coordinators.public_entrance()
    }

    /// Stops every node and coordinator, ready to resume.
    pub async fn close(&self) {
        let running: Vec<_> = self.parties.lock().iter().cloned().collect();
        for party in running {
            party.stop().await;
        }
        self.coordinators.shutdown().await;
    }
}
