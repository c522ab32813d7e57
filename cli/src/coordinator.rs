//! `broadside coordinator`: a coordinator on its own, for whoever runs a server.

use std::{
    fs::File,
    io::{self, Read, Write},
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, ensure};
use broadside_coordinator::{Config, Coordinator, Limits, Retention, Storage, Tls};
use broadside_proto::{DEFAULT_PORT, quoted};
use clap::value_parser;
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::{Builder, Handle},
};

use crate::{folders::data_folder, signals::termination};

const DAY_SECONDS: u64 = 24 * 60 * 60;
const PEM_FILE_BYTES: u64 = 1024 * 1024;
/// After a restart, every node dials at once. The system may cap this.
const BACKLOG: u32 = 4096;
/// About 200 players.
const CROWDED_TASKS: usize = 600;
const GATHERING: Duration = Duration::from_micros(500);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to listen: HOST or HOST:PORT. 0.0.0.0 is every network, and port 0 any free port.
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{DEFAULT_PORT}"))]
    listen: String,
    /// The folder for the games [default: "coordinator" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep the games in memory alone, so that they end with the process.
    #[arg(long, conflicts_with = "data")]
    in_memory: bool,
    /// Speak TLS, with this certificate and its chain, in PEM form.
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM form.
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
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
    /// Games under way, lobbies included.
    #[arg(long, value_name = "N", default_value_t = Limits::default().games, value_parser = positive())]
    max_games: u32,
    /// Games under way that were created from one address.
    #[arg(long, value_name = "N", default_value_t = Limits::default().games_per_address, value_parser = positive())]
    max_games_per_address: u32,
    /// Games from one address that have not started.
    #[arg(long, value_name = "N", default_value_t = Limits::default().lobbies_per_address, value_parser = positive())]
    max_lobbies_per_address: u32,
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

fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

fn days(time: Duration) -> u32 {
    (time.as_secs() / DAY_SECONDS) as u32
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let config = args.config()?;
    if let Some(files) = raise_open_files_limit().filter(|&files| files <= config.limits.connections.into()) {
        tracing::info!(
            files,
            "the system's limit on open files allows fewer connections than --max-connections"
        );
    }
    // A game's messages then never cross between threads, which saves up to a third of the CPU.
    let runtime = Builder::new_current_thread().enable_all().on_thread_park(let_messages_gather).build()?;
    runtime.block_on(serve(&args.listen, config))
}

/// Being woken for a message costs about as much as handling it. So a crowded coordinator that
/// runs out of work waits a moment, and then takes all that has come at once.
fn let_messages_gather() {
    if Handle::current().metrics().num_alive_tasks() >= CROWDED_TASKS {
        thread::sleep(GATHERING);
    }
}

async fn serve(listen: &str, config: Config) -> anyhow::Result<()> {
    let terminated = termination()?;
    let is_plain = config.tls.is_none();
    let listener = bind(listen).with_context(|| format!("cannot listen on {}", quoted(listen)))?;
    let coordinator = Coordinator::start(listener, config).await?;
    if is_plain && !coordinator.address().ip().is_loopback() {
        tracing::warn!(
            "listening beyond loopback without TLS: the network can read seat tokens and pending shots; \
             pass --tls-cert and --tls-key"
        );
    }
    if let Some(address) = coordinator.metrics_address() {
        tracing::info!("serving metrics at http://{address}/metrics");
    }
    // A server goes on serving when nobody reads its output.
    _ = writeln!(io::stdout(), "Listening on {}", coordinator.address());

    let outcome = tokio::select! {
        () = terminated => Ok(()),
        error = coordinator.failed() => Err(error.into()),
    };
    coordinator.shutdown().await;
    outcome
}

impl Args {
    fn config(&self) -> anyhow::Result<Config> {
        let mut config = Config::new(match &self.data {
            _ if self.in_memory => Storage::Memory,
            Some(folder) => Storage::Disk(folder.clone()),
            None => Storage::Disk(data_folder(None)?.join("coordinator")),
        });
        if let (Some(certificate), Some(key)) = (&self.tls_cert, &self.tls_key) {
            config.tls = Some(Tls { certificate_pem: read_pem(certificate)?, key_pem: read_pem(key)? });
        }
        config.metrics = self.metrics_listen;
        config.retention.finished = Duration::from_secs(u64::from(self.keep_finished_days) * DAY_SECONDS);
        config.retention.unfinished = Duration::from_secs(u64::from(self.keep_unfinished_days) * DAY_SECONDS);

        let (limits, flags) = (&mut config.limits, &self.limits);
        limits.games = flags.max_games;
        limits.games_per_address = flags.max_games_per_address;
        limits.lobbies_per_address = flags.max_lobbies_per_address;
        limits.connections = flags.max_connections;
        limits.connections_per_address = flags.max_connections_per_address;
        limits.watchers_per_game = flags.max_watchers_per_game;
        limits.message_bytes = flags.max_message_bytes;
        limits.commands_per_second = flags.max_commands_per_second;
        Ok(config)
    }
}

fn read_pem(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(PEM_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= PEM_FILE_BYTES, "{} is too large for a PEM file", path.display());
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

fn bind(listen: &str) -> io::Result<TcpListener> {
    let address = resolve(listen)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart gets its port back at once. On Windows it would let others take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) fn resolve(listen: &str) -> io::Result<SocketAddr> {
    let listen = listen.trim();
    if let Ok(address) = listen.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((address, DEFAULT_PORT).into());
    }
    let addresses = if listen.contains(':') {
        listen.to_socket_addrs()
    } else {
        (listen, DEFAULT_PORT).to_socket_addrs()
    };
    addresses?.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::Error::other("the name has no address"))
}

/// Every connection is an open file. Gives the limit that now holds, if there is one.
#[cfg(unix)]
pub(crate) fn raise_open_files_limit() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    /// macOS reports no maximum, but refuses more than this.
    const OPEN_MAX: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let raised = limit.maximum.unwrap_or(OPEN_MAX).max(limit.current?);
    setrlimit(Resource::Nofile, Rlimit { current: Some(raised), ..limit })
        .map_or(limit.current, |()| Some(raised))
}

#[cfg(not(unix))]
pub(crate) fn raise_open_files_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_host_gets_the_default_port() {
        for (typed, meant) in [
            ("0.0.0.0", "0.0.0.0:7465"),
            (" 127.0.0.1:0 ", "127.0.0.1:0"),
            ("::", "[::]:7465"),
            ("[::1]", "[::1]:7465"),
            ("[::1]:80", "[::1]:80"),
        ] {
            assert_eq!(resolve(typed).unwrap().to_string(), meant);
        }
        assert!(resolve("127.0.0.1:70000").is_err());
    }
}
