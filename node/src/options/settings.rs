//! From options to the settings that a game logs, and back.

use broadside_core::{options_of, settings_of};
use broadside_proto::{
    GameKind,
    v1::{self, CurukSettings, LengthEstimate, Settings, settings::Kind},
};
use broadside_rules::battleship::{Arsenal, GameOptions, Grid, Rules};

use super::{DEFAULT_GRACE_SECONDS, OptionError, completed};

/// An estimate allows this long for a round to land and be read, and as long again for each shot.
const SECONDS_A_STEP: u32 = 4;

/// The game that these options make for so many players. An option that is not set has its default.
pub fn settings(options: &v1::GameOptions, players: u32) -> Result<Settings, OptionError> {
    let options = completed(options)?;
    let game = if options.game() == "curuk" {
        curuk_settings(options.clock_seconds(), options.cutoff())
    } else {
        let (rules, grid) = rules_and_grid(&options, players);
        battleship_settings(players, grid, options.turn_seconds(), rules)
    };
    let settings = Settings { players, grace_seconds: options.grace_seconds(), ..game };
    settings.check()?;
    Ok(settings)
}

/// The options that give these settings again. What is usual is not set, and so follows the players.
pub fn of_settings(settings: Settings) -> v1::GameOptions {
    let mut options = v1::GameOptions { grace_seconds: Some(settings.grace_seconds), ..Default::default() };
    match settings.game_kind() {
        GameKind::Battleship(game) => {
            let chosen = options_of(game);
            options.rules = Some(chosen.rules().name().to_owned());
            let (usual, grid) = rules_and_grid(&options, settings.players);
            options.shots = (chosen != usual).then_some(chosen.most_shots() as u32);
            options.side = Some(game.side).filter(|&side| side != grid.side());
            options.turn_seconds = Some(game.turn_seconds);
        }
        GameKind::Curuk(game) => {
            options.game = Some("curuk".to_owned());
            options.clock_seconds = Some(game.clock_seconds);
            options.cutoff = Some(game.cutoff);
        }
    }
    options
}

/// Battleship under options that have been checked, in the types of the rules.
pub fn rules_and_grid(options: &v1::GameOptions, players: u32) -> (GameOptions, Grid) {
    let usual = Rules::called(options.rules()).unwrap_or(Rules::Classic).usual();
    let rules = usual.with_shots(options.shots()).unwrap_or(usual);
    (rules, Grid::new(options.side()).unwrap_or_else(|_| rules.usual_grid(players)))
}

/// Settings for Battleship with the usual grace period. A `turn_seconds` of 0 is no limit.
pub fn battleship_settings(players: u32, grid: Grid, turn_seconds: u32, options: GameOptions) -> Settings {
    let game = settings_of(options, grid, turn_seconds);
    Settings { players, grace_seconds: DEFAULT_GRACE_SECONDS, kind: Some(game.into()) }
}

/// About how long people take for the game that [`battleship_settings`] makes of the same arguments.
pub fn estimate(players: u32, grid: Grid, turn_seconds: u32, options: GameOptions) -> LengthEstimate {
    let (shots, rounds) =
        (options.fixed_shots().unwrap_or(0) as u32, options.estimated_rounds(players, grid));
    let seconds_of = |round| {
        let unhurried = SECONDS_A_STEP * (1 + options.turn(round, Arsenal::default()).shots as u32);
        if turn_seconds > 0 { unhurried.min(turn_seconds) } else { unhurried }
    };
    LengthEstimate {
        side: grid.side(),
        shots,
        rounds,
        minutes: (1..=rounds).map(seconds_of).sum::<u32>().div_ceil(60),
    }
}

/// Settings for Curuk with the usual grace period.
pub fn curuk_settings(clock_seconds: u32, cutoff: bool) -> Settings {
    let game = CurukSettings { clock_seconds, cutoff };
    Settings { players: 2, grace_seconds: DEFAULT_GRACE_SECONDS, kind: Some(Kind::Curuk(game)) }
}
