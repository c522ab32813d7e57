//! Starts or resumes a game from the command line, and hands the user's seat to the page, the
//! terminal, JSON lines or a bot.

mod announce;
pub(crate) mod host;
pub(crate) mod page;
pub(crate) mod room;
mod terminal;
mod unattended;

use std::{sync::Arc, time::Duration};

use broadside_host::{GamePlan, Home, HomeConfig, OwnSeat, Party, PartyMode, PlayedFrom, UnfinishedGame};
use broadside_node::ErrorKind;
use broadside_web::Audience;

use crate::{
    folders::data_folder,
    options::{self, GameChoice},
    runtime::block_on,
    signals::termination,
};

const CLOSING: Duration = Duration::from_secs(2);

/// Opens the user's home, and keeps its guests served while `work` runs.
pub(crate) fn at_home(
    data: Option<std::path::PathBuf>,
    hosting: Option<&options::HostingArgs>,
    work: impl AsyncFnOnce(Arc<Home>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let config = HomeConfig { data: data_folder(data)?, hosting: hosting.map(options::HostingArgs::config) };
    block_on(async {
        let terminated = termination()?;
        let (home, mut guest_listener) = Home::open(config)?;
        let guests = home.clone();
        tokio::spawn(async move {
            if let Some(listener) = guest_listener.recv().await {
                broadside_web::serve(listener, guests, Audience::Guests).await;
            }
        });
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

pub(crate) fn play(
    game: GameChoice,
    seat: options::SeatArgs,
    hosting: Option<&options::HostingArgs>,
) -> anyhow::Result<()> {
    at_home(seat.data.clone(), hosting, async |home| {
        let page = listen_for_page(&home, &seat).await?;
        let party = sit_down(&home, game, &seat).await?;
        play_in_party(home, party, page, &seat).await
    })
}

/// The page's port is bound first, so that one in use costs nobody a seat.
async fn listen_for_page(home: &Home, seat: &options::SeatArgs) -> anyhow::Result<Option<page::OwnPage>> {
    Ok(if seat.is_on_the_page() { Some(page::OwnPage::listen(home, &seat.page).await?) } else { None })
}

async fn play_in_party(
    home: Arc<Home>,
    party: Arc<Party>,
    page: Option<page::OwnPage>,
    seat: &options::SeatArgs,
) -> anyhow::Result<()> {
    if !seat.terminal {
        announce::party(&party, seat)?;
    }
    match page {
        Some(page) => page.show_seat(home, &party).await,
        None if seat.terminal => terminal::play(&home, party).await,
        None => {
            let partner = party.partner().map(|partner| partner.node());
            unattended::play(&party.own_seat().node(), partner.as_ref(), seat.json, seat.bot.clone()).await?;
            party.farewell().await;
            Ok(())
        }
    }
}

fn own_seat(home: &Home, seat: &options::SeatArgs) -> anyhow::Result<OwnSeat> {
    let played_from = if seat.is_on_the_page() {
        PlayedFrom::Page
    } else if seat.terminal && broadside_terminal::has_full_screen() {
        PlayedFrom::Terminal
    } else {
        PlayedFrom::Program
    };
    Ok(OwnSeat {
        name: seat.name.clone().unwrap_or_else(|| home.usual_name()),
        fleet: seat.fleet()?,
        bot: seat.bot.is_some(),
        transcript: seat.transcript.clone(),
        played_from,
    })
}

fn own_unfinished(home: &Home, seat: &options::SeatArgs) -> impl Iterator<Item = UnfinishedGame> {
    home.unfinished().into_iter().filter(|saved| seat.name.as_ref().is_none_or(|name| *name == saved.name))
}

async fn sit_down(home: &Home, game: GameChoice, seat: &options::SeatArgs) -> anyhow::Result<Arc<Party>> {
    let owner = own_seat(home, seat)?;
    let party = match game {
        GameChoice::New(plan) => home.start(plan, owner).await,
        GameChoice::NewOrUnfinished(plan) => {
            match take_up(home, seat, |saved| continues(saved, &plan)).await? {
                Some(party) => Ok(party),
                None => home.start(plan, owner).await,
            }
        }
        GameChoice::Resume(game) => {
            let saved = own_unfinished(home, seat).find(|saved| saved.game == game);
            home.resume(game, OwnSeat { name: saved.map_or(owner.name, |saved| saved.name), ..owner }).await
        }
    };
    Ok(party?)
}

/// Resumes the newest unfinished game that is such, if there is one and it can go on.
async fn take_up(
    home: &Home,
    seat: &options::SeatArgs,
    is_such: impl Fn(&UnfinishedGame) -> bool,
) -> anyhow::Result<Option<Arc<Party>>> {
    let Some(UnfinishedGame { game, name, .. }) = own_unfinished(home, seat).find(is_such) else {
        return Ok(None);
    };
    match home.resume(game, OwnSeat { name, ..own_seat(home, seat)? }).await {
        // It was abandoned for too long, or an older copy of its data was restored.
        Err(error)
            if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::NoSuchGame | ErrorKind::Tampered) =>
        {
            announce::not_resuming(game, &error);
            Ok(None)
        }
        resumed => Ok(Some(resumed.inspect(|_| announce::resuming(game))?)),
    }
}

fn continues(saved: &UnfinishedGame, plan: &GamePlan) -> bool {
    match plan {
        GamePlan::Play { settings, bots } => {
            (saved.mode, &saved.settings, &saved.bots) == (PartyMode::Play, settings, bots)
        }
        GamePlan::OneScreen { settings, .. } => {
            (saved.mode, &saved.settings) == (PartyMode::OneScreen, settings)
        }
        GamePlan::Create { .. } | GamePlan::Join(_) | GamePlan::JoinCuruk(_) => false,
    }
}
