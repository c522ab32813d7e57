//! `broadside curuk`: the finger game.

mod solve;

use anyhow::ensure;
use broadside_bots::Level;
use broadside_node::{
    Address, Destination, Node, Seating, find_game, has_seat,
    options::{GameOption, Scope, settings},
};
use broadside_proto::{
    FleetName, GameCode, GameKind,
    limits::NO_CLOCK_SECONDS,
    v1::{GameOptions, Settings},
};
use broadside_rooms::FirstGame;
use broadside_site::PrivateGame;

use crate::{
    front::{self, FrontEnd, room::Stay},
    option_flags::{OptionFlags, Selection},
    options,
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
    ensure!(
        args.one_screen.is_none() || !args.seat.is_served_alone(),
        "the node's service plays one seat: for one screen, add --page, --terminal or --json"
    );
    let curuk = |options| settings(&GameOptions { game: Some("curuk".to_owned()), ..options }, 2);
    let typed = args.flags.checked()?;
    let clock_seconds = args.no_clock.then_some(NO_CLOCK_SECONDS).or(typed.clock_seconds);
    let settings = curuk(GameOptions { clock_seconds, ..typed })?;
    let coordinator: Option<Destination> = args.coordinator.as_deref().map(str::parse).transpose()?;
    let sets_nothing = settings == curuk(GameOptions::default())?;
    ensure!(
        coordinator.is_none() || args.new || sets_nothing,
        "only a game's creator sets its clocks and rules: add --new"
    );
    front::run(&args.seat, Some(&args.hosting), async |front| match coordinator {
        Some(Destination { address, game }) => {
            let seating = match args.new {
                true => Seating::Create(settings),
                false => Seating::Join(game_to_join(&address, args.resuming.game.or(game), &front).await?),
            };
            let taken = front.home.sit_down(address, seating, &front.seat).await?;
            front.play(taken, Stay::OneGame).await
        }
        None if args.host => front.host(FirstGame::new(settings, &[]), &args.resuming).await,
        None => {
            let bots = Vec::from_iter(args.one_screen.is_none().then_some(args.level));
            front
                .play_in_private(PrivateGame { settings, bots, partner: args.one_screen }, &args.resuming)
                .await
        }
    })
}

async fn game_to_join(
    address: &Address,
    named: Option<GameCode>,
    front: &FrontEnd<'_>,
) -> anyhow::Result<GameCode> {
    let (data, name) = (front.home.data(), &front.seat.name);
    let is_curuk = |settings: Settings| matches!(settings.game_kind(), GameKind::Curuk(_));
    let Some(game) = named else { return Ok(find_game(address, name, Some(data), is_curuk).await?) };
    // A saved seat waits for a coordinator that is down.
    let may_join = has_seat(data, game, name)
        || is_curuk(Node::watch(address.clone(), game, Some(data)).await?.settings());
    ensure!(may_join, "game {game} is Battleship, not Curuk: join it with broadside join");
    Ok(game)
}
