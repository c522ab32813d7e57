//! `broadside curuk`: the finger game.

mod solve;

use anyhow::ensure;
use broadside_bots::Level;
use broadside_host::{Destination, GamePlan, OpenGame};
use broadside_node::{DEFAULT_CLOCK_SECONDS, DEFAULT_GRACE_SECONDS, curuk_settings};
use broadside_proto::{FleetName, limits::NO_CLOCK_SECONDS, v1::Settings};

use crate::{
    front,
    options::{self, GameChoice},
};

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(mut_arg("fleet", |fleet| fleet.hide(true)))]
#[command(mut_arg("name", |name| name.help("Your name: 1 to 24 characters")))]
#[command(mut_arg("json", |json| json.help("Print events as JSON lines, and read commands such as \"move left their-right\" from stdin")))]
#[command(group = clap::ArgGroup::new("opponent").args(["level", "one_screen", "host", "coordinator"]))]
pub(crate) struct CurukArgs {
    #[command(subcommand)]
    command: Option<CurukCommand>,
    /// Play the computer: easy, medium or hard, which never errs.
    #[arg(long, default_value = "medium")]
    level: Level,
    /// Play a friend on this screen, who has this name.
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "Player two", conflicts_with = "bot")]
    one_screen: Option<FleetName>,
    /// Invite a friend on the local network, with a node or a phone.
    #[arg(long)]
    host: bool,
    /// Play through this coordinator or invitation: create a game with --new, or join one.
    #[arg(long, value_name = "ADDR")]
    // Not parsed by clap, which would quote a password back.
    coordinator: Option<String>,
    /// With --coordinator: create the game.
    #[arg(long, requires = "coordinator", conflicts_with = "game")]
    new: bool,
    /// Each player's clock.
    #[arg(long, value_name = "S", default_value_t = DEFAULT_CLOCK_SECONDS)]
    clock_seconds: u32,
    /// Play without clocks, against the computer or on one screen.
    #[arg(long, conflicts_with_all = ["clock_seconds", "host", "coordinator"])]
    no_clock: bool,
    /// Five or more fingers make a fist, instead of wrapping round.
    #[arg(long)]
    cutoff: bool,
    /// How long a player may stay away before forfeiting.
    #[arg(long, value_name = "S", default_value_t = DEFAULT_GRACE_SECONDS)]
    grace_seconds: u32,
    #[command(flatten)]
    resuming: options::ResumeArgs,
    #[command(flatten)]
    seat: options::SeatArgs,
    #[command(flatten)]
    hosting: options::HostingArgs,
}

#[derive(Debug, clap::Subcommand)]
enum CurukCommand {
    /// Work out who wins from every position, with perfect play.
    Solve(solve::SolveArgs),
}

pub(crate) fn run(args: CurukArgs) -> anyhow::Result<()> {
    if let Some(CurukCommand::Solve(args)) = args.command {
        return solve::run(args);
    }
    ensure!(args.seat.fleet.is_none(), "Curuk has no fleets: leave out --fleet");
    let clock_seconds = if args.no_clock { NO_CLOCK_SECONDS } else { args.clock_seconds };
    let settings =
        Settings { grace_seconds: args.grace_seconds, ..curuk_settings(clock_seconds, args.cutoff) };
    let coordinator = args.coordinator.map(|typed| typed.parse()).transpose()?;
    let game = match (coordinator, args.one_screen) {
        (Some(Destination { address, .. }), _) if args.new => {
            GameChoice::New(GamePlan::Create { settings, coordinator: address })
        }
        (Some(Destination { address, game }), _) => {
            let usual = curuk_settings(DEFAULT_CLOCK_SECONDS, false);
            ensure!(settings == usual, "only a game's creator sets its clocks and rules: add --new");
            GameChoice::New(GamePlan::JoinCuruk(Destination { address, game: args.resuming.game.or(game) }))
        }
        (None, Some(partner)) => args.resuming.game(GamePlan::OneScreen { settings, partner }),
        (None, None) if args.host => {
            let game = OpenGame { settings, bots: Vec::new() };
            return front::host::run(game, &args.resuming, args.seat, &args.hosting);
        }
        (None, None) => args.resuming.game(GamePlan::Play { settings, bots: vec![args.level] }),
    };
    front::play(game, args.seat, Some(&args.hosting))
}
