//! The ways to a running party: a new game, an invitation, a saved game, or a page's address.

use std::sync::Arc;

use broadside_node::{ErrorKind, Node, NodeError, Seating, find_game};
use broadside_proto::{GameCode, GameKind, v1::Settings};

use super::{Home, coordinators::hosted_elsewhere};
use crate::{
    destination::Destination,
    local_seat::LocalSeat,
    party::{Party, PartyCoordinator},
    plan::{GamePlan, OwnSeat, check_table},
    saved_party::{PartyMode, SavedParty, SeatHolder, party_folder},
    token::PageToken,
};

fn is_curuk(settings: Settings) -> bool {
    matches!(settings.game_kind(), GameKind::Curuk(_))
}

impl Home {
    /// Sits the user down at a new game, or at somebody else's.
    pub async fn start(&self, plan: GamePlan, user: OwnSeat) -> Result<Arc<Party>, NodeError> {
        if let GamePlan::OneScreen { settings, .. } | GamePlan::Create { settings, .. } = plan {
            check_table(settings, &[])?;
        }
        let company = plan.company(&user.name)?;
        let (mode, settings, remote) = match plan {
            GamePlan::Play { settings, .. } => (PartyMode::Play, settings, None),
            GamePlan::OneScreen { settings, .. } => (PartyMode::OneScreen, settings, None),
            GamePlan::Create { settings, coordinator } => (PartyMode::Join, settings, Some(coordinator)),
            GamePlan::Join(destination) => return self.join(destination, user, |_| true).await,
            GamePlan::JoinCuruk(destination) => {
                self.refuse_all_but_curuk(&destination, &user).await?;
                return self.join(destination, user, is_curuk).await;
            }
        };
        let coordinator = self.coordinators.choose(mode, remote).await?;
        let game = GameCode::from_number(rand::random());
        self.seat(coordinator, game, Seating::CreateOrJoin(game, settings), user, company).await
    }

    async fn refuse_all_but_curuk(&self, destination: &Destination, user: &OwnSeat) -> Result<(), NodeError> {
        let Some(game) = destination.game else { return Ok(()) };
        let settings = match SavedParty::read(&party_folder(&self.data, game, &user.name))? {
            Some(saved) => saved.settings,
            None => Node::watch(destination.address.clone(), game, Some(&self.data)).await?.settings(),
        };
        let cause = format_args!("game {game} is Battleship, not Curuk: join it with broadside join");
        if is_curuk(settings) { Ok(()) } else { Err(NodeError::new(ErrorKind::Invalid, cause)) }
    }

    async fn join(
        &self,
        Destination { address, game }: Destination,
        user: OwnSeat,
        wanted: fn(Settings) -> bool,
    ) -> Result<Arc<Party>, NodeError> {
        let game = match game {
            Some(game) => game,
            None => find_game(&address, &user.name, Some(&self.data), wanted).await?,
        };
        let coordinator = self.coordinators.choose(PartyMode::Join, Some(address)).await?;
        self.seat(coordinator, game, Seating::Join(game), user, Vec::new()).await
    }

    /// Takes up a saved game, with its guests and bots.
    pub async fn resume(&self, game: GameCode, user: OwnSeat) -> Result<Arc<Party>, NodeError> {
        if self.hosted_rooms().iter().any(|room| room.code == game) {
            return Err(hosted_elsewhere());
        }
        let saved = SavedParty::of(&self.data, game, &user.name)?;
        let coordinator = self.coordinators.choose(saved.mode, saved.address()?).await?;
        self.seat(coordinator, game, Seating::Resume(game), user, Vec::new()).await
    }

    /// The seat whose page has this token. A party that is not running is resumed for it.
    pub async fn seat_with(&self, token: PageToken) -> Result<(Arc<Party>, LocalSeat), NodeError> {
        let party = self.find(|party| party.seat_with(token).is_some(), |saved| saved.holds(token)).await?;
        party.seat_with(token).map(|seat| (party, seat)).ok_or_else(leads_nowhere)
    }

    /// The party in this game that has a `wanted` mode. One that is not running is resumed.
    pub async fn party_in(
        &self,
        game: GameCode,
        wanted: fn(PartyMode) -> bool,
    ) -> Result<Arc<Party>, NodeError> {
        let is_running = |party: &Party| party.game() == game && wanted(party.mode());
        self.find(is_running, |saved| saved.game == game && wanted(saved.mode)).await
    }

    async fn find(
        &self,
        among_running: impl Fn(&Party) -> bool,
        among_saved: impl Fn(&SavedParty) -> bool,
    ) -> Result<Arc<Party>, NodeError> {
        let (game, name) = {
            let parties = self.parties.lock();
            if let Some(party) = parties.iter().find(|party| among_running(party)) {
                return Ok(party.clone());
            }
            let saved = parties.saved().find(|saved| among_saved(saved)).ok_or_else(leads_nowhere)?;
            (saved.game, saved.user.name.clone())
        };
        self.resume(game, OwnSeat::on_a_page(name)).await
    }

    /// The running party of this user in this game, which is gathered if there is none.
    pub(super) async fn seat(
        &self,
        coordinator: PartyCoordinator,
        game: GameCode,
        seating: Seating,
        user: OwnSeat,
        company: Vec<SeatHolder>,
    ) -> Result<Arc<Party>, NodeError> {
        let folder = party_folder(&self.data, game, &user.name);
        let (slot, put_away) = self.parties.lock().slot(&folder);
        let gather = async || {
            for party in put_away {
                party.stop().await;
            }
            Party::gather(&self.data, coordinator, user, seating, SavedParty::read(&folder)?, company).await
        };
        slot.get_or_try_init(gather).await.cloned()
    }
}

fn leads_nowhere() -> NodeError {
    NodeError::new(ErrorKind::NoSuchGame, "this address leads to no game")
}
