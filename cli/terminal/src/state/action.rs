//! What a key or a menu item can ask for.

use broadside_bots::Level;
use broadside_proto::v1::{player_command::Command, room_request::Request};

/// What the player wants of the world outside the terminal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScreenAction {
    /// To the node of the active seat.
    Send(Command),
    /// To the room.
    Ask(Request),
    AddBot(Level),
    /// In a room, it means being ready for the next game.
    Rematch,
    ShowRoom,
    ShowGame,
    /// Follow the room's game with this code as a spectator.
    Watch(String),
    Quit,
}
