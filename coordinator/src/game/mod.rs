//! The task that owns one game. It takes a request, lets the table decide, waits for the store,
//! and only then answers or shows anything.

mod clock;
mod context;
mod driver;
mod feed;
mod log_writer;
mod outlet;
mod reader;
mod receipts;
mod request;
mod status_timer;
mod streams;
mod task;

pub use self::request::Follower;
pub(crate) use self::{
    context::GameContext,
    outlet::{Outlet, StreamNotice},
    reader::{Batch, FeedReader},
    request::{Attachment, GameOrder, GameReply, GameRequest, Inbox, SeatAccess, WatchAccess},
    task::task,
};
