//! A party: the seats of one game that this computer runs.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use broadside_bots::Level;
use broadside_node::{
    Address, ErrorKind, FleetChoice, Node, NodeConfig, NodeError, Seating, autopilot, has_unfinished_seat,
};
use broadside_proto::{FleetName, GameCode};
use tokio::sync::{OnceCell, watch};

use crate::{
    Invitation, Mode, Role, Token,
    names::bot_names,
    record::{self, Record, SavedMember},
};

/// The user's own seat.
#[derive(Clone, Debug)]
pub struct Owner {
    pub name: FleetName,
    pub fleet: FleetChoice,
    pub bot: bool,
    pub transcript: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: FleetName,
    pub role: Role,
    /// Opens this seat's page.
    pub token: Token,
    pub node: Node,
}

/// Where a party plays.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) mode: Mode,
    pub(crate) address: Address,
}

#[derive(Debug)]
pub struct Party {
    pub(crate) place: Place,
    pub(crate) choices: Owner,
    pub(crate) invitation: Option<Invitation>,
    owner: Member,
    others: Mutex<Vec<Member>>,
    data: PathBuf,
    spectator: OnceCell<Node>,
    /// The rematch's code, once this computer has sat down at it.
    pub(crate) next: watch::Sender<Option<GameCode>>,
}

impl Owner {
    /// A person, who places the fleet by hand.
    pub fn named(name: FleetName) -> Self {
        Self { name, fleet: FleetChoice::Ask, bot: false, transcript: None }
    }

    /// For a rematch. Everybody has just seen the fleet of a fleet file.
    pub(crate) fn again(&self) -> Self {
        let fleet = if self.fleet == FleetChoice::Random { FleetChoice::Random } else { FleetChoice::Ask };
        Self { fleet, transcript: None, ..self.clone() }
    }
}

impl Member {
    fn saved(&self) -> SavedMember {
        SavedMember { name: self.name.clone(), role: self.role, token: self.token }
    }
}

impl Party {
    /// Seats the owner with their company, or with whoever an earlier run of this party had.
    pub(crate) async fn gather(
        data: &Path,
        place: Place,
        choices: Owner,
        seating: Seating,
        saved: Option<Record>,
        company: Vec<SavedMember>,
    ) -> Result<Self, NodeError> {
        let mut config = NodeConfig::new(place.address.clone(), choices.name.clone(), seating);
        (config.fleet, config.bot) = (choices.fleet.clone(), choices.bot);
        (config.data, config.transcript) = (Some(data.to_owned()), choices.transcript.clone());
        let token = saved.as_ref().map_or_else(Token::random, |saved| saved.owner.token);
        let owner =
            Member { name: choices.name.clone(), role: Role::Owner, token, node: Node::start(config).await? };
        let party = Self {
            place,
            choices,
            invitation: None,
            owner,
            others: Mutex::default(),
            data: data.to_owned(),
            spectator: OnceCell::new(),
            next: watch::Sender::new(None),
        };
        // Only a hosted game can have lost members on purpose; elsewhere a missing seat is a start cut short.
        let is_resumed_host = saved.is_some() && party.mode() == Mode::Host;
        let seating =
            if is_resumed_host { Seating::Resume(party.game()) } else { Seating::Join(party.game()) };
        let company = saved.map_or(company, |saved| saved.others);
        party.save(company.iter().cloned())?;
        for member in company {
            match party.start_member(member, seating).await {
                Ok(member) => party.others().push(member),
                // Its seat was freed or given up, or somebody else was quicker.
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::NoSuchGame | ErrorKind::Removed | ErrorKind::GameFull
                    ) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(party)
    }

    pub fn game(&self) -> GameCode {
        self.owner.node.game()
    }

    pub fn mode(&self) -> Mode {
        self.place.mode
    }

    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation.as_ref()
    }

    pub fn owner(&self) -> &Member {
        &self.owner
    }

    /// The owner first.
    pub fn members(&self) -> Vec<Member> {
        [self.owner.clone()].into_iter().chain(self.others().iter().cloned()).collect()
    }

    pub fn partner(&self) -> Option<Member> {
        self.others().iter().find(|member| member.role == Role::Partner).cloned()
    }

    pub async fn add_bot(&self, level: Level) -> Result<(), NodeError> {
        let mut added = Ok(());
        for name in bot_names() {
            added = self.add(name, Role::Bot(level)).await.map(drop);
            if added.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::NameTaken) {
                break;
            }
        }
        added
    }

    pub async fn add(&self, name: FleetName, role: Role) -> Result<Member, NodeError> {
        let taken =
            NodeError::new(ErrorKind::NameTaken, format_args!("the name {name} is taken in this game"));
        // A member whose node has failed still owns its saved seat, and starting a node would take that back.
        let holds_seat = |member: &Member| {
            !member.node.has_stopped() || has_unfinished_seat(&self.folder(), self.game(), &member.name)
        };
        if self.others().iter().any(|other| other.name == name && holds_seat(other)) {
            return Err(taken);
        }
        let member = match self.start_member(SavedMember::new(name, role), Seating::Join(self.game())).await {
            // Somebody is sitting down under that name at this very moment.
            Err(error) if error.kind() == ErrorKind::TakenOver => return Err(taken),
            started => started?,
        };
        let mut others = self.others();
        others.retain(|other| other.name != member.name && holds_seat(other));
        others.push(member.clone());
        self.save(others.iter().map(Member::saved)).map(|()| member)
    }

    async fn start_member(
        &self,
        SavedMember { name, role, token }: SavedMember,
        seating: Seating,
    ) -> Result<Member, NodeError> {
        let mut config = NodeConfig::new(self.place.address.clone(), name.clone(), seating);
        (config.fleet, config.bot, config.data) =
            (FleetChoice::Ask, matches!(role, Role::Bot(_)), Some(self.folder()));
        let node = Node::start(config).await?;
        if let Role::Bot(level) = role {
            tokio::spawn(autopilot::play(node.clone(), level));
        }
        Ok(Member { name, role, token, node })
    }

    /// For the big screen, which sees the public log alone.
    pub async fn spectator(&self) -> Result<Node, NodeError> {
        let watch = || Node::watch(self.place.address.clone(), self.game(), Some(&self.data));
        self.spectator.get_or_try_init(watch).await.cloned()
    }

    /// Completes when this computer has sat down at a rematch.
    pub async fn next_game(&self) -> GameCode {
        let next = self.next.subscribe().wait_for(Option::is_some).await.map(|next| *next);
        next.ok().flatten().expect("the party holds the sender")
    }

    fn others(&self) -> MutexGuard<'_, Vec<Member>> {
        self.others.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder(&self) -> PathBuf {
        record::folder(&self.data, self.game(), &self.owner.name)
    }

    fn save(&self, others: impl Iterator<Item = SavedMember>) -> Result<(), NodeError> {
        let Place { mode, ref address } = self.place;
        let record = Record {
            game: self.game(),
            settings: self.owner.node.settings(),
            mode,
            coordinator: (mode == Mode::Join)
                .then(|| (address.to_string(), address.fingerprint().map(|known| known.to_string()))),
            owner: self.owner.saved(),
            others: others.collect(),
        };
        record.write(&self.folder())
    }

    /// Nobody resigns: the party can be resumed.
    pub(crate) fn stop(&self) {
        self.members().iter().map(|member| &member.node).chain(self.spectator.get()).for_each(Node::stop);
    }
}

/// A bot's task holds its node too, and would keep it running.
impl Drop for Party {
    fn drop(&mut self) {
        self.stop();
    }
}
