//! gRPC: tonic on hyper's HTTP/2, with the coordinator's limits on connections and calls.

mod caller;
mod connection;
mod deadline;
mod lookup;
mod ping_timer;
mod play;
mod services;
mod tls;
mod watch;

pub(crate) use self::tls::tls_acceptor;
pub(super) use self::{
    caller::Caller,
    connection::{TLS_HANDSHAKE, serve},
    services::Services,
};
