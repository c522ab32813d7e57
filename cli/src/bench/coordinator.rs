//! The coordinator under test: this same program, started with its ordinary flags.

use std::{env, process::Stdio, thread, time::Duration};

use anyhow::{Context, anyhow};
use broadside_node::Address;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use super::flags::BenchArgs;
use crate::environment::PREFIX;

/// Far more than any machine can play.
const NEW_GAMES_PER_MINUTE: u32 = 10_000_000;

pub(super) struct MeasuredCoordinator {
    pub address: Address,
    pub process: u32,
    child: Child,
    _data: Option<TempDir>,
}

impl MeasuredCoordinator {
    pub(super) async fn start(args: &BenchArgs) -> anyhow::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args([if args.web { "serve" } else { "coordinator" }, "--listen", "127.0.0.1:0"]);
        // They are meant for a real site on this machine.
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(PREFIX)) {
            command.env_remove(name);
        }
        // Twice the need, since a game is replaced before the old one has gone.
        let (games, connections) = (2 * args.games, 2 * args.connections());
        for limit in ["games", "games-per-address", "lobbies-per-address"] {
            command.arg(format!("--max-{limit}={games}"));
        }
        if args.web {
            command.args(["rooms", "rooms-per-address"].map(|limit| format!("--max-{limit}={games}")));
        }
        for limit in ["connections", "connections-per-address"] {
            command.arg(format!("--max-{limit}={}", connections.max(100)));
        }
        command.arg(format!("--max-new-games-per-minute={NEW_GAMES_PER_MINUTE}"));
        let data = if args.in_memory { None } else { Some(data_folder(args)?) };
        match &data {
            Some(folder) => command.arg("--data").arg(folder.path()),
            None => command.arg("--in-memory"),
        };
        if env::var_os("RUST_LOG").is_none() {
            command.env("RUST_LOG", "error");
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).kill_on_drop(true);

        let mut child = command.spawn().context("cannot start a coordinator")?;
        let mut lines = BufReader::new(child.stdout.take().expect("stdout is piped")).lines();
        let line = lines.next_line().await?.unwrap_or_default();
        let address = line.strip_prefix("Listening on ").context("the coordinator did not start")?;
        let address = if args.web { Address::site(address)? } else { address.parse()? };
        let process = child.id().context("the coordinator ended at once")?;
        Ok(Self { address, process, child, _data: data })
    }

    pub(super) async fn ended(&mut self) -> anyhow::Error {
        match self.child.wait().await {
            Ok(status) => anyhow!("the coordinator ended early ({status})"),
            Err(error) => error.into(),
        }
    }

    /// Blocks until the process is gone, so that its folder can be deleted and no node runs
    /// meanwhile to complain of the loss.
    pub(super) fn stop(mut self) {
        _ = self.child.start_kill();
        while matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

fn data_folder(args: &BenchArgs) -> anyhow::Result<TempDir> {
    let parent = args.data.clone().unwrap_or_else(env::temp_dir);
    TempDir::with_prefix_in("broadside-bench-", &parent)
        .with_context(|| format!("cannot make a folder in {}", parent.display()))
}
