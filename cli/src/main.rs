//! The `broadside` binary: arguments, terminal play and wiring.

mod curuk;
mod fleet;
mod folders;
mod logging;
mod signals;
mod terminal;

use std::{io, process::ExitCode};

use broadside_proto::printable;
use clap::{Parser, Subcommand};

/// Battleship for 2 to 10 players who all fire at once, and Curuk, a finger game.
#[derive(Debug, Parser)]
#[command(name = "broadside", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Write the logs on stderr as JSON lines. RUST_LOG sets their level.
    #[arg(long, global = true)]
    log_json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Curuk, a finger game for two.
    Curuk(curuk::Args),
    /// Work with fleet files.
    Fleet(fleet::Args),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    logging::init("warn", cli.log_json);
    match cli.command {
        Command::Curuk(args) => curuk::run(args),
        Command::Fleet(args) => fleet::run(args),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
