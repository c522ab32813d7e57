//! The flags of the load test.

use std::{path::PathBuf, time::Duration};

use clap::value_parser;

use crate::rules_args::RulesArgs;

const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(Debug, clap::Args)]
pub(crate) struct BenchArgs {
    /// Games at once. One that ends is replaced.
    #[arg(long, value_name = "G", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    pub(super) games: u32,
    /// Players in each game, each with a connection of its own.
    #[arg(long, value_name = "P", default_value_t = 10, value_parser = value_parser!(u32).range(2..=10))]
    pub(super) players: u32,
    /// How long to measure, after 2 seconds of warming up.
    #[arg(long, value_name = "S", default_value = "8", value_parser = parse_seconds)]
    pub(super) seconds: Duration,
    /// How long the players think before they fire, on average: each round, from half to 1.5 times this.
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_seconds)]
    pub(super) pace: Duration,
    /// Let each player fire at a random moment within that time, not all at its end.
    #[arg(long, requires = "pace")]
    pub(super) spread: bool,
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// Play in rooms of `serve`, over the WebSockets that a browser's node uses.
    #[arg(long)]
    pub(super) web: bool,
    /// Let the coordinator keep its logs in memory, not on disk.
    #[arg(long)]
    pub(super) in_memory: bool,
    /// Where to make the coordinator's data folder, which is deleted afterwards [default: the temporary folder]
    #[arg(long, value_name = "DIR", conflicts_with = "in_memory")]
    pub(super) data: Option<PathBuf>,
}

impl BenchArgs {
    /// A member of a room has one to the room and one to the game.
    pub(super) fn connections(&self) -> u32 {
        self.games * self.players * if self.web { 2 } else { 1 }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("give a number of seconds up to {LONGEST_SECONDS}"))
}
