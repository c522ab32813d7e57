//! What a key or a menu item can ask for.

use broadside_bots::Level;
use broadside_proto::v1::player_command::Command;

/// What the player wants of the world outside the terminal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScreenAction {
    /// To the node of the active seat.
    Send(Command),
    AddBot(Level),
    Rematch,
    Quit,
}
