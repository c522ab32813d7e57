//! `broadside fleet check`, and the reading of a fleet file for other commands.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, anyhow};
use broadside_rules::battleship::{Fleet, Grid};

use crate::files::read_fleet_file;

#[derive(Debug, clap::Args)]
pub(crate) struct FleetArgs {
    #[command(subcommand)]
    command: FleetCommand,
}

#[derive(Debug, clap::Subcommand)]
enum FleetCommand {
    /// Check a fleet file, and print the fleet in its plain form.
    Check {
        /// One ship a line, such as `carrier B2 h`, or a grid drawn with the letters C, B, R, S and D.
        file: PathBuf,
        /// The side of the grid. A fleet that fits the default fits the usual grid of every table.
        #[arg(long, value_name = "N", default_value_t = Grid::for_players(2).side())]
        side: u32,
    },
}

pub(crate) fn run(
    FleetArgs { command: FleetCommand::Check { file, side } }: FleetArgs,
) -> anyhow::Result<()> {
    let grid = Grid::new(side)?;
    let fleet = check(&read_fleet_file(&file)?, grid).with_context(|| file.display().to_string())?;
    Ok(write!(io::stdout(), "{fleet}")?)
}

fn check(bytes: &[u8], grid: Grid) -> anyhow::Result<Fleet> {
    Fleet::from_file(bytes, grid).map_err(|error| match smallest_grid(bytes) {
        Some(larger) => anyhow!("{error}; the fleet fits a larger game, from --side {}", larger.side()),
        None => error.into(),
    })
}

fn smallest_grid(bytes: &[u8]) -> Option<Grid> {
    let fleet = Fleet::from_file(bytes, Grid::LARGEST).ok()?;
    (Grid::SMALLEST.side()..).map_while(|side| Grid::new(side).ok()).find(|&grid| fleet.fits(grid))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FOR_THREE: &str = "carrier I2 h\nbattleship B2 v\ncruiser F5 h\nsubmarine J1 v\ndestroyer D9 h\n";

    #[test]
    fn a_fleet_for_a_larger_game_is_told_which() {
        assert_eq!(
            check(FOR_THREE.as_bytes(), Grid::for_players(2)).unwrap_err().to_string(),
            "line 1: the carrier at I2 sticks out to the right of the 10 x 10 grid; \
             the fleet fits a larger game, from --side 13"
        );
        assert_eq!(check(FOR_THREE.as_bytes(), Grid::for_players(3)).unwrap().to_string(), FOR_THREE);
    }

    #[cfg(unix)]
    #[test]
    fn an_endless_file_is_refused() {
        let error = check(&read_fleet_file("/dev/zero".as_ref()).unwrap(), Grid::LARGEST).unwrap_err();
        assert_eq!(error.to_string(), "a fleet file may have at most 64 KiB");
    }
}
