//! `broadside node`: one seat at somebody's coordinator.

use anyhow::ensure;
use broadside_node::{Address, Destination, Fingerprint, Seating, find_game};
use broadside_proto::GameCode;

use crate::{
    front::{self, room::Stay},
    options,
    rules_args::BattleshipArgs,
};

#[derive(Debug, clap::Args)]
pub(crate) struct NodeArgs {
    /// host:port, a bare host for the default port, or an invitation.
    #[arg(long, value_name = "ADDR", default_value = "localhost")]
    // Not parsed by clap, which would quote a password back.
    coordinator: String,
    /// Insist on TLS with the certificate that has this SHA-256 fingerprint.
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Create a game for this many players, 2 to 10.
    #[arg(long, value_name = "PLAYERS", conflicts_with = "game")]
    new: Option<u32>,
    /// Join this game, or take your seat in it back [default: the one game that is waiting]
    #[arg(long, value_name = "ID")]
    game: Option<GameCode>,
    #[command(flatten)]
    seat: options::SeatArgs,
    #[command(flatten, next_help_heading = "With --new")]
    table: BattleshipArgs,
}

pub(crate) fn run(args: NodeArgs) -> anyhow::Result<()> {
    let Destination { address, game } = args.coordinator.parse()?;
    let address = args.fingerprint.into_iter().fold(address, Address::with_fingerprint);
    ensure!(
        args.new.is_some() || args.table == BattleshipArgs::default(),
        "only a game's creator sets its rules, grid and times: add --new PLAYERS"
    );
    let settings = args.new.map(|players| args.table.settings(players)).transpose()?;
    front::run(&args.seat, None, async |front| {
        let seating = match (settings, args.game.or(game)) {
            (Some(settings), _) => Seating::Create(settings),
            (None, Some(game)) => Seating::Join(game),
            (None, None) => {
                Seating::Join(find_game(&address, &front.seat.name, Some(front.home.data()), |_| true).await?)
            }
        };
        let taken = front.home.sit_down(address, seating, &front.seat).await?;
        front.play(taken, Stay::OneGame).await
    })
}
