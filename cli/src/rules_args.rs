//! The flags that set up a new game of Battleship.

use broadside_node::options::{self, GameOption, Scope};
use broadside_proto::v1::{self, Settings};
use broadside_rules::battleship::{GameOptions, Grid, Rules};

use crate::option_flags::{OptionFlags, Selection};

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct BattleshipArgs<S: Selection = WithTimes> {
    #[command(flatten)]
    flags: OptionFlags<S>,
    /// Take a smaller grid, for a short game.
    #[arg(long, conflicts_with = "side")]
    quick: bool,
}

/// For the arena, where nobody waits or stays away.
pub(crate) type RulesArgs = BattleshipArgs<WithoutTimes>;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct WithTimes;

impl Selection for WithTimes {
    fn has(option: &GameOption) -> bool {
        option.scope != Scope::Curuk
    }
}

#[derive(Debug)]
pub(crate) struct WithoutTimes;

impl Selection for WithoutTimes {
    fn has(option: &GameOption) -> bool {
        WithTimes::has(option) && !option.is_time()
    }
}

impl<S: Selection> BattleshipArgs<S> {
    pub(crate) fn settings(&self, players: u32) -> anyhow::Result<Settings> {
        Ok(options::settings(&self.options(players)?, players)?)
    }

    pub(crate) fn for_players(&self, players: u32) -> anyhow::Result<(GameOptions, Grid)> {
        Ok(options::rules_and_grid(&self.options(players)?, players))
    }

    fn options(&self, players: u32) -> anyhow::Result<v1::GameOptions> {
        let typed = self.flags.checked()?;
        // A room keeps a number of shots that does not apply, for a later change of rules. Here it is a mistake.
        if let (Some(rules), Some(shots)) = (Rules::called(typed.rules()), typed.shots) {
            rules.usual().with_shots(shots)?;
        }
        let quick = self.quick.then(|| Grid::quick_for_players(players).side());
        Ok(v1::GameOptions { side: typed.side.or(quick), ..typed })
    }
}
