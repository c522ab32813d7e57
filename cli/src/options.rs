//! The flags that several commands share.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::Context;
use broadside_node::{DEFAULT_GRACE_SECONDS, FleetChoice, autopilot::Pilot, battleship_settings};
use broadside_proto::{FleetName, v1::Settings};
use broadside_rules::battleship::{FLEET_FILE_BYTES, Grid};

/// Who you are, and how you play.
#[derive(Debug, clap::Args)]
pub(crate) struct Seat {
    /// Your fleet's name: 1 to 24 characters.
    #[arg(long)]
    pub(crate) name: Option<FleetName>,
    /// A fleet file, or "random". Without it a person places the fleet, and --json places at random.
    #[arg(long, value_name = "FILE|random")]
    fleet: Option<PathBuf>,
    /// Let a bot play this seat: easy, medium, hard, or "exec:COMMAND" for a program of your own.
    #[arg(long, conflicts_with = "terminal")]
    pub(crate) bot: Option<Pilot>,
    /// Print events as JSON lines, and read commands such as "fire B7" from stdin.
    #[arg(long, conflicts_with = "terminal")]
    pub(crate) json: bool,
    /// Play in this terminal instead of the browser.
    #[arg(long)]
    pub(crate) terminal: bool,
    /// Where games are saved [default: "broadside" in your data folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// Save the transcript here, as well as in the data folder.
    #[arg(long, value_name = "FILE")]
    pub(crate) transcript: Option<PathBuf>,
}

/// The settings of a new game of Battleship.
#[derive(Debug, clap::Args)]
#[group(id = "table")]
pub(crate) struct Table {
    /// The side of the grid, 5 to 26 [default: 10 for two players, up to 23 for ten]
    #[arg(long, value_name = "N")]
    side: Option<u32>,
    /// Take a smaller grid, for a short game.
    #[arg(long, conflicts_with = "side")]
    quick: bool,
    /// Who has not fired after this long passes the round [default: no limit]
    #[arg(long, value_name = "S")]
    turn_seconds: Option<u32>,
    /// How long a player may stay away before forfeiting [default: 120]
    #[arg(long, value_name = "S")]
    grace_seconds: Option<u32>,
}

impl Seat {
    pub(crate) fn fleet(&self) -> anyhow::Result<FleetChoice> {
        Ok(match &self.fleet {
            Some(path) if path.as_os_str().eq_ignore_ascii_case("random") => FleetChoice::Random,
            Some(path) => FleetChoice::File(
                read_fleet(path).with_context(|| format!("cannot read the fleet file {}", path.display()))?,
            ),
            None if self.json && self.bot.is_none() => FleetChoice::Random,
            None => FleetChoice::Ask,
        })
    }
}

/// One byte past the limit is enough for the reader to refuse the file.
fn read_fleet(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FLEET_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Table {
    pub(crate) fn settings(&self, players: u32) -> anyhow::Result<Settings> {
        let grid = match self.side {
            Some(side) => Grid::new(side)?,
            None if self.quick => Grid::quick_for_players(players),
            None => Grid::for_players(players),
        };
        let usual = battleship_settings(players, grid, self.turn_seconds.unwrap_or(0));
        let settings =
            Settings { grace_seconds: self.grace_seconds.unwrap_or(DEFAULT_GRACE_SECONDS), ..usual };
        settings.check()?;
        Ok(settings)
    }
}
