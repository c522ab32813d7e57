//! The `broadside` binary: arguments, terminal play and wiring.

mod arena;
mod audit;
mod bench;
mod coordinator;
mod curuk;
mod fleet;
mod folders;
mod front;
mod host;
mod logging;
mod node;
mod options;
mod play;
mod replay;
mod runtime;
mod signals;
mod start;
mod stdin;
mod terminal;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use broadside_node::TranscriptError;
use broadside_proto::printable;
use clap::{Parser, Subcommand};

/// The exit code for arguments, or a transcript, that cannot be read.
const UNREADABLE: u8 = 2;

/// Battleship for 2 to 10 players who all fire at once, and Curuk, a finger game.
#[derive(Debug, Parser)]
#[command(name = "broadside", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Without a command, it opens the start page in your browser.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: start::Args,
    /// Write the logs on stderr as JSON lines. RUST_LOG sets their level.
    #[arg(long, global = true)]
    log_json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play against bots.
    Play(play::Args),
    /// Host a game for friends on the local network.
    Host(host::Args),
    /// Join a host's game.
    Join(node::JoinArgs),
    /// Take one seat at a coordinator.
    Node(node::Args),
    /// Step through a finished game, with every fleet visible.
    Replay(replay::Args),
    /// Check a transcript: who was honest, and who won.
    Audit(audit::Args),
    /// Run a coordinator: the server that the nodes of many games dial.
    Coordinator(coordinator::Args),
    /// Play a tournament between bots, built-in or your own.
    Arena(arena::Args),
    /// Measure a coordinator under the load of many games.
    Bench(bench::Args),
    /// Curuk, a finger game for two.
    Curuk(curuk::Args),
    /// Work with fleet files.
    Fleet(fleet::Args),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let is_server = matches!(cli.command, Some(Command::Coordinator(_)));
    logging::init(if is_server { "info" } else { "warn" }, cli.log_json);
    let Some(command) = cli.command else { return start::run(cli.start) };
    match command {
        Command::Play(args) => play::run(args),
        Command::Host(args) => host::run(args),
        Command::Join(args) => node::join(args),
        Command::Node(args) => node::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Coordinator(args) => coordinator::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Curuk(args) => curuk::run(args),
        Command::Fleet(args) => fleet::run(args),
    }
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return fail(&usage_in_one_line(&error), UNREADABLE),
        Err(help) => help.exit(),
    };
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => fail(&format!("{error:#}"), if error.is::<TranscriptError>() { UNREADABLE } else { 1 }),
    }
}

fn fail(cause: &str, code: u8) -> ExitCode {
    // With stderr gone too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {}", printable(cause));
    ExitCode::from(code)
}

/// The cause and any tip, without the usage that clap adds.
fn usage_in_one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let lines: Vec<_> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
    format!("{} (see --help)", lines.join(" ").trim_start_matches("error: "))
}
