//! The page's server over real sockets, as a browser, a guest or a stranger meets it.

mod assets;
mod client;
mod earlier_games;
mod guards;
mod hosted_rooms;
mod hosting;
mod links;
mod presence;
mod rematches;
mod saved_hosts;
