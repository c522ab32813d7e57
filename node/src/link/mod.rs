//! The node's way to its coordinator. Nodes only dial out, so they work behind a home router.

mod address;
mod connection;
mod dialler;
mod tls;

pub use self::{
    address::{Address, Fingerprint},
    connection::Link,
};
pub(crate) use self::{connection::Connection, dialler::Dialler};
