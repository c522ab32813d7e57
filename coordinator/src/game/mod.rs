//! The task that owns one game. It takes a request, lets the table decide, waits for the store,
//! and only then answers or shows anything.

mod arrival;
mod driver;
mod feed;
mod guests;
mod journal;
mod outlet;
mod reader;
mod request;
mod status_timer;

pub(crate) use self::{
    arrival::task,
    outlet::{Notice, Outlet},
    reader::{Batch, Reader},
    request::{Inbox, Link, Reply, Request, SeatAccess, WatchAccess},
};
