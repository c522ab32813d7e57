//! gRPC, on the `h2` crate. `Play` carries nearly all the traffic, so it works on HTTP/2 streams
//! directly; every other method goes through tonic.

mod bridge;
mod caller;
mod connection;
mod framing;
mod headers;
mod lookup;
mod play;
mod services;
mod streams;
mod tls;
mod watch;

pub(crate) use self::tls::tls_acceptor;
pub(super) use self::{
    caller::Caller,
    connection::{TLS_HANDSHAKE, serve},
    services::Services,
};
