//! The user's computer: it starts, resumes and repeats games.

mod coordinators;
mod rematch;
mod seating;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use broadside_node::{NodeError, files};
use broadside_proto::{FleetName, GameCode};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tokio::{net::TcpListener, sync::mpsc};

use self::coordinators::OwnCoordinators;
use crate::{
    history::{FinishedGame, RecentGames, UnfinishedGame, unfinished_games},
    hosting::{HostedRoom, Hosting, HostingConfig},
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
    /// Without it nothing is hosted, not even by resuming.
    pub hosting: Option<HostingConfig>,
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
        let HomeConfig { data, hosting } = config;
        let path = data.join("profile.json");
        let profile = match files::read_json(&path)? {
            Some(profile) => profile,
            None => {
                let profile = Profile { token: PageToken::random(), name: suggested_name() };
                files::write_json(&path, &profile).map(|()| profile)?
            }
        };
        let (coordinators, guests) = OwnCoordinators::new(data.clone(), hosting);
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
    /// them resign, or stay away if the game was not running. Given a hosted room's code, it closes that room.
    pub async fn discard(&self, game: GameCode, name: &FleetName) -> Result<(), NodeError> {
        if let Some(room) = HostedRoom::read(&self.data, game)? {
            let Some(hosting) = self.coordinators.running_hosting() else { return room.give_up(&self.data) };
            hosting.close_room(game).await;
            return Ok(());
        }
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

    /// This computer's rooms, which are open to the network from now on.
    pub async fn hosting(&self) -> Result<Arc<Hosting>, NodeError> {
        self.coordinators.hosting().await
    }

    /// The same, if they are open already or the user has a saved room that is `wanted`.
    pub async fn hosting_for(
        &self,
        wanted: impl Fn(&HostedRoom) -> bool,
    ) -> Result<Option<Arc<Hosting>>, NodeError> {
        match self.coordinators.running_hosting() {
            None if self.hosted_rooms().iter().any(wanted) => self.hosting().await.map(Some),
            running => Ok(running),
        }
    }

    /// The rooms that the user can go back to, newest first.
    pub fn hosted_rooms(&self) -> Vec<HostedRoom> {
        HostedRoom::all(&self.data).into_iter().filter(|room| !room.is_spent).collect()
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
