//! The user's computer: it starts, resumes and repeats games.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use broadside_bots::Level;
use broadside_node::{Address, ErrorKind, NodeError, Seating, as_text, files, find_game};
use broadside_proto::{FleetName, GameCode, v1::Settings};
use serde::{Deserialize, Serialize};
use tokio::{
    net::TcpListener,
    sync::{OnceCell, mpsc, watch},
};
use tokio_util::sync::CancellationToken;

use crate::{
    Destination, Member, Mode, Owner, Party, Role, Token, Unfinished,
    party::Place,
    record::{self, Record},
    roster::Roster,
    suggested_name,
    venue::Venue,
};

#[derive(Clone, Debug)]
pub struct HomeConfig {
    pub data: PathBuf,
    /// Where a hosted game's coordinator listens. Port 0 is the port of last time, or any free one.
    pub listen: SocketAddr,
    /// The port of the guests' pages, likewise.
    pub guest_port: u16,
}

/// A new game.
#[derive(Clone, Debug)]
pub enum Plan {
    Play {
        settings: Settings,
        bots: Vec<Level>,
    },
    OneScreen {
        settings: Settings,
        partner: FleetName,
    },
    Host {
        settings: Settings,
        bots: Vec<Level>,
    },
    Create {
        settings: Settings,
        coordinator: Address,
    },
    Join(Destination),
    /// As `Join`, but without a code it looks only at games of Curuk.
    JoinCuruk(Destination),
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
        let (mode, settings, remote, bots, partner) = match plan {
            Plan::Play { settings, bots } => (Mode::Play, settings, None, bots, None),
            Plan::OneScreen { settings, partner } => {
                (Mode::OneScreen, settings, None, Vec::new(), Some(partner))
            }
            Plan::Host { settings, bots } => (Mode::Host, settings, None, bots, None),
            Plan::Create { settings, coordinator } => {
                (Mode::Join, settings, Some(coordinator), Vec::new(), None)
            }
            Plan::Join(destination) => return self.join(destination, owner, |_| true).await,
            Plan::JoinCuruk(destination) => {
                return self.join(destination, owner, |settings| settings.curuk().is_some()).await;
            }
        };
        // Refused now, these leave no half-made game behind.
        settings.check().map_err(|error| NodeError::new(ErrorKind::Invalid, error))?;
        if bots.len() >= settings.players as usize {
            return Err(NodeError::new(
                ErrorKind::Invalid,
                format_args!("a table of {} has no room for {} bots", settings.players, bots.len()),
            ));
        }
        if partner.as_ref() == Some(&owner.name) {
            return Err(NodeError::new(ErrorKind::NameTaken, "the two players need different names"));
        }
        let game = GameCode::from_number(rand::random());
        let party = self
            .seat(
                self.place(mode, remote).await?,
                game,
                Seating::CreateOrJoin(game, settings),
                owner,
                Vec::new(),
            )
            .await?;
        for level in bots {
            party.add_bot(level).await?;
        }
        if let Some(name) = partner {
            party.add(name, Role::Partner).await?;
        }
        Ok(party)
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
        self.seat(
            self.place(record.mode, record.address()?).await?,
            game,
            Seating::Resume(game),
            owner,
            Vec::new(),
        )
        .await
    }

    /// The next game, with everybody who played here seated again. Every call gives the same one.
    pub async fn rematch(&self, last: &Party) -> Result<Arc<Party>, NodeError> {
        let node = &last.owner().node;
        let game = node
            .rematch_code()
            .ok_or_else(|| NodeError::new(ErrorKind::Invalid, "the game is not over yet"))?;
        let others = last.members().into_iter().skip(1).filter(|member| !member.node.has_stopped()).collect();
        let owner = Owner { transcript: None, ..last.choices.clone() };
        let party = self
            .seat(last.place.clone(), game, Seating::CreateOrJoin(game, node.settings()), owner, others)
            .await?;
        last.next.send_replace(Some(game));
        Ok(party)
    }

    async fn seat(
        &self,
        place: Place,
        game: GameCode,
        seating: Seating,
        owner: Owner,
        others: Vec<Member>,
    ) -> Result<Arc<Party>, NodeError> {
        let folder = record::folder(self.data(), game, &owner.name);
        let slot = self.roster().slot(folder.clone());
        let gather = async || {
            let venue = self.public.get().filter(|_| place.mode == Mode::Host);
            let mut party = Party::gather(self.data(), place, owner, seating, Record::read(&folder)?).await?;
            party.invitation = venue.and_then(|venue| venue.invitation(game));
            let seated = party.members();
            for member in
                others.into_iter().filter(|member| seated.iter().all(|seated| seated.name != member.name))
            {
                party.add(member.name, member.role).await?;
            }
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
