//! Play in the terminal. It folds a node's events and sends it commands, and knows no rules.
//!
//! `state` is what is known, `input` changes it, `draw` shows it, and `words` puts it into English.
//! `screen` owns the real terminal; `live` and `plain` join all that to the nodes.

mod draw;
mod feed;
mod input;
mod live;
mod plain;
mod screen;
mod state;
pub mod stdin;
#[cfg(test)]
mod tests;
mod words;

use std::time::Instant;

use broadside_bots::Level;
use broadside_node::Node;
use broadside_proto::v1;
use screen::Screen;
pub use screen::covers_stderr;
use state::{Action, App};
use tokio::sync::mpsc;
pub use words::standings::standings_lines;

/// What a host's lobby has beyond a player's.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub invitation: Option<Invitation>,
    pub add_bot: Option<mpsc::Sender<Level>>,
}

#[derive(Clone, Debug)]
pub struct Invitation {
    /// For a player who has broadside.
    pub line: String,
    /// For a guest's browser.
    pub link: String,
    /// The link's QR code, row by row: true is dark.
    pub qr: Vec<Vec<bool>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// This is not resigning: an unfinished game can be resumed.
    Quit,
    /// The caller starts it, and calls again.
    Rematch,
}

/// Plays one node, or two for Curuk on one screen. Without a terminal it plays in plain lines.
/// Dropping the future gives the terminal back.
pub async fn play(seats: Vec<Node>, extras: Extras) -> anyhow::Result<Exit> {
    if Screen::is_available() { live::play(seats, extras).await } else { plain::play(seats, extras).await }
}

/// Steps through a finished game. Without a terminal it prints the game.
pub async fn replay(replay: v1::Replay) -> anyhow::Result<()> {
    if !Screen::is_available() {
        return Ok(plain::print(words::replay::lines(&replay))?);
    }
    let mut app = App::replaying(replay, Instant::now())?;
    let mut screen = Screen::take()?;
    while screen.interact(&mut app).await? != Some(Action::Quit) {}
    Ok(())
}
