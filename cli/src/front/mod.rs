//! Who plays a seat, and through what: the page, the terminal, JSON lines or a bot.

pub(crate) mod unattended;
