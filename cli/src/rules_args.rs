//! The flags that choose Battleship's options and its grid.

use broadside_rules::battleship::{GameOptions, Grid};

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct RulesArgs {
    /// Under party rules, sunk players fire on as ghosts and everybody learns which ships sink [default: classic]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<RulesChoice>,
    /// The shots that each player has in a round, 1 to 5 [default: 1; under party rules, 2]
    #[arg(long, value_name = "N")]
    shots: Option<u32>,
    /// The side of the grid, 5 to 26 [default: 10 for two players, up to 23 for ten; under party rules, 8 more than the players]
    #[arg(long, value_name = "N")]
    side: Option<u32>,
    /// Take a smaller grid, for a short game.
    #[arg(long, conflicts_with = "side")]
    quick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum RulesChoice {
    Classic,
    Party,
}

impl RulesArgs {
    pub(crate) fn for_players(&self, players: u32) -> anyhow::Result<(GameOptions, Grid)> {
        let usual = match self.rules {
            Some(RulesChoice::Party) => GameOptions::PARTY,
            Some(RulesChoice::Classic) | None => GameOptions::CLASSIC,
        };
        let options = self.shots.map_or(Ok(usual), |shots| usual.with_shots(shots))?;
        let grid = match self.side {
            Some(side) => Grid::new(side)?,
            None if self.quick => Grid::quick_for_players(players),
            None => options.usual_grid(players),
        };
        Ok((options, grid))
    }
}
