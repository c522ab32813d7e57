//! One module for each command: its flags, and what it starts.

mod arena;
mod audit;
mod backup;
mod coordinator;
mod curuk;
mod fleet;
mod host;
mod join;
mod manuals;
mod node;
mod play;
mod replay;
mod serve;
mod start;
mod watch;

use clap::{CommandFactory, Parser, Subcommand};
use tracing::level_filters::LevelFilter;

use crate::{bench, environment::with_variable, logging::Logging};

/// Battleship for 2 to 10 players who all fire at once, and Curuk, a finger game.
#[derive(Debug, Parser)]
#[command(name = "broadside", version, args_conflicts_with_subcommands = true)]
#[command(mut_arg("log_json", with_variable))]
#[command(after_help = "Without a command, it opens the front page in your browser.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    start: start::StartArgs,
    /// Write the logs on stderr as JSON lines. RUST_LOG sets their level.
    #[arg(long, global = true)]
    log_json: bool,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Play against bots.
    Play(play::PlayArgs),
    /// Open a room on this computer, for friends on the local network.
    Host(host::HostArgs),
    /// Enter a room by its link, open one at a site, or join a host's game.
    Join(join::JoinArgs),
    /// Take one seat at a coordinator.
    Node(node::NodeArgs),
    /// Follow a game by its code or link, to the audited standings.
    Watch(watch::WatchArgs),
    /// Step through a finished game, with every fleet visible.
    Replay(replay::ReplayArgs),
    /// Check a transcript: who was honest, and who won.
    Audit(audit::AuditArgs),
    /// Run a site on which anybody can open a room, for friends anywhere.
    Serve(serve::ServeArgs),
    /// Save a site's whole data in one private file, whether or not it is running.
    Backup(backup::BackupArgs),
    /// Make a site's data folder of a backup.
    Restore(backup::RestoreArgs),
    /// Run a coordinator: the server that the nodes of many games dial.
    Coordinator(coordinator::CoordinatorArgs),
    /// Play a tournament between bots, built-in or your own.
    Arena(arena::ArenaArgs),
    /// Measure a coordinator under the load of many games.
    Bench(bench::BenchArgs),
    /// Curuk, a finger game for two.
    Curuk(curuk::CurukArgs),
    /// Work with fleet files.
    Fleet(fleet::FleetArgs),
    /// Print the script with which a shell completes these commands.
    Completions(manuals::CompletionsArgs),
    /// Print the man page, or write one for each command.
    Man(manuals::ManArgs),
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let is_server = matches!(self.command, Some(CliCommand::Coordinator(_) | CliCommand::Serve(_)));
        let logging =
            Logging::start(if is_server { LevelFilter::INFO } else { LevelFilter::WARN }, self.log_json);
        let outcome = self.command.map_or_else(|| start::run(self.start), CliCommand::run);
        logging.finish();
        outcome
    }
}

impl CliCommand {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Host(args) => host::run(args),
            Self::Join(args) => join::run(args),
            Self::Node(args) => node::run(args),
            Self::Watch(args) => watch::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Backup(args) => backup::back_up(args),
            Self::Restore(args) => backup::restore(args),
            Self::Coordinator(args) => coordinator::run(args),
            Self::Arena(args) => arena::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Curuk(args) => curuk::run(args),
            Self::Fleet(args) => fleet::run(args),
            Self::Completions(args) => manuals::completions(args, Cli::command()),
            Self::Man(args) => manuals::man(args, Cli::command()),
        }
    }
}
