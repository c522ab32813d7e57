//! `broadside host`: a room on this computer, with its first game and an invitation.

use broadside_bots::Level;
use broadside_rooms::FirstGame;

use crate::{front, options, rules_args::BattleshipArgs};

#[derive(Debug, clap::Args)]
pub(crate) struct HostArgs {
    /// The number of players, you included: 2 to 10.
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: u32,
    /// Fill seats with bots from the start: easy, medium or hard.
    #[arg(long, value_name = "LEVELS", value_delimiter = ',')]
    bots: Vec<Level>,
    #[command(flatten)]
    table: BattleshipArgs,
    #[command(flatten)]
    resuming: options::ResumeArgs,
    #[command(flatten)]
    seat: options::SeatArgs,
    #[command(flatten)]
    hosting: options::HostingArgs,
}

pub(crate) fn run(args: HostArgs) -> anyhow::Result<()> {
    let game = FirstGame::new(args.table.settings(args.players)?, &args.bots);
    front::run(&args.seat, Some(&args.hosting), async |front| front.host(game, &args.resuming).await)
}
