//! The table of options, in the order in which a form shows them.

use broadside_proto::limits;

use super::{GameOption, Numbers, Scope, Values};

/// How long a table waits for a node that has gone silent, unless its settings say otherwise.
pub const DEFAULT_GRACE_SECONDS: u32 = 120;
/// Each player's time for a game of Curuk, unless its settings say otherwise.
pub const DEFAULT_CLOCK_SECONDS: u32 = 180;

/// One row for each field of `GameOptions`.
pub static OPTIONS: &[GameOption] = &[
    GameOption {
        name: "game",
        scope: Scope::BothGames,
        label: "Game",
        what: "the game",
        flag_help: None,
        values: Values::Words(|options| &mut options.game, &["battleship", "curuk"]),
    },
    GameOption {
        name: "rules",
        scope: Scope::Battleship,
        label: "Rules",
        what: "the set of rules",
        flag_help: Some(
            "Under party rules, sunk players fire on as ghosts and everybody learns which ships sink. \
             A storm adds waves, weapons and wrecks, and ends after twelve rounds",
        ),
        values: Values::Words(|options| &mut options.rules, &["classic", "party", "storm"]),
    },
    GameOption {
        name: "players",
        scope: Scope::OpenSeats,
        label: "Players",
        what: "the number of players",
        flag_help: None,
        values: Values::Number(Numbers {
            field: |options| &mut options.players,
            range: limits::PLAYERS,
            default: 0,
            special: Some((0, "no open seats")),
            shortlist: None,
        }),
    },
    GameOption {
        name: "side",
        scope: Scope::Battleship,
        label: "Grid",
        what: "the side of the grid",
        flag_help: Some(
            "The side of the grid. Two players get 10 and ten get 23, or under party and storm rules 8 more than their number",
        ),
        values: Values::Number(Numbers {
            field: |options| &mut options.side,
            range: limits::SIDE,
            default: 0,
            special: Some((0, "by the players")),
            shortlist: None,
        }),
    },
    GameOption {
        name: "shots",
        scope: Scope::Battleship,
        label: "Shots a round",
        what: "the number of shots a round",
        flag_help: Some(
            "The shots that each player has in a round. Classic rules give 1, and party rules 2. A storm has its own",
        ),
        values: Values::Number(Numbers {
            field: |options| &mut options.shots,
            range: limits::SHOTS,
            default: 0,
            special: Some((0, "by the rules")),
            shortlist: None,
        }),
    },
    GameOption {
        name: "turn-seconds",
        scope: Scope::Battleship,
        label: "Seconds a round",
        what: "the turn limit in seconds",
        flag_help: Some("Who has not fired after this long passes the round"),
        values: Values::Number(Numbers {
            field: |options| &mut options.turn_seconds,
            range: 0..=*limits::SECONDS.end(),
            default: 0,
            special: Some((0, "no limit")),
            shortlist: Some(&[0, 10, 20, 30, 60, 120]),
        }),
    },
    GameOption {
        name: "clock-seconds",
        scope: Scope::Curuk,
        label: "Seconds each",
        what: "the clock in seconds",
        flag_help: Some("Each player's clock"),
        values: Values::Number(Numbers {
            field: |options| &mut options.clock_seconds,
            range: limits::SECONDS,
            default: DEFAULT_CLOCK_SECONDS,
            special: Some((limits::NO_CLOCK_SECONDS, "no clock")),
            shortlist: Some(&[30, 60, 180, 300, 600, 1800, limits::NO_CLOCK_SECONDS]),
        }),
    },
    GameOption {
        name: "grace-seconds",
        scope: Scope::BothGames,
        label: "Seconds to come back",
        what: "the grace period in seconds",
        flag_help: Some("How long a player may stay away before forfeiting"),
        values: Values::Number(Numbers {
            field: |options| &mut options.grace_seconds,
            range: limits::SECONDS,
            default: DEFAULT_GRACE_SECONDS,
            special: None,
            shortlist: Some(&[20, 45, 120, 300]),
        }),
    },
    GameOption {
        name: "cutoff",
        scope: Scope::Curuk,
        label: "Cutoff",
        what: "cutoff",
        flag_help: Some("Five or more fingers make a fist, instead of wrapping round"),
        values: Values::Switch(|options| &mut options.cutoff),
    },
];
