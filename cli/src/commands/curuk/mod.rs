//! `broadside curuk`: the finger game.

mod solve;

use anyhow::ensure;
use broadside_bots::Level;
use broadside_host::{Destination, GamePlan, OpenGame};
use broadside_node::options::{GameOption, Scope, settings};
use broadside_proto::{FleetName, limits::NO_CLOCK_SECONDS, v1::GameOptions};

use crate::{
    front,
    option_flags::{OptionFlags, Selection},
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
    coordinator: Option<Destination>,
    /// With --coordinator: create the game.
    #[arg(long, requires = "coordinator", conflicts_with = "game")]
    new: bool,
    #[command(flatten)]
    flags: OptionFlags<CurukOptions>,
    /// Play without clocks, against the computer or on one screen.
    #[arg(long, conflicts_with_all = ["clock-seconds", "host", "coordinator"])]
    no_clock: bool,
    #[command(flatten)]
    resuming: options::ResumeArgs,
    #[command(flatten)]
    seat: options::SeatArgs,
    #[command(flatten)]
    hosting: options::HostingArgs,
}

#[derive(Debug)]
struct CurukOptions;

impl Selection for CurukOptions {
    fn has(option: &GameOption) -> bool {
        matches!(option.scope, Scope::Curuk | Scope::BothGames)
    }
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
    let curuk = |options| settings(&GameOptions { game: Some("curuk".to_owned()), ..options }, 2);
    let typed = args.flags.checked()?;
    let clock_seconds = args.no_clock.then_some(NO_CLOCK_SECONDS).or(typed.clock_seconds);
    let settings = curuk(GameOptions { clock_seconds, ..typed })?;
    let game = match (args.coordinator, args.one_screen) {
        (Some(Destination { address, .. }), _) if args.new => {
            GameChoice::New(GamePlan::Create { settings, coordinator: address })
        }
        (Some(Destination { address, game }), _) => {
            let usual = curuk(GameOptions::default())?;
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
