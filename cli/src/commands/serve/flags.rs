//! A site's flags, and the configuration that they stand for.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use anyhow::bail;
use broadside_coordinator::{Proxies, Storage};
use broadside_proto::DEFAULT_PORT;
use broadside_rooms::RoomLimits;
use broadside_site::{PublicUrl, RoomServerConfig};
use clap::Arg;
use ipnet::IpNet;

use crate::{
    environment,
    folders::data_folder,
    server::flags::{DAY_SECONDS, ServerArgs, days, positive},
};

const HOUR_SECONDS: u64 = 60 * 60;

#[derive(Debug, clap::Args)]
#[command(mut_args = from_the_environment)]
pub(crate) struct ServeArgs {
    /// Where to listen: HOST or HOST:PORT. 0.0.0.0 is every network, and port 0 any free port.
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{DEFAULT_PORT}"))]
    pub(super) listen: String,
    /// The folder for the rooms and their games [default: "site" in your data folder] [env: BROADSIDE_DATA]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep the rooms in memory alone, so that they end with the process [env: BROADSIDE_IN_MEMORY]
    #[arg(long, conflicts_with = "data")]
    in_memory: bool,
    /// The site's address as its visitors know it, with any sub-path. Pages need it only for a sub-path.
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The addresses or networks of the proxies whose X-Forwarded-For is believed, besides this computer.
    #[arg(long, value_name = "IP", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Serve the operator's gRPC service here. It has no password, so keep it on loopback.
    #[arg(long, value_name = "IP:PORT")]
    pub(super) admin_listen: Option<SocketAddr>,
    /// Keep no fleets on the server: every player's own device must keep theirs.
    #[arg(long)]
    no_kept_seats: bool,
    /// Show no room on the front page, whatever its owner asks.
    #[arg(long)]
    no_listing: bool,
    /// Close a room that has had no game when no member has been online for this many hours.
    #[arg(long, value_name = "HOURS", default_value_t = hours(RoomLimits::default().idle), value_parser = positive())]
    keep_idle_rooms_hours: u32,
    /// Close a room that has had a game when no member has been online for this many days.
    #[arg(long, value_name = "DAYS", default_value_t = days(RoomLimits::default().idle_after_a_game), value_parser = positive())]
    keep_played_rooms_days: u32,
    #[command(flatten)]
    server: ServerArgs,
    #[command(flatten)]
    limits: RoomLimitArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct RoomLimitArgs {
    /// Rooms.
    #[arg(long, value_name = "N", default_value_t = RoomLimits::default().rooms, value_parser = positive())]
    max_rooms: u32,
    /// Rooms that were opened from one address.
    #[arg(long, value_name = "N", default_value_t = RoomLimits::default().rooms_per_address, value_parser = positive())]
    max_rooms_per_address: u32,
    /// The members of one room, bots included.
    #[arg(long, value_name = "N", default_value_t = RoomLimits::default().members, value_parser = positive())]
    max_members_per_room: u32,
    /// Those in one room who are no members, such as big screens.
    #[arg(long, value_name = "N", default_value_t = RoomLimits::default().watchers, value_parser = positive())]
    max_watchers_per_room: u32,
    /// The kept seats and bots that the server runs at once.
    #[arg(long, value_name = "N", default_value_t = RoomLimits::default().server_seats)]
    max_server_seats: u32,
    /// Of those, the ones in rooms that were opened from one address.
    #[arg(long, value_name = "N", default_value_t = RoomLimits::default().server_seats_per_address)]
    max_server_seats_per_address: u32,
}

/// The two flags that exclude each other read their variables in `ServeArgs::folder`.
fn from_the_environment(flag: Arg) -> Arg {
    if ["data", "in_memory"].contains(&flag.get_id().as_str()) {
        flag
    } else {
        environment::with_variable(flag)
    }
}

/// The folder that was named, or else the usual one.
pub(crate) fn site_folder(named: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    named.map_or_else(|| Ok(data_folder(None)?.join("site")), Ok)
}

fn network(typed: &str) -> Result<IpNet, &'static str> {
    let alone = || typed.trim().parse::<IpAddr>().map(IpNet::from);
    typed
        .trim()
        .parse()
        .or_else(|_| alone())
        .map_err(|_| "give an IP address, or a network such as 10.0.0.0/8")
}

fn hours(time: Duration) -> u32 {
    (time.as_secs() / HOUR_SECONDS) as u32
}

impl ServeArgs {
    /// `None` for a site in memory. What is typed goes before the environment.
    pub(super) fn folder(&self) -> anyhow::Result<Option<PathBuf>> {
        if self.in_memory || self.data.is_some() {
            return Ok(self.data.clone());
        }
        match (environment::is_on("in-memory")?, environment::value_for("data")) {
            (true, Some(_)) => {
                bail!("BROADSIDE_IN_MEMORY is on, but BROADSIDE_DATA names a folder: unset one")
            }
            (true, None) => Ok(None),
            (false, named) => site_folder(named.map(PathBuf::from)).map(Some),
        }
    }

    pub(super) fn config(&self) -> anyhow::Result<RoomServerConfig> {
        let folder = self.folder()?;
        let storage =
            folder.as_ref().map_or(Storage::Memory, |folder| Storage::Disk(folder.join("coordinator")));
        Ok(RoomServerConfig {
            coordinator: self.server.config(storage),
            rooms_folder: folder.map(|folder| folder.join("rooms")),
            limits: RoomLimits {
                anybody_opens: true,
                private: false,
                lists_rooms: !self.no_listing,
                rooms: self.limits.max_rooms,
                rooms_per_address: self.limits.max_rooms_per_address,
                members: self.limits.max_members_per_room,
                watchers: self.limits.max_watchers_per_room,
                keeps_seats: !self.no_kept_seats,
                server_seats: self.limits.max_server_seats,
                server_seats_per_address: self.limits.max_server_seats_per_address,
                idle: Duration::from_secs(u64::from(self.keep_idle_rooms_hours) * HOUR_SECONDS),
                idle_after_a_game: Duration::from_secs(u64::from(self.keep_played_rooms_days) * DAY_SECONDS),
            },
            public_url: self.public_url.clone(),
            proxies: Proxies::new(self.trusted_proxy.clone()),
        })
    }
}
