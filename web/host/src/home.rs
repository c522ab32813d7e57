//! The user's computer: it starts, resumes and repeats games.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use broadside_node::{Address, ErrorKind, NodeError, Seating, as_text, files, find_game};
use broadside_proto::{FleetName, GameCode, v1::Settings};
use serde::{Deserialize, Serialize};
use tokio::{
    net::TcpListener,
    sync::{OnceCell, mpsc, watch},
};
use tokio_util::sync::CancellationToken;

use crate::{
    Destination, Member, Mode, Owner, Party, Plan, Role, Token, Unfinished,
    party::Place,
    record::{self, Record, SavedMember},
    roster::Roster,
    suggested_name,
    venue::Venue,
};

#[derive(Clone, Debug)]
pub struct HomeConfig {
    pub data: PathBuf,
    /// Where a hosted game's coordinator listens. Port 0 is the port of last time, or any free one.
    /// Without it nothing is hosted, not even by resuming.
    pub listen: Option<SocketAddr>,
    /// The port of the guests' pages, likewise.
    pub guest_port: u16,
}

#[derive(Debug)]
pub struct Home {
    config: HomeConfig,
    profile: Profile,
    private: OnceCell<Arc<Venue>>,
    public: OnceCell<Arc<Venue>>,
    roster: Mutex<Roster>,
    guest_listener: mpsc::Sender<TcpListener>,
    failure: watch::Sender<Option<NodeError>>,
    alive: CancellationToken,
}

/// Kept, so that the start page's address and the suggested name stay the same.
#[derive(Debug, Serialize, Deserialize)]
struct Profile {
    #[serde(with = "as_text")]
    token: Token,
    #[serde(with = "as_text")]
    name: FleetName,
}

impl Home {
    /// Nothing listens beyond loopback until a game is hosted. Then the receiver gets the listener
    /// on which to serve the guests' pages.
    pub fn open(config: HomeConfig) -> Result<(Arc<Self>, mpsc::Receiver<TcpListener>), NodeError> {
        let path = config.data.join("profile.json");
        let profile = match files::read_json(&path)? {
            Some(profile) => profile,
            None => {
                let profile = Profile { token: Token::random(), name: suggested_name() };
                files::write_json(&path, &profile).map(|()| profile)?
            }
        };
        let (guest_listener, guests) = mpsc::channel(1);
        let (roster, failure) = (Roster::read(&config.data).into(), watch::Sender::new(None));
        let home = Self {
            config,
            profile,
            private: OnceCell::new(),
            public: OnceCell::new(),
            roster,
            guest_listener,
            failure,
            alive: CancellationToken::new(),
        };
        Ok((home.into(), guests))
    }

    pub fn data(&self) -> &Path {
        &self.config.data
    }

    /// Opens the start page.
    pub fn token(&self) -> Token {
        self.profile.token
    }

    pub fn usual_name(&self) -> FleetName {
        self.profile.name.clone()
    }

    /// Newest first.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        Record::all(self.data()).iter().filter_map(|record| record.unfinished(self.data())).collect()
    }

    /// Completes if a coordinator of this computer can no longer write its log.
    pub async fn failed(&self) -> NodeError {
        let failure = self.failure.subscribe().wait_for(Option::is_some).await.map(|failure| failure.clone());
        failure.ok().flatten().expect("the home holds the sender")
    }

    pub async fn start(&self, plan: Plan, owner: Owner) -> Result<Arc<Party>, NodeError> {
        let company = plan.company(&owner.name)?;
        let (mode, settings, remote) = match plan {
            Plan::Play { settings, .. } => (Mode::Play, settings, None),
            Plan::OneScreen { settings, .. } => (Mode::OneScreen, settings, None),
            Plan::Host { settings, .. } => (Mode::Host, settings, None),
            Plan::Create { settings, coordinator } => (Mode::Join, settings, Some(coordinator)),
            Plan::Join(destination) => return self.join(destination, owner, |_| true).await,
            Plan::JoinCuruk(destination) => {
                return self.join(destination, owner, |settings| settings.curuk().is_some()).await;
            }
        };
        settings.check().map_err(|error| NodeError::new(ErrorKind::Invalid, error))?;
        let (place, game) = (self.place(mode, remote).await?, GameCode::from_number(rand::random()));
        self.seat(place, game, Seating::CreateOrJoin(game, settings), owner, company).await
    }

    async fn join(
        &self,
        Destination { address, game }: Destination,
        owner: Owner,
        wanted: fn(Settings) -> bool,
    ) -> Result<Arc<Party>, NodeError> {
        let game = match game {
            Some(game) => game,
            None => find_game(&address, &owner.name, Some(self.data()), wanted).await?,
        };
        self.seat(Place { mode: Mode::Join, address }, game, Seating::Join(game), owner, Vec::new()).await
    }

    /// With its guests and bots.
    pub async fn resume(&self, game: GameCode, owner: Owner) -> Result<Arc<Party>, NodeError> {
        let missing = || {
            NodeError::new(
                ErrorKind::NoSuchGame,
                format_args!("{} has no saved seat in game {game}", owner.name),
            )
        };
        let record = Record::read(&record::folder(self.data(), game, &owner.name))?.ok_or_else(missing)?;
        let place = self.place(record.mode, record.address()?).await?;
        self.seat(place, game, Seating::Resume(game), owner, Vec::new()).await
    }

    /// The next game, and this member's seat in it. Every call gives the same game. The owner and
    /// the bots sit down with whoever asks first; a guest, who may have gone home, only by asking.
    pub async fn rematch(&self, last: &Party, asking: &Member) -> Result<(Arc<Party>, Member), NodeError> {
        let not_over = || NodeError::new(ErrorKind::Invalid, "the game is not over yet");
        let game = asking.node.rematch_code().ok_or_else(not_over)?;
        let stays = |member: &Member| {
            matches!(member.role, Role::Bot(_) | Role::Partner) && !member.node.has_stopped()
        };
        let company =
            last.members().into_iter().filter(stays).map(|member| SavedMember::new(member.name, member.role));
        let seating = Seating::CreateOrJoin(game, asking.node.settings());
        let party =
            self.seat(last.place.clone(), game, seating, last.choices.again(), company.collect()).await?;
        let is_asking = |member: &Member| (&member.name, member.role) == (&asking.name, asking.role);
        let seated = match party.members().into_iter().find(is_asking) {
            Some(seated) => seated,
            None => party.add(asking.name.clone(), asking.role).await?,
        };
        last.next.send_replace(Some(game));
        asking.node.offer_rematch().await;
        Ok((party, seated))
    }

    async fn seat(
        &self,
        place: Place,
        game: GameCode,
        seating: Seating,
        owner: Owner,
        company: Vec<SavedMember>,
    ) -> Result<Arc<Party>, NodeError> {
        let folder = record::folder(self.data(), game, &owner.name);
        let slot = self.roster().slot(folder.clone());
        let gather = async || {
            let venue = self.public.get().filter(|_| place.mode == Mode::Host);
            let mut party =
                Party::gather(self.data(), place, owner, seating, Record::read(&folder)?, company).await?;
            party.invitation = venue.and_then(|venue| venue.invitation(game));
            Ok(Arc::new(party))
        };
        slot.get_or_try_init(gather).await.cloned()
    }

    /// The seat whose page has this token. A party that is not running is resumed for it.
    pub async fn member(&self, token: Token) -> Result<(Arc<Party>, Member), NodeError> {
        let find = |party: &Arc<Party>| {
            Some((party.clone(), party.members().into_iter().find(|member| member.token == token)?))
        };
        let unknown = || NodeError::new(ErrorKind::NoSuchGame, "this address belongs to no seat");
        if let Some(found) = self.roster().running().find_map(find) {
            return Ok(found);
        }
        let folder = self.roster().folder_of(token).ok_or_else(unknown)?;
        let record = Record::read(&folder)?.ok_or_else(unknown)?;
        find(&self.resume(record.game, Owner::named(record.owner.name)).await?).ok_or_else(unknown)
    }

    pub fn running(&self, game: GameCode) -> Option<Arc<Party>> {
        self.roster().running().find(|party| party.game() == game).cloned()
    }

    /// Stops every node and coordinator, ready to resume.
    pub async fn close(&self) {
        self.roster().running().for_each(|party| party.stop());
        for venue in [&self.private, &self.public].into_iter().filter_map(OnceCell::get) {
            venue.coordinator.shutdown().await;
        }
    }

    async fn place(&self, mode: Mode, remote: Option<Address>) -> Result<Place, NodeError> {
        let HomeConfig { ref data, listen, guest_port } = self.config;
        let private = async || Venue::private(&data.join("play")).await.map(|venue| self.watch_over(venue));
        let public = async || {
            let not_here =
                || NodeError::new(ErrorKind::Invalid, "that is a hosted game: resume it with broadside host");
            let listen = listen.ok_or_else(not_here)?;
            let (venue, guests) = Venue::public(&data.join("host"), listen, guest_port).await?;
            // Whoever serves no pages has dropped the receiver.
            let _ = self.guest_listener.try_send(guests);
            Ok::<_, NodeError>(self.watch_over(venue))
        };
        let address = match (remote, mode) {
            (Some(address), _) => address,
            (None, Mode::Host) => self.public.get_or_try_init(public).await?.address(),
            (None, _) => self.private.get_or_try_init(private).await?.address(),
        };
        Ok(Place { mode, address })
    }

    fn watch_over(&self, venue: Venue) -> Arc<Venue> {
        let venue = Arc::new(venue);
        let (watched, failure, alive) = (venue.clone(), self.failure.clone(), self.alive.clone());
        tokio::spawn(async move {
            if let Some(error) = alive.run_until_cancelled(watched.coordinator.failed()).await {
                failure.send_replace(Some(NodeError::new(ErrorKind::Storage, error)));
            }
        });
        venue
    }

    fn roster(&self) -> MutexGuard<'_, Roster> {
        self.roster.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        self.alive.cancel();
    }
}
