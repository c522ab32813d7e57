//! `broadside curuk`: the finger game.

mod solve;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Work out who wins from every position, with perfect play.
    Solve(solve::Args),
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(args),
    }
}
