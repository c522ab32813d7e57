//! What the terminal is given to play, and what it gives back.

use broadside_bots::Level;
use broadside_node::Node;

/// The seats at this keyboard, and what is known of their game beyond its events.
#[derive(Clone, Debug)]
pub struct TerminalSeats {
    /// One, or two for Curuk on one screen.
    pub nodes: Vec<Node>,
    /// The level of the computer in Curuk, when it runs here.
    pub computer: Option<Level>,
    /// Nobody can join from another device.
    pub is_local: bool,
}

impl TerminalSeats {
    /// One seat, or a spectator, at a table that is run elsewhere.
    pub fn of(node: Node) -> Self {
        Self { nodes: vec![node], computer: None, is_local: false }
    }
}

/// What the player wants on leaving a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterGame {
    /// This is not resigning: an unfinished game can be resumed.
    Quit,
    /// The caller starts it, and calls again.
    Rematch,
}
