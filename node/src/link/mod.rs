//! The node's way to its coordinator. Nodes only dial out, so they work behind a home router.

mod address;
mod connection;
mod dialler;
mod tls;

pub use self::address::{Address, Fingerprint};
pub(crate) use self::{
    connection::{Connection, Link},
    dialler::Dialler,
};
