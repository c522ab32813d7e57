//! Battleship between real processes on loopback, held against the referee.

mod absence;
mod at_home;
#[cfg(unix)]
mod backups;
mod bad_input;
mod bench;
mod crashes;
mod finished_node;
mod fixtures;
mod fog;
mod longest_game;
mod party;
mod room_members;
mod seat_files;
mod secrecy;
mod service;
mod site;
mod storm;
mod suspension;
mod tls;
mod websocket;
mod whole_games;

use broadside_tests::Layout;

/// One ship a row, from A1 down to A5. It fits a grid of side 6, and leaves column F as water.
fn fleet_in_rows() -> Layout {
    Layout::of(["A1 h", "A2 h", "A3 h", "A4 h", "A5 h"])
}
