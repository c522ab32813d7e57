//! The rules of Battleship, through the crate's public interface.

mod fleet_file;
mod layout;
mod properties;
mod rounds;
mod volleys;

use broadside_rules::battleship::{Cell, Fleet, Grid};

fn grid(side: u32) -> Grid {
    Grid::new(side).unwrap()
}

fn cell(text: &str) -> Cell {
    Grid::LARGEST.parse_cell(text).unwrap()
}

/// A fleet from the places of its ships, carrier first.
fn fleet([carrier, battleship, cruiser, submarine, destroyer]: [&str; 5]) -> Fleet {
    let plain = format!(
        "carrier {carrier}\nbattleship {battleship}\ncruiser {cruiser}\nsubmarine {submarine}\ndestroyer {destroyer}\n"
    );
    Fleet::from_plain(&plain, Grid::LARGEST).unwrap()
}
