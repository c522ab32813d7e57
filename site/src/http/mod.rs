//! What every listener has: the accept loop, the page's files, and the checks on a request.

mod assets;
mod dead_end;
mod failure;
pub(crate) mod guard;
mod marks;
mod server;
mod shell;
pub(crate) mod sub_path;

pub(crate) use self::{
    failure::{Failure, PlainFailure},
    server::{NOWHERE, serve, with_page},
    shell::EntryPage,
};
