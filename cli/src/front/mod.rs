//! Takes a place from the command line, and hands the user's seats to the page, the terminal, JSON lines or a bot.

mod announce;
pub(crate) mod host;
pub(crate) mod page;
pub(crate) mod private;
pub(crate) mod room;
mod service;
mod table;
mod unattended;

use std::{path::PathBuf, sync::Arc, time::Duration};

use broadside_node::Player;
use broadside_site::{Entered, Home, HomeConfig, OwnSeat, Place, PlaceKind, TakenPlace};

use self::{page::OwnPage, room::Stay, service::OwnService};
use crate::{
    folders::data_folder,
    options::{HostingArgs, SeatArgs},
    runtime::block_on,
    signals::termination,
};

const CLOSING: Duration = Duration::from_secs(2);

/// The front end that the flags ask for.
pub(crate) struct FrontEnd<'a> {
    pub(crate) home: Arc<Home>,
    pub(crate) seat: OwnSeat,
    flags: &'a SeatArgs,
    page: Option<OwnPage>,
    service: OwnService,
}

/// Opens the user's home while `work` runs.
pub(crate) fn at_home(
    data: Option<PathBuf>,
    hosting: Option<&HostingArgs>,
    work: impl AsyncFnOnce(Arc<Home>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let config = HomeConfig { data: data_folder(data)?, hosting: hosting.map(HostingArgs::config) };
    block_on(async {
        let (terminated, home) = (termination()?, Home::open(config)?);
        let outcome = tokio::select! {
            biased;
            () = terminated => Ok(()),
            error = home.failed() => Err(error.into()),
            outcome = work(home.clone()) => outcome,
        };
        // Everything was saved before it was sent, so a close that takes too long can be cut short.
        _ = tokio::time::timeout(CLOSING, home.close()).await;
        outcome
    })
}

/// The page's port is bound first, so that one in use costs nobody a seat.
pub(crate) fn run(
    flags: &SeatArgs,
    hosting: Option<&HostingArgs>,
    work: impl AsyncFnOnce(FrontEnd) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    at_home(flags.data.clone(), hosting, async |home| {
        let (name, player) = (flags.name.clone().unwrap_or_else(|| home.usual_name()), flags.player());
        let seat = OwnSeat { name, fleet: flags.fleet()?, transcript: flags.transcript.clone(), player };
        let page =
            if player == Player::Page { Some(OwnPage::listen(&home, &flags.page).await?) } else { None };
        let service = OwnService::listen(flags.grpc_listen).await?;
        work(FrontEnd { home, seat, flags, page, service }).await
    })
}

impl FrontEnd<'_> {
    /// Plays at a place until the user goes.
    pub(crate) async fn play(self, taken: TakenPlace, stay: Stay) -> anyhow::Result<()> {
        let (Self { home, flags, page, service, .. }, taken) = (self, Arc::new(taken));
        let served = taken.clone();
        let front_end = async move {
            match (page, &taken.entered, &taken.place.kind) {
                (Some(page), ..) => {
                    announce::place(&taken)?;
                    page.show_place(home, taken).await
                }
                (None, Entered::Bare(_), _) | (None, _, PlaceKind::Private { .. }) => {
                    table::play(&taken, flags).await
                }
                (None, Entered::Room(member, _), _) => room::play(member.clone(), flags, stay, None).await,
            }
        };
        service.beside(served, flags, stay, front_end).await
    }

    /// The places that the flags could mean, newest first.
    fn own_places(&self) -> impl Iterator<Item = Place> {
        let places = self.home.places().into_iter();
        places.filter(|place| self.flags.name.as_ref().is_none_or(|name| *name == place.name))
    }
}
