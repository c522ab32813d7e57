//! The node's way to its coordinator. Nodes only dial out, so they work behind a home router.

mod address;
mod connection;
mod dialler;
mod grpc;
mod proxy;
mod room;
mod site;
mod stream;
mod tcp;
mod tls;

pub use self::{
    address::{Address, Fingerprint},
    room::{NO_ROOMS, RoomLink},
    site::{WebSocket, open_websocket},
    stream::Link,
};
pub(crate) use self::{connection::Connection, dialler::Dialler};
