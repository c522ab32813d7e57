//! The flags that several commands share.

use std::{net::SocketAddr, path::PathBuf};

use broadside_node::{FleetChoice, Player, autopilot::Pilot};
use broadside_proto::{FleetName, GameCode};
use broadside_site::{HostingConfig, PublicUrl};

use crate::{files::read_fleet_file, listening::resolve};

/// Who you are, and how you play.
#[derive(Debug, clap::Args)]
pub(crate) struct SeatArgs {
    /// Your fleet's name: 1 to 24 characters.
    #[arg(long)]
    pub(crate) name: Option<FleetName>,
    /// A fleet file, or "random". Without it a person places the fleet, and --json places at random.
    #[arg(long, value_name = "FILE|random")]
    pub(crate) fleet: Option<PathBuf>,
    /// Let a bot play this seat: easy, medium, hard, or "exec:COMMAND" for a program of your own.
    #[arg(long, conflicts_with = "terminal")]
    pub(crate) bot: Option<Pilot>,
    /// Print events as JSON lines, and read commands such as "fire B7" from stdin.
    #[arg(long, conflicts_with = "terminal")]
    pub(crate) json: bool,
    /// Play in this terminal instead of the browser.
    #[arg(long)]
    pub(crate) terminal: bool,
    /// Serve this seat's node over gRPC, on loopback. With no other front end, the seat is played through that alone.
    #[arg(long, value_name = "IP:PORT")]
    pub(crate) grpc_listen: Option<SocketAddr>,
    /// With --grpc-listen: play on the page too, as --no-open and --web-listen also do.
    #[arg(long = "page", requires = "grpc_listen", conflicts_with_all = ["json", "bot", "terminal"])]
    with_page: bool,
    /// Where games are saved [default: "broadside" in your data folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// Save the transcript here, as well as in the data folder.
    #[arg(long, value_name = "FILE")]
    pub(crate) transcript: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) page: PageArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct PageArgs {
    /// Print the page's address without opening a browser.
    #[arg(long)]
    pub(crate) no_open: bool,
    /// Where your own page listens [default: 127.0.0.1:7466, or any free port there]
    #[arg(long, value_name = "IP:PORT")]
    pub(crate) web_listen: Option<SocketAddr>,
}

/// Used only once a game is hosted.
#[derive(Debug, clap::Args)]
pub(crate) struct HostingArgs {
    /// When hosting: where friends' nodes reach you. Port 0 is any free one.
    #[arg(long, value_name = "ADDR", default_value_t = HostingConfig::default().listen, value_parser = resolve)]
    listen: SocketAddr,
    /// When hosting: the port of the guests' pages [default: 7467, or any free one]
    #[arg(long, value_name = "PORT", default_value_t = 0, hide_default_value = true)]
    guest_port: u16,
    /// When hosting: the address at which a proxy or a tunnel shows the guests' pages, for the links.
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
}

/// Unless told otherwise, the same command takes up the game that it left unfinished.
#[derive(Debug, clap::Args)]
pub(crate) struct ResumeArgs {
    /// Start a new game, even if the same command left one unfinished.
    #[arg(long, conflicts_with = "game")]
    pub(crate) fresh: bool,
    /// Resume the game with this code.
    #[arg(long, value_name = "ID")]
    pub(crate) game: Option<GameCode>,
}

impl HostingArgs {
    pub(crate) fn config(&self) -> HostingConfig {
        HostingConfig {
            listen: self.listen,
            guest_port: self.guest_port,
            public_url: self.public_url.clone(),
        }
    }
}

impl SeatArgs {
    pub(crate) fn player(&self) -> Player {
        match self {
            Self { bot: Some(_), .. } => Player::Bot,
            Self { json: true, .. } => Player::Script,
            _ if self.is_served_alone() => Player::Script,
            Self { terminal: false, .. } => Player::Page,
            _ if broadside_terminal::has_full_screen() => Player::Terminal,
            _ => Player::Lines,
        }
    }

    /// Whether the gRPC service is the seat's only front end.
    pub(crate) fn is_served_alone(&self) -> bool {
        let has_page = self.with_page || self.page.no_open || self.page.web_listen.is_some();
        self.grpc_listen.is_some() && !(has_page || self.terminal || self.json || self.bot.is_some())
    }

    /// Whether the shots come from stdin, outside the terminal.
    pub(crate) fn reads_shots(&self) -> bool {
        self.json && self.bot.is_none()
    }

    pub(crate) fn fleet(&self) -> anyhow::Result<FleetChoice> {
        Ok(match &self.fleet {
            Some(path) if path.as_os_str().eq_ignore_ascii_case("random") => FleetChoice::Random,
            Some(path) => FleetChoice::File(read_fleet_file(path)?),
            None if self.reads_shots() => FleetChoice::Random,
            None => FleetChoice::Ask,
        })
    }
}
