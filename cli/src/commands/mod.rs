//! One module for each command: its flags, and what it starts.

mod audit;
mod coordinator;
mod curuk;
mod fleet;
mod host;
mod node;
mod play;
mod replay;
pub(crate) mod start;

use clap::Subcommand;

use crate::{arena, bench};

#[derive(Debug, Subcommand)]
pub(crate) enum CliCommand {
    /// Play against bots.
    Play(play::PlayArgs),
    /// Host a game for friends on the local network.
    Host(host::HostArgs),
    /// Join a host's game.
    Join(node::JoinArgs),
    /// Take one seat at a coordinator.
    Node(node::NodeArgs),
    /// Step through a finished game, with every fleet visible.
    Replay(replay::ReplayArgs),
    /// Check a transcript: who was honest, and who won.
    Audit(audit::AuditArgs),
    /// Run a coordinator: the server that the nodes of many games dial.
    Coordinator(coordinator::CoordinatorArgs),
    /// Play a tournament between bots, built-in or your own.
    Arena(arena::Args),
    /// Measure a coordinator under the load of many games.
    Bench(bench::BenchArgs),
    /// Curuk, a finger game for two.
    Curuk(curuk::CurukArgs),
    /// Work with fleet files.
    Fleet(fleet::FleetArgs),
}

impl CliCommand {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Host(args) => host::run(args),
            Self::Join(args) => node::join(args),
            Self::Node(args) => node::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Coordinator(args) => coordinator::run(args),
            Self::Arena(args) => arena::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Curuk(args) => curuk::run(args),
            Self::Fleet(args) => fleet::run(args),
        }
    }
}
