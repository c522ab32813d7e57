//! The flags that `coordinator` and `serve` share, and the configuration that they stand for.

use std::{net::SocketAddr, time::Duration};

use broadside_coordinator::{Config, Limits, Retention, Storage};
use clap::value_parser;

pub(crate) const DAY_SECONDS: u64 = 24 * 60 * 60;

#[derive(Debug, clap::Args)]
pub(crate) struct ServerArgs {
    /// Serve Prometheus metrics at http://IP:PORT/metrics.
    #[arg(long, value_name = "IP:PORT")]
    metrics_listen: Option<SocketAddr>,
    /// Delete a finished game from the disk after this many days.
    #[arg(long, value_name = "DAYS", default_value_t = days(Retention::default().finished))]
    keep_finished_days: u32,
    /// Delete an unfinished game when it has not been played for this many days.
    #[arg(long, value_name = "DAYS", default_value_t = days(Retention::default().unfinished), value_parser = positive())]
    keep_unfinished_days: u32,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// Games under way outside rooms, lobbies included.
    #[arg(long, value_name = "N", default_value_t = Limits::default().games, value_parser = positive())]
    max_games: u32,
    /// Games under way that were created from one address.
    #[arg(long, value_name = "N", default_value_t = Limits::default().games_per_address, value_parser = positive())]
    max_games_per_address: u32,
    /// Games from one address that have not started.
    #[arg(long, value_name = "N", default_value_t = Limits::default().lobbies_per_address, value_parser = positive())]
    max_lobbies_per_address: u32,
    /// Games that one address may create in a minute.
    #[arg(long, value_name = "N", default_value_t = Limits::default().new_games_per_minute, value_parser = positive())]
    max_new_games_per_minute: u32,
    /// Different codes that lead to no game, from one address in a minute.
    #[arg(long, value_name = "N", default_value_t = Limits::default().unknown_codes_per_minute, value_parser = positive())]
    max_unknown_codes_per_minute: u32,
    /// Connections. Each player has one.
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections, value_parser = positive())]
    max_connections: u32,
    /// Connections from one address.
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections_per_address, value_parser = positive())]
    max_connections_per_address: u32,
    /// Watchers of one game.
    #[arg(long, value_name = "N", default_value_t = Limits::default().watchers_per_game)]
    max_watchers_per_game: u32,
    /// The size of one request. An honest node needs no more than 2048.
    #[arg(long, value_name = "N", default_value_t = Limits::default().message_bytes, value_parser = value_parser!(u32).range(2048..))]
    max_message_bytes: u32,
    /// Calls on one connection, and commands of one seat that are refused or repeated.
    #[arg(long, value_name = "N", default_value_t = Limits::default().commands_per_second, value_parser = positive())]
    max_commands_per_second: u32,
}

pub(crate) fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

pub(crate) fn days(time: Duration) -> u32 {
    (time.as_secs() / DAY_SECONDS) as u32
}

impl ServerArgs {
    pub(crate) fn config(&self, storage: Storage) -> Config {
        let in_days = |days| Duration::from_secs(u64::from(days) * DAY_SECONDS);
        let retention = Retention {
            finished: in_days(self.keep_finished_days),
            unfinished: in_days(self.keep_unfinished_days),
        };
        let flags = &self.limits;
        let limits = Limits {
            games: flags.max_games,
            games_per_address: flags.max_games_per_address,
            lobbies_per_address: flags.max_lobbies_per_address,
            new_games_per_minute: flags.max_new_games_per_minute,
            unknown_codes_per_minute: flags.max_unknown_codes_per_minute,
            connections: flags.max_connections,
            connections_per_address: flags.max_connections_per_address,
            watchers_per_game: flags.max_watchers_per_game,
            message_bytes: flags.max_message_bytes,
            commands_per_second: flags.max_commands_per_second,
        };
        Config { limits, retention, metrics: self.metrics_listen, ..Config::new(storage) }
    }
}
