//! The node's way to its coordinator. Nodes only dial out, so they work behind a home router.

mod address;
mod connection;
mod dialler;
mod grpc;
mod pasted;
mod proxy;
mod room;
mod site;
mod stream;
mod tcp;
mod tls;

pub use self::{
    address::{Address, Fingerprint},
    pasted::{Destination, LinkKind, PastedLink},
    room::RoomLink,
    site::{WebSocket, open_websocket},
    stream::Link,
};
pub(crate) use self::{connection::Connection, dialler::Dialler};
