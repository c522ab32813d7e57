//! A game's settings in the types of the rules, and back.

use broadside_proto::{BattleRules, BattleSettings};
use broadside_rules::battleship::{GameOptions, Grid, Losses, Rules};

use crate::seal::sealed_length;

/// How long a storm waits for somebody who is absent.
const FOG_SECONDS: u32 = 10;

/// The settings that log this game. A `turn_seconds` of 0 is no limit.
pub fn settings_of(options: GameOptions, grid: Grid, turn_seconds: u32) -> BattleSettings {
    let shots = options.most_shots() as u32;
    let rules = match options.rules() {
        Rules::Classic => BattleRules::Classic { shots },
        Rules::Party => BattleRules::Party { shots },
        Rules::Storm => BattleRules::Storm {
            report_bytes: sealed_length(options) as u32,
            public_bytes: Losses::byte_length(options) as u32,
            fog_seconds: FOG_SECONDS,
        },
    };
    BattleSettings { side: grid.side(), max_rounds: options.max_rounds(grid), turn_seconds, rules }
}

/// A number of shots that no game has gives the usual one. Nothing is played with that: the ledger
/// refuses such settings in the first entry.
pub fn options_of(game: BattleSettings) -> GameOptions {
    let (usual, shots) = match game.rules {
        BattleRules::Classic { shots } => (GameOptions::CLASSIC, shots),
        BattleRules::Party { shots } => (GameOptions::PARTY, shots),
        BattleRules::Storm { .. } => return GameOptions::STORM,
    };
    usual.with_shots(shots).unwrap_or(usual)
}

/// A side that no grid has gives the smallest, on which nothing is played either.
pub fn grid_of(game: BattleSettings) -> Grid {
    Grid::new(game.side).unwrap_or(Grid::SMALLEST)
}

/// They tell the coordinator what the rules say. How long it waits is no rule.
pub(crate) fn keeps_the_rules(game: BattleSettings) -> bool {
    let mut right = settings_of(options_of(game), grid_of(game), game.turn_seconds);
    if let (BattleRules::Storm { fog_seconds, .. }, BattleRules::Storm { fog_seconds: chosen, .. }) =
        (&mut right.rules, game.rules)
    {
        *fog_seconds = chosen;
    }
    game == right
}
