//! `broadside arena`: tournaments and leagues between bots.

use std::{path::PathBuf, time::Duration};

use anyhow::ensure;
use broadside_arena::{BotEntry, EntryList, Format, Meetings, Tournament, Workers};
use broadside_rules::battleship::MAX_SEATS;
use clap::value_parser;

use crate::{open_files::raise_open_files_limit, rules_args::RulesArgs, signals::termination};

const MAX_LEAGUE_ENTRIES: usize = 64;
const MAX_GAMES: i64 = 10_000_000;
const MAX_THREADS: i64 = 256;
const MAX_MOVE_MS: u64 = 600_000;

#[derive(Debug, clap::Args)]
pub(super) struct ArenaArgs {
    /// The bots, with commas between: easy, medium, hard, or "exec:COMMAND" for your own, each with
    /// "NAME=" before it if you like. With "exec+place:COMMAND" a program places its own fleet. With "stay"
    /// in place of "exec" it stays alive from game to game.
    #[arg(long, value_name = "[NAME=]BOT,...", required = true)]
    bots: Vec<EntryList>,
    /// How many games to play; in a league, for each pair [default: 1000; in a league, 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    games: Option<u32>,
    /// The same seed gives the same games.
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Count the shots that each bot needs by itself, against one random fleet that does not fire back.
    #[arg(long)]
    alone: bool,
    /// Let every pair of up to 64 bots play, and rate them.
    #[arg(long, conflicts_with = "alone")]
    league: bool,
    /// Play the league at tables of this many, 2 to 10 [default: 2]
    #[arg(long, value_name = "N", requires = "league", value_parser = value_parser!(u8).range(2..=MAX_SEATS as i64))]
    table: Option<u8>,
    /// Save the league here, or the game of --again. The same command goes on where it stopped, also with
    /// more bots at the end of --bots.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Drop this entry's results from the saved league, and play its games anew. Its command may have changed.
    #[arg(long, value_name = "NAME", requires_all = ["league", "out"], conflicts_with = "again")]
    afresh: Vec<String>,
    /// Play only the game with this number, and save it for "broadside replay".
    #[arg(long, value_name = "GAME", conflicts_with_all = ["json", "csv"], value_parser = value_parser!(u64).range(1..))]
    again: Option<u64>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The time that a program has for one move.
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MAX_MOVE_MS))]
    move_ms: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Print one JSON line for each bot.
    #[arg(long)]
    json: bool,
    /// Print CSV, with one row for each bot.
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub(super) fn run(args: ArenaArgs) -> anyhow::Result<()> {
    ensure!(
        args.out.is_none() || args.league || args.again.is_some(),
        "--out saves a league or one game: add --league or --again"
    );
    let (mut tournament, out) = (args.tournament()?, args.out.as_deref());
    let workers = Workers::new(&tournament, args.threads, raise_open_files_limit(), termination()?)?;
    let format = match (args.json, args.csv) {
        (true, _) => Format::Json,
        (_, true) => Format::Csv,
        _ => Format::Text,
    };
    match args.again {
        Some(game) => broadside_arena::play_again(&workers, &mut tournament, game, out),
        None => broadside_arena::play(&workers, &mut tournament, out, &args.afresh, format),
    }
}

impl ArenaArgs {
    fn tournament(&self) -> anyhow::Result<Tournament> {
        let entries = BotEntry::from_lists(&self.bots)?;
        let count = entries.len();
        ensure!(self.alone || count > 1, "one bot is no tournament: add another to --bots, or pass --alone");
        let (meetings, players) = if self.league {
            let size = self.table.map_or(2, usize::from);
            ensure!(
                count <= MAX_LEAGUE_ENTRIES,
                "a league takes at most {MAX_LEAGUE_ENTRIES} bots, not {count}"
            );
            ensure!(size <= count, "{count} bots cannot fill a table of {size}");
            (Meetings::League(size), size as u32)
        } else {
            ensure!(
                count <= MAX_SEATS,
                "--bots takes at most {MAX_SEATS} bots, not {count}, unless you pass --league"
            );
            if self.alone { (Meetings::Alone, 2) } else { (Meetings::AllAtOnce, count as u32) }
        };
        let (options, grid) = self.rules.for_players(players)?;
        ensure!(
            !(self.alone && options.is_storm()),
            "--alone counts the shots that sink a fleet, and a storm ends after twelve rounds: give other --rules"
        );
        Ok(Tournament {
            entries,
            meetings,
            games: self.games.unwrap_or(if self.league { 100 } else { 1000 }),
            stages: Vec::new(),
            grid,
            options,
            seed: self.seed,
            move_limit: Duration::from_millis(self.move_ms),
        })
    }
}
