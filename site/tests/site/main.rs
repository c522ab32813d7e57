//! The page's server over real sockets, as a browser, a guest or a stranger meets it.

mod assets;
mod client;
mod elsewhere;
mod guards;
mod hosted_rooms;
mod links;
mod private_rooms;
