//! A party: the seats of one game that this computer runs, outside any room. A hosted party, with its
//! guests, is only ever resumed: it was saved before there were rooms.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use broadside_bots::Level;
use broadside_node::{Address, ErrorKind, FleetChoice, Node, NodeConfig, NodeError, Seating};
use broadside_proto::{
    FleetName, GameCode,
    v1::{Forfeit, PlayerEvent, Settings, player_command::Command, player_event::Event},
};
use parking_lot::Mutex;
use tokio::{
    sync::{OnceCell, watch},
    time::timeout,
};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    farewell::PartyFarewell,
    hosting::Hosting,
    invitation::{Invitation, join_path},
    local_seat::LocalSeat,
    names::bot_names,
    plan::{OwnSeat, PlayedFrom},
    saved_party::{PartyMode, SavedParty, SeatHolder, SeatRole, party_folder},
    token::PageToken,
};

/// How long a resignation may take to reach the coordinator before the seat is simply left.
const RESIGNING: Duration = Duration::from_secs(2);

/// The coordinator at which a party plays.
#[derive(Clone, Debug)]
pub(crate) struct PartyCoordinator {
    pub(crate) mode: PartyMode,
    pub(crate) address: Address,
    /// Set for a hosted game.
    pub(crate) hosting: Option<Arc<Hosting>>,
}

/// The user's seat in one game, with those of their partner, guests and bots.
#[derive(Debug)]
pub struct Party {
    pub(crate) coordinator: PartyCoordinator,
    pub(crate) choices: OwnSeat,
    /// The rematch's code, once this computer has sat down at it.
    pub(crate) next: watch::Sender<Option<GameCode>>,
    invitation: Option<Invitation>,
    /// Set for a hosted game.
    farewell: Option<PartyFarewell>,
    own_seat: LocalSeat,
    others: Mutex<Vec<LocalSeat>>,
    /// Held while seats are taken, and while the party is saved.
    seating: tokio::sync::Mutex<()>,
    data: PathBuf,
    began: SystemTime,
    spectator: OnceCell<Node>,
    put_away: CancellationToken,
    _put_away_on_drop: DropGuard,
}

impl Party {
    /// Seats the user with their company, or with whoever an earlier run of this party had.
    pub(crate) async fn gather(
        data: &Path,
        coordinator: PartyCoordinator,
        choices: OwnSeat,
        seating: Seating,
        saved: Option<SavedParty>,
        company: Vec<SeatHolder>,
    ) -> Result<Arc<Self>, NodeError> {
        let (token, company, began) = match saved {
            Some(saved) => (saved.user.token, saved.others, saved.began),
            None => (PageToken::random(), company, None),
        };
        let mut config = coordinator.node_config(choices.name.clone(), seating, choices.played_from);
        (config.fleet, config.bot) = (choices.fleet.clone(), choices.bot);
        (config.data, config.transcript) = (Some(data.to_owned()), choices.transcript.clone());
        let user = SeatHolder { name: choices.name.clone(), role: SeatRole::User, token };
        let put_away = CancellationToken::new();
        let put_away_on_drop = put_away.clone().drop_guard();
        let own_seat = LocalSeat::start(user, choices.played_from, config, put_away.clone()).await?;
        let game = own_seat.node().game();
        let farewell = match &coordinator.hosting {
            Some(hosting) => PartyFarewell::prepare(hosting, game).await,
            None => None,
        };
        let party = Arc::new(Self {
            farewell,
            invitation: coordinator
                .hosting
                .as_ref()
                .map(|hosting| hosting.invitation(game, &join_path(game))),
            coordinator,
            choices,
            next: watch::Sender::new(None),
            own_seat,
            others: Mutex::default(),
            seating: tokio::sync::Mutex::default(),
            data: data.to_owned(),
            began: began.unwrap_or_else(SystemTime::now),
            spectator: OnceCell::new(),
            _put_away_on_drop: put_away_on_drop,
            put_away,
        });
        match party.seat_company(company).await {
            Ok(()) => Ok(party),
            Err(error) => {
                party.stop().await;
                Err(error)
            }
        }
    }

    async fn seat_company(self: &Arc<Self>, company: Vec<SeatHolder>) -> Result<(), NodeError> {
        let _seating = self.seating.lock().await;
        self.save_with(&company)?;
        for holder in company {
            // A start may have been cut short before a bot sat down. A guest without a saved seat
            // has never been given its address.
            let seating = if holder.role == SeatRole::Guest { Seating::Resume } else { Seating::Join };
            match self.start_seat(holder, seating(self.game())).await {
                // Its seat was freed or given up, or somebody else was quicker.
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::NoSuchGame
                            | ErrorKind::Removed
                            | ErrorKind::GameFull
                            | ErrorKind::NameTaken
                    ) => {}
                started => drop(started?),
            }
        }
        Ok(())
    }

    /// The game's code.
    pub fn game(&self) -> GameCode {
        self.own_seat.node().game()
    }

    /// What is played.
    pub fn settings(&self) -> Settings {
        self.own_seat.node().settings()
    }

    /// With whom.
    pub fn mode(&self) -> PartyMode {
        self.coordinator.mode
    }

    /// Set for a hosted game.
    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation.as_ref()
    }

    /// The user's seat.
    pub fn own_seat(&self) -> &LocalSeat {
        &self.own_seat
    }

    /// The user's first.
    pub fn seats(&self) -> Vec<LocalSeat> {
        [self.own_seat.clone()].into_iter().chain(self.others.lock().iter().cloned()).collect()
    }

    /// The other person at the same screen.
    pub fn partner(&self) -> Option<LocalSeat> {
        self.seats().into_iter().find(|seat| seat.role() == SeatRole::Partner)
    }

    pub(crate) fn seat_with(&self, token: PageToken) -> Option<LocalSeat> {
        self.seats().into_iter().find(|seat| seat.token() == token)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.own_seat.node().game_over().is_some()
    }

    /// Seats a bot under a name that is free.
    pub async fn add_bot(self: &Arc<Self>, level: Level) -> Result<(), NodeError> {
        let mut added = Ok(());
        for name in bot_names(self.settings().game_kind()) {
            added = self.add(SeatHolder::new(name, SeatRole::Bot(level))).await.map(drop);
            if added.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::NameTaken) {
                break;
            }
        }
        added
    }

    /// Seats a friend who has only a browser.
    pub async fn add_guest(self: &Arc<Self>, name: FleetName) -> Result<LocalSeat, NodeError> {
        self.add(SeatHolder::new(name, SeatRole::Guest)).await
    }

    /// Takes a seat for the holder.
    async fn add(self: &Arc<Self>, holder: SeatHolder) -> Result<LocalSeat, NodeError> {
        let _seating = self.seating.lock().await;
        self.others.lock().retain(|seat| !seat.is_lost());
        // A seat's file is found by its name, so a node under that name would take the seat over.
        if self.seats().iter().any(|seat| *seat.name() == holder.name) {
            let cause = format_args!("the name {} is taken in this game", holder.name);
            return Err(NodeError::new(ErrorKind::NameTaken, cause));
        }
        // Saved first, so that no crash leaves a seat at the table that nobody starts again.
        self.save_with(std::slice::from_ref(&holder))?;
        let started = self.start_seat(holder, Seating::Join(self.game())).await;
        if started.is_err() {
            self.save_with(&[])?;
        }
        started
    }

    async fn start_seat(
        self: &Arc<Self>,
        holder: SeatHolder,
        seating: Seating,
    ) -> Result<LocalSeat, NodeError> {
        let played_from = match holder.role {
            SeatRole::User | SeatRole::Partner => self.choices.played_from,
            SeatRole::Guest => PlayedFrom::Page,
            SeatRole::Bot(_) => PlayedFrom::Program,
        };
        let mut config = self.coordinator.node_config(holder.name.clone(), seating, played_from);
        config.bot = matches!(holder.role, SeatRole::Bot(_));
        config.data = Some(party_folder(&self.data, self.game(), self.own_seat.name()));
        let seat = LocalSeat::start(holder, played_from, config, self.put_away.clone()).await?;
        self.others.lock().push(seat.clone());

        // A bot whose seat was freed must not sit down again when the party is resumed.
        let (party, watched) = (Arc::downgrade(self), seat.clone());
        tokio::spawn(async move {
            watched.ended().await;
            let Some(party) = party.upgrade().filter(|_| watched.is_lost()) else { return };
            let _seating = party.seating.lock().await;
            if let Err(error) = party.save_with(&[]) {
                tracing::warn!("{error}");
            }
        });
        Ok(seat)
    }

    /// For the big screen, which sees the public log alone.
    pub async fn spectator(&self) -> Result<Node, NodeError> {
        let watch = || Node::watch(self.coordinator.address.clone(), self.game(), Some(&self.data));
        self.spectator.get_or_try_init(watch).await.cloned()
    }

    /// Completes when this computer has sat down at a rematch.
    pub async fn next_game(&self) -> GameCode {
        let next = self.next.subscribe().wait_for(Option::is_some).await.map(|next| *next);
        next.ok().flatten().expect("the party holds the sender")
    }

    /// For a host who is about to exit after the game. It completes when every friend has been sent the
    /// end, or the grace period has passed. At once for any other party.
    pub async fn farewell(&self) {
        if let Some(farewell) = self.farewell.as_ref().filter(|_| self.is_over()) {
            farewell.wait(&self.seats(), Duration::from_secs(self.settings().grace_seconds.into())).await;
        }
    }

    /// Gives up every seat, so that nobody elsewhere waits for them.
    pub(crate) async fn resign(&self) {
        let resign_all = async {
            for node in self.seats().iter().rev().map(LocalSeat::node) {
                let is_refused = node.command(Command::Resign(true)).await.is_some();
                let mut events = node.events();
                while !is_refused && events.next().await.is_some_and(|told| !is_out_for_good(&told)) {}
            }
        };
        _ = timeout(RESIGNING, resign_all).await;
    }

    pub(crate) fn saved(&self) -> SavedParty {
        let PartyCoordinator { mode, ref address, .. } = self.coordinator;
        let others = self.others.lock();
        SavedParty {
            game: self.game(),
            settings: self.settings(),
            mode,
            coordinator: (mode == PartyMode::Join)
                .then(|| (address.to_string(), address.fingerprint().map(|known| known.to_string()))),
            user: self.own_seat.holder().clone(),
            others: others.iter().filter(|seat| !seat.is_lost()).map(|seat| seat.holder().clone()).collect(),
            began: Some(self.began),
        }
    }

    fn save_with(&self, arriving: &[SeatHolder]) -> Result<(), NodeError> {
        if self.put_away.is_cancelled() {
            return Err(NodeError::new(ErrorKind::Other, "the game was put away just now: try again"));
        }
        let mut saved = self.saved();
        saved.others.extend_from_slice(arriving);
        saved.write(&self.data)
    }

    pub(crate) fn begin_to_stop(&self) {
        self.put_away.cancel();
        self.spectator.get().into_iter().for_each(Node::stop);
    }

    /// Nobody resigns: the party can be resumed as soon as this returns.
    pub(crate) async fn stop(&self) {
        self.begin_to_stop();
        for seat in self.seats() {
            seat.ended().await;
        }
    }
}

/// A ghost has been eliminated too, but has not forfeited.
fn is_out_for_good(told: &PlayerEvent) -> bool {
    match &told.event {
        Some(Event::Eliminated(out)) => out.forfeit() != Forfeit::Unspecified,
        event => matches!(event, Some(Event::GameOver(_))),
    }
}

impl PartyCoordinator {
    fn node_config(&self, name: FleetName, seating: Seating, played_from: PlayedFrom) -> NodeConfig {
        let mut config = NodeConfig::new(self.address.clone(), name, seating);
        config.fleet = FleetChoice::Ask;
        config.waits_for_ready = played_from != PlayedFrom::Program;
        config.shares_screen = self.mode == PartyMode::OneScreen;
        config
    }
}
