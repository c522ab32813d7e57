//! The task that owns one game. It takes a request, lets the table decide, waits for the store,
//! and only then answers or shows anything.

mod arrival;
mod driver;
mod feed;
mod guests;
mod journal;
mod request;

pub(crate) use self::{
    arrival::task,
    feed::{Batch, Reader},
    request::{Inbox, Link, Notice, Reply, Request, SeatAccess, WatchAccess},
};
