//! Hosts a room from the command line, or goes back to the one that the same command opened.

use std::{future, sync::Arc};

use broadside_host::{
    Destination, GamePlan, Home, HostedRoom, Hosting, Invitation, OpenGame, OwnSeat, PageToken, Party,
    PartyMode, RoomFarewell, join_path, open_game,
};
use broadside_node::member::{MemberNews, Membership, RoomChoice};
use broadside_proto::GameCode;
use broadside_web::seat_path;

use super::{announce, page::OwnPage, room, room::Stay};
use crate::options::{GameChoice, HostingArgs, ResumeArgs, SeatArgs};

/// Where the host plays.
enum HostFrontEnd {
    Room(HostedRoom),
    /// A game from before there were rooms, or one that has ended.
    Party(Arc<Party>),
}

pub(crate) fn run(
    game: OpenGame,
    resuming: &ResumeArgs,
    seat: SeatArgs,
    hosting: &HostingArgs,
) -> anyhow::Result<()> {
    super::at_home(seat.data.clone(), Some(hosting), async |home| {
        let (page, owner) = (super::listen_for_page(&home, &seat).await?, super::own_seat(&home, &seat)?);
        let hosting = home.hosting().await?;
        let earlier = match resuming.game {
            Some(code) => Some(venue_with(code, &home, &hosting, &seat).await?),
            None if resuming.fresh => None,
            None => unfinished_venue(&game, &home, &hosting, &seat).await?,
        };
        let room = match earlier {
            Some(HostFrontEnd::Party(party)) => return super::play_in_party(home, party, page, &seat).await,
            Some(HostFrontEnd::Room(room)) => room,
            None => hosting.open_room(Some(&game), &owner, PageToken::random()).await?,
        };
        hosting.prepare_seat(&room, &owner).await?;
        match page {
            Some(page) => play_on_page(page, home, &hosting, &room, &seat).await,
            None => play_with_own_node(&home, &hosting, &room, &seat).await,
        }
    })
}

/// A program does, and so do plain lines.
fn plays_one_game(seat: &SeatArgs) -> bool {
    if seat.terminal { !broadside_terminal::has_full_screen() } else { !seat.is_on_the_page() }
}

async fn venue_with(
    code: GameCode,
    home: &Home,
    hosting: &Hosting,
    seat: &SeatArgs,
) -> anyhow::Result<HostFrontEnd> {
    Ok(match hosting.room_with(code)? {
        // A program is told its game again.
        Some(room) if plays_one_game(seat) && !hosting.has_game_left(&room) => {
            let plan = GamePlan::Join(Destination { address: hosting.address(), game: Some(code) });
            HostFrontEnd::Party(
                home.start(plan, OwnSeat { name: room.name, ..super::own_seat(home, seat)? }).await?,
            )
        }
        Some(room) => HostFrontEnd::Room(room),
        None => HostFrontEnd::Party(super::sit_down(home, GameChoice::Resume(code), seat).await?),
    })
}

async fn unfinished_venue(
    game: &OpenGame,
    home: &Home,
    hosting: &Hosting,
    seat: &SeatArgs,
) -> anyhow::Result<Option<HostFrontEnd>> {
    let goes_on = |room: &HostedRoom| {
        room.first_game == Some(game.settings)
            && seat.name.as_ref().is_none_or(|name| *name == room.name)
            && (hosting.has_game_left(room) || (!plays_one_game(seat) && hosting.is_of_this_evening(room)))
    };
    if let Some(room) = home.hosted_rooms().into_iter().find(goes_on) {
        announce::resuming(room.code);
        return Ok(Some(HostFrontEnd::Room(room)));
    }
    let party =
        super::take_up(home, seat, |saved| (saved.mode, saved.settings) == (PartyMode::Host, game.settings));
    Ok(party.await?.map(HostFrontEnd::Party))
}

fn invite(hosting: &Hosting, room: &HostedRoom, seat: &SeatArgs) -> anyhow::Result<Invitation> {
    let code = hosting.describe(room).as_ref().and_then(open_game).unwrap_or(room.code);
    let invitation = hosting.invitation(code, &join_path(room.code));
    if !seat.terminal {
        announce::hosting(code, &invitation, seat)?;
    }
    Ok(invitation)
}

async fn play_on_page(
    page: OwnPage,
    home: Arc<Home>,
    hosting: &Hosting,
    room: &HostedRoom,
    seat: &SeatArgs,
) -> anyhow::Result<()> {
    invite(hosting, room, seat)?;
    let saving = async {
        if seat.transcript.is_some() {
            hosting.save_transcripts(room.code, seat.transcript.clone()).await;
        }
        future::pending().await
    };
    let path = seat_path(room.token);
    tokio::select! {
        shown = page.show(home, &path) => shown,
        never = saving => never,
    }
}

async fn play_with_own_node(
    home: &Home,
    hosting: &Hosting,
    room: &HostedRoom,
    seat: &SeatArgs,
) -> anyhow::Result<()> {
    let choice = RoomChoice::Opened { room: room.code, token: room.token.to_string() };
    let config =
        room::config(seat, home.data(), room.name.clone(), hosting.address(), choice, Stay::OneGame)?;
    let farewell = RoomFarewell::prepare(hosting, room).await?;
    let membership = Membership::enter(config).await?;
    // The host has the first seat before anybody is invited.
    let mut news = membership.news();
    while !membership.you().tickets.is_empty()
        && !matches!(news.next().await?, None | Some(MemberNews::Seat(_) | MemberNews::SeatFailed(_)))
    {}
    let invitation = announce::shown_invitation(&invite(hosting, room, seat)?);
    room::play(membership.clone(), seat, Stay::OneGame, Some(invitation)).await?;
    farewell.wait().await;
    // A person who quits may come back to their game.
    if plays_one_game(seat) && !(seat.terminal && hosting.has_game_left(room)) {
        hosting.spend(room).await?;
    }
    Ok(())
}
