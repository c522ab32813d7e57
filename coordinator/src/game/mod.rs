//! The task that owns one game. It takes a request, lets the table decide, waits for the store,
//! and only then answers or shows anything.

mod arrival;
mod driver;
mod feed;
mod guests;
mod journal;
mod notices;
mod request;
mod status_timer;

pub(crate) use self::{
    arrival::task,
    feed::{Batch, Reader},
    notices::{Notice, Notices},
    request::{Inbox, Link, Reply, Request, SeatAccess, WatchAccess},
};
