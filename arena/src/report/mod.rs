//! A tournament's result as a table, JSON lines, CSV or a web page.

mod html;
mod records;
mod summary;
mod text;

pub(crate) use self::{
    html::html,
    records::{csv, json},
    summary::ArenaReport,
    text::{one_game, text},
};
