//! `broadside node`: one seat at a coordinator.

use anyhow::{Context, ensure};
use broadside_node::{Address, Fingerprint, Node, NodeConfig, Seating, find_game};
use broadside_proto::GameCode;

use crate::{
    folders::data_folder,
    front::unattended,
    options,
    runtime::until_terminated,
    terminal::{self, Exit, Extras},
};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// host:port, or a bare host for the default port.
    #[arg(long, value_name = "ADDR", default_value = "localhost")]
    coordinator: Address,
    /// Insist on TLS with the certificate that has this SHA-256 fingerprint.
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Create a game for this many players, 2 to 10.
    #[arg(long, value_name = "PLAYERS", conflicts_with = "game")]
    new: Option<u32>,
    /// Join this game, or take your seat in it back [default: the one game that is waiting]
    #[arg(long, value_name = "ID", conflicts_with = "table")]
    game: Option<GameCode>,
    #[command(flatten)]
    seat: options::Seat,
    #[command(flatten, next_help_heading = "With --new")]
    table: options::Table,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { coordinator, fingerprint, new, game, seat, table } = args;
    ensure!(seat.json || seat.terminal || seat.bot.is_some(), "pass --json, --terminal or --bot");
    let coordinator = fingerprint.into_iter().fold(coordinator, Address::with_fingerprint);
    let (name, data) = (seat.name.clone().context("pass --name")?, data_folder(seat.data.clone())?);
    until_terminated(async {
        let seating = match (new, game) {
            (Some(players), _) => Seating::Create(table.settings(players)?),
            (None, Some(game)) => Seating::Join(game),
            (None, None) => Seating::Join(find_game(&coordinator, &name, Some(&data)).await?),
        };
        let mut config = NodeConfig::new(coordinator, name, seating);
        (config.fleet, config.bot) = (seat.fleet()?, seat.bot.is_some());
        (config.data, config.transcript) = (Some(data), seat.transcript);
        let mut node = Node::start(config).await?;
        if !seat.terminal {
            return unattended::play(&node, None, seat.json, seat.bot).await;
        }
        while terminal::play(vec![node.clone()], Extras::default()).await? == Exit::Rematch {
            node = node.rematch().await?;
        }
        Ok(())
    })
}
