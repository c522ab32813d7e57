//! `broadside join`: a place in a room, or a seat where the link leads to none.

use anyhow::{anyhow, ensure};
use broadside_node::{
    NodeError, PastedLink,
    member::{is_member, moved_member, name_for_link},
};
use broadside_site::Joining;

use crate::{
    front::{self, room::Stay},
    options::SeatArgs,
};

#[derive(Debug, clap::Args)]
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

pub(crate) fn run(args: JoinArgs) -> anyhow::Result<()> {
    let (link, joining) = match args {
        JoinArgs { new_room: true, .. } => (PastedLink::site(&args.link)?, Joining::NewRoom),
        JoinArgs { come_back: true, .. } => (args.link.parse()?, Joining::ComeBack),
        _ => (args.link.parse()?, Joining::Enter),
    };
    front::run(&args.seat, None, async |mut front| {
        let data = front.home.data();
        match (link.destination.game, &link.place, &args.seat.name) {
            (Some(room), Some(own), Some(given)) => {
                let name = name_for_link(&link.destination.address, room, data, own).await?;
                ensure!(*given == name, "that link is {name}'s: leave out --name");
            }
            // Whoever came by their own link gave no name then either.
            (Some(room), None, None) if !is_member(data, room, &front.seat.name) => {
                front.seat.name = moved_member(data, room).unwrap_or(front.seat.name);
            }
            _ => {}
        }
        let taken = front.home.join(&link, joining, &front.seat).await.map_err(with_advice)?;
        front.play(taken, if link.is_for_a_member() { Stay::Evening } else { Stay::OneGame }).await
    })
}

fn with_advice(error: NodeError) -> anyhow::Error {
    if error.code() == "memberNameOffline" { anyhow!("{error}, with --come-back") } else { error.into() }
}
