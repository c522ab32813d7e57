//! The flags that choose Battleship's options.

use broadside_rules::battleship::{GameOptions, ShotsError};

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct RulesArgs {
    /// Under party rules, sunk players fire on as ghosts and everybody learns which ships sink [default: classic]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<RulesChoice>,
    /// The shots that each player has in a round, 1 to 5 [default: 1; under party rules, 2]
    #[arg(long, value_name = "N")]
    shots: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum RulesChoice {
    Classic,
    Party,
}

impl RulesArgs {
    pub(crate) fn options(&self) -> Result<GameOptions, ShotsError> {
        let usual = match self.rules {
            Some(RulesChoice::Party) => GameOptions::PARTY,
            Some(RulesChoice::Classic) | None => GameOptions::CLASSIC,
        };
        self.shots.map_or(Ok(usual), |shots| usual.with_shots(shots))
    }
}
