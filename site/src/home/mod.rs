//! The user's computer: its data folder, its rooms, and the places that its user has here and elsewhere.

mod bare_seat;
mod conversion;
mod history;
mod joining;
mod own_rooms;
mod own_server;
mod place;
mod shown;
mod taken_place;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use broadside_node::{ErrorKind, NodeError, files};
use broadside_proto::FleetName;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tokio::sync::{OnceCell, watch};

pub use self::{
    bare_seat::BareSeat,
    joining::Joining,
    place::{Place, PlaceKind, PrivateGame},
    taken_place::{Entered, OwnSeat, TakenPlace},
};
pub(crate) use self::{
    history::RecentGame,
    own_server::{OwnRooms, OwnServer},
};
use self::{history::RecentGames, shown::ShownPlaces};
use crate::{Hosting, HostingConfig, Token, names::suggested_name};

/// What a [`Home`] is opened with.
#[derive(Clone, Debug)]
pub struct HomeConfig {
    /// The data folder.
    pub data: PathBuf,
    /// Without it nothing is hosted, not even by going back to a room.
    pub hosting: Option<HostingConfig>,
}

/// All that one data folder holds. Each server starts when a room first needs it.
#[derive(Debug)]
pub struct Home {
    data: PathBuf,
    profile: Profile,
    hosting_config: Option<HostingConfig>,
    private: OnceCell<OwnServer>,
    hosting: OnceCell<Hosting>,
    failure: watch::Sender<Option<NodeError>>,
    shown: ShownPlaces,
    recent: RecentGames,
}

/// Kept, so that the page's address and the suggested name stay the same.
#[derive(Debug, Serialize, Deserialize)]
struct Profile {
    token: Token,
    #[serde(with = "As::<DisplayFromStr>")]
    name: FleetName,
}

impl Home {
    /// Nothing listens beyond loopback until a room is hosted.
    pub fn open(HomeConfig { data, hosting: hosting_config }: HomeConfig) -> Result<Arc<Self>, NodeError> {
        let path = data.join("profile.json");
        let profile = match files::read_json(&path)? {
            Some(profile) => profile,
            None => {
                let profile = Profile { token: Token::random(), name: suggested_name() };
                files::write_json(&path, &profile).map(|()| profile)?
            }
        };
        conversion::convert(&data);
        let (private, hosting, failure, shown, recent) = Default::default();
        Ok(Self { data, profile, hosting_config, private, hosting, failure, shown, recent }.into())
    }

    /// The data folder.
    pub fn data(&self) -> &Path {
        &self.data
    }

    pub(crate) fn token(&self) -> Token {
        self.profile.token
    }

    /// The user's name when they give none.
    pub fn usual_name(&self) -> FleetName {
        self.profile.name.clone()
    }

    /// The user's rooms and unfinished games, newest first.
    pub fn places(&self) -> Vec<Place> {
        let (in_use, others): (_, Vec<_>) =
            Place::all(&self.data).into_iter().partition(|one| one.is_in_use(&self.data));
        for place in
            others.iter().filter(|one| one.own_rooms().is_none() && !one.is_of_this_evening(&self.data))
        {
            // It does no harm where it stays.
            _ = place.delete(&self.data);
        }
        in_use
    }

    pub(crate) fn can_host(&self) -> bool {
        self.hosting_config.is_some()
    }

    /// This computer's rooms for friends, which are open to the network from now on.
    pub async fn hosting(&self) -> Result<&Hosting, NodeError> {
        self.host_at(self.hosting_config.as_ref()).await
    }

    async fn host_as_before(&self) -> Result<&Hosting, NodeError> {
        let config = self.hosting_config.as_ref().map(|given| given.or_as_before(&self.data)).transpose()?;
        self.host_at(config.as_ref()).await
    }

    async fn host_at(&self, config: Option<&HostingConfig>) -> Result<&Hosting, NodeError> {
        let elsewhere =
            || NodeError::new(ErrorKind::Invalid, "that is a hosted game: resume it with broadside host");
        let start = async || {
            let hosting = Hosting::start(&self.data, config.ok_or_else(elsewhere)?).await?;
            for room in self.look_after(OwnRooms::Hosted, &hosting.own).await {
                hosting.copy_transcripts(room, self.data.clone()).await;
            }
            Ok(hosting)
        };
        self.hosting.get_or_try_init(start).await
    }

    async fn own_server(&self, rooms: OwnRooms) -> Result<&OwnServer, NodeError> {
        let start = async || {
            let private = OwnServer::start_private(&self.data).await?;
            self.look_after(rooms, &private).await;
            Ok(private)
        };
        match rooms {
            OwnRooms::Private => self.private.get_or_try_init(start).await,
            OwnRooms::Hosted => Ok(&self.hosting().await?.own),
        }
    }

    /// Completes if a coordinator of this computer can no longer write its log.
    pub async fn failed(&self) -> NodeError {
        let failure = self.failure.subscribe().wait_for(Option::is_some).await.map(|failure| failure.clone());
        failure.ok().flatten().expect("this holds the sender")
    }

    /// Stops every node and server, ready to resume.
    pub async fn close(&self) {
        for member in self.shown.running().iter().flat_map(|taken| taken.members()) {
            member.stop().await;
        }
        for own in self.private.get().into_iter().chain(self.hosting.get().map(|hosting| &hosting.own)) {
            own.server.shutdown().await;
        }
    }
}
