//! `broadside play`: you against bots.

use broadside_bots::Level;
use broadside_proto::limits;
use broadside_site::PrivateGame;

use crate::{front, options, rules_args::BattleshipArgs};

#[derive(Debug, clap::Args)]
pub(crate) struct PlayArgs {
    /// Your opponents, 1 to 9 of easy, medium and hard [default: two of --level]
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', conflicts_with_all = ["players", "level"])]
    bots: Vec<Level>,
    /// The number of players, you included: 2 to 10.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = players())]
    players: u32,
    /// The level of every bot.
    #[arg(long, default_value = "medium")]
    level: Level,
    #[command(flatten)]
    table: BattleshipArgs,
    #[command(flatten)]
    resuming: options::ResumeArgs,
    #[command(flatten)]
    seat: options::SeatArgs,
}

fn players() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*limits::PLAYERS.start())..=i64::from(*limits::PLAYERS.end()))
}

pub(crate) fn run(args: PlayArgs) -> anyhow::Result<()> {
    let bots = if args.bots.is_empty() { vec![args.level; args.players as usize - 1] } else { args.bots };
    let game = PrivateGame { settings: args.table.settings(bots.len() as u32 + 1)?, bots, partner: None };
    front::run(&args.seat, None, async |front| front.play_in_private(game, &args.resuming).await)
}
