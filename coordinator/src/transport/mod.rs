//! How calls reach the coordinator. The `entrance` takes a connection in, `grpc` or `websocket`
//! speaks on it, and `play` runs a seat's stream over either.

mod connections;
mod entrance;
mod grpc;
mod overflow;
mod play;
mod proxies;
mod pulse;
mod websocket;

pub(crate) use self::grpc::tls_acceptor;
pub use self::{
    connections::ConnectionPlace,
    entrance::Entrance,
    overflow::{Overflow, ReserveShare},
    proxies::{ClientAddress, Proxies},
    websocket::WebSocketQuery,
};
