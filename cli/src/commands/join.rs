//! `broadside join`: a place in a room, or a seat at a host that has none.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use broadside_host::{Destination, GamePlan, Home, LinkKind, PastedLink};
use broadside_node::member::{
    Membership, MembershipConfig, RoomChoice, is_member, link_for_browser, look_into_room, moved_member,
    name_for_link,
};
use broadside_node::{NodeError, has_seat, has_unfinished_seat, link::NO_ROOMS};
use broadside_proto::{FleetName, GameCode, printable, v1};

use crate::{
    front::{self, room::Stay},
    options::{GameChoice, SeatArgs},
};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Without --terminal, --json or --bot, a room is played on its own page, in your browser."
)]
pub(crate) struct JoinArgs {
    /// A room's link or your own, a host's invitation, or only their computer's name. With --new-room, a site.
    #[arg(value_name = "LINK")]
    link: String,
    /// Open a room at that site, and own it. Until you leave that room, this takes you back to it.
    #[arg(long)]
    new_room: bool,
    /// Your name is in the room, but this data folder is not: ask the owner for your place.
    #[arg(long, conflicts_with = "new_room")]
    come_back: bool,
    #[command(flatten)]
    seat: SeatArgs,
}

/// What an invitation turns out to lead to.
enum Way {
    Room(GameCode),
    /// One seat, as at any coordinator.
    Seat(Destination),
}

pub(crate) fn run(args: JoinArgs) -> anyhow::Result<()> {
    let pasted = if args.new_room { PastedLink::site(&args.link)? } else { args.link.parse()? };
    let mut plain_seat = None;
    front::at_home(args.seat.data.clone(), None, async |home| {
        let name = member_name(&pasted, &args, &home).await?;
        let room = match way(&pasted, &args, home.data(), &name).await {
            _ if args.new_room => RoomChoice::New,
            Way::Room(room) => match pasted.place.clone() {
                Some(link) => RoomChoice::Place { room, link },
                None => RoomChoice::Code(room),
            },
            Way::Seat(destination) => {
                plain_seat = Some(destination);
                return Ok(());
            }
        };
        let stay = if is_for_a_member(&pasted) { Stay::Evening } else { Stay::OneGame };
        let address = pasted.destination.address.clone();
        let config = front::room::config(&args.seat, home.data(), name, address, room, stay)?;
        enter(MembershipConfig { come_back: args.come_back, ..config }, &args.seat, stay).await
    })?;
    plain_seat.map_or(Ok(()), |seat| front::play(GameChoice::New(GamePlan::Join(seat)), args.seat, None))
}

fn is_for_a_member(pasted: &PastedLink) -> bool {
    pasted.kind == LinkKind::Room || pasted.place.is_some()
}

async fn member_name(pasted: &PastedLink, args: &JoinArgs, home: &Home) -> anyhow::Result<FleetName> {
    let (Destination { address, game: room }, given) = (&pasted.destination, args.seat.name.clone());
    let Some(link) = &pasted.place else {
        let usual = home.usual_name();
        let moved = room.filter(|&room| !is_member(home.data(), room, &usual));
        return Ok(given.or_else(|| moved_member(home.data(), moved?)).unwrap_or(usual));
    };
    let name = name_for_link(address, room.context("that link names no room")?, home.data(), link).await?;
    ensure!(given.is_none_or(|given| given == name), "that link is {name}'s: leave out --name");
    Ok(name)
}

async fn way(pasted: &PastedLink, args: &JoinArgs, data: &Path, name: &FleetName) -> Way {
    let (destination, seat) = (&pasted.destination, &args.seat);
    let plain = Way::Seat(destination.clone());
    let Some(code) = destination.game else { return plain };
    let is_program = seat.json || seat.bot.is_some();
    if is_for_a_member(pasted) || args.come_back {
        return Way::Room(code);
    }
    // A program that has played its one game is told that game again, even if the host has gone.
    let has_played = has_seat(data, code, name) && !has_unfinished_seat(data, code, name);
    match is_member(data, code, name) {
        true if !(is_program && has_played) => return Way::Room(code),
        false if !has_seat(data, code, name) || (has_played && !is_program) => {}
        _ => return plain,
    }
    match look_into_room(&destination.address, code, Some(data), |_| true).await {
        Ok(room) => match first_game(&room).map(has_free_seat) {
            // Only outside a room can this computer's own page play, with its own node behind it.
            Some(true) if seat.is_on_the_page() => plain,
            // The refusal that a program has always had.
            Some(false) if is_program => plain,
            _ => Way::Room(code),
        },
        Err(error) if error.code() == NO_ROOMS => Way::Seat(pasted.without_rooms()),
        Err(_) => plain,
    }
}

/// The game that has the room's own code, while it is under way.
fn first_game(room: &v1::Room) -> Option<&v1::RoomGame> {
    room.playing.as_ref().filter(|game| game.game == room.code)
}

fn has_free_seat(game: &v1::RoomGame) -> bool {
    game.open && game.seats.len() < game.settings.unwrap_or_default().players as usize
}

async fn enter(config: MembershipConfig, seat: &SeatArgs, stay: Stay) -> anyhow::Result<()> {
    if seat.is_on_the_page() {
        ensure!(seat.fleet.is_none(), "a room's page places its own fleet: leave out --fleet");
        let link = link_for_browser(&config).await.map_err(with_advice)?;
        return front::page::hand_over(&printable(&link), seat.page.no_open);
    }
    let membership = Membership::enter(config).await.map_err(with_advice)?;
    if membership.you().returning && !seat.terminal {
        tracing::warn!("waiting for the room's owner to let you come back");
    }
    front::room::play(membership, seat, stay, None).await
}

fn with_advice(error: NodeError) -> anyhow::Error {
    if error.code() == "memberNameOffline" { anyhow!("{error}, with --come-back") } else { error.into() }
}
