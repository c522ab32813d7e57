//! Play in the terminal. It folds a node's events and sends it commands, and knows no rules.
//!
//! `state` is what is known, `input` changes it, `draw` shows it, and `words` puts it into English.
//! `screen` owns the real terminal; `live` and `plain` join all that to the nodes.

#![warn(missing_docs)]

mod draw;
mod feed;
mod input;
mod invitation;
mod live;
mod plain;
mod scene;
mod screen;
mod seats;
mod state;
pub mod stdin;
pub mod stdout;
#[cfg(test)]
mod tests;
mod words;

use broadside_node::member::Membership;
use broadside_proto::v1;
pub use invitation::ShownInvitation;
pub use screen::{covers_stderr, has_full_screen};
pub use seats::{AfterGame, TerminalSeats};
pub use words::{
    room::{DISPLACED, own_link_line, remark_line},
    standings::standings_lines,
    story::notice_line,
};

/// Plays or watches one game, on the full screen or else in plain lines. Dropping the future gives the terminal back.
pub async fn play(seats: TerminalSeats) -> anyhow::Result<AfterGame> {
    if has_full_screen() { live::play(seats).await } else { plain::play(seats).await }
}

/// Stays in a room, and plays its games. Only plain lines stop after one game when they are there for that.
/// `invitation_to` makes the line and the QR code for a link.
pub async fn play_in_room(
    membership: Membership,
    invitation: ShownInvitation,
    invitation_to: fn(String) -> ShownInvitation,
    for_one_game: bool,
) -> anyhow::Result<()> {
    match has_full_screen() {
        true => live::play_in_room(membership, invitation, invitation_to).await,
        false => plain::play_in_room(membership, invitation, for_one_game).await,
    }
}

/// Steps through a finished game. Without a terminal it prints the game.
pub async fn replay(replay: v1::Replay) -> anyhow::Result<()> {
    if has_full_screen() {
        live::replay(replay).await
    } else {
        Ok(stdout::print(words::replay::lines(&replay)).await?)
    }
}
