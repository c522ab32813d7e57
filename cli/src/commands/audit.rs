//! `broadside audit`: checks a transcript offline.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use broadside_proto::v1::Verdict;
use broadside_terminal::standings_lines;

use crate::files::read_transcript;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Exits with 0 when every player was honest, 1 when not, and 2 when FILE is not a readable transcript."
)]
pub(crate) struct AuditArgs {
    /// A transcript, as every node saves it at the end of a game.
    file: PathBuf,
    /// Print the result as one line of JSON.
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: AuditArgs) -> anyhow::Result<()> {
    let result = read_transcript(&args.file)?.audit();
    let text = if args.json { serde_json::to_string(&result)? } else { standings_lines(&result).join("\n") };
    let written = writeln!(io::stdout(), "{text}");
    // The verdict decides the exit code, even if nobody reads the output.
    anyhow::ensure!(result.altered.is_empty(), result.altered);
    let doubted = result.standings.iter().filter(|standing| standing.verdict() != Verdict::Honest);
    let doubted: Vec<_> = doubted.map(|standing| standing.fleet.as_str()).collect();
    anyhow::ensure!(doubted.is_empty(), "not shown to be honest: {}", doubted.join(", "));
    Ok(written?)
}
