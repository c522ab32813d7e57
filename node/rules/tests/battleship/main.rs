//! The rules of Battleship, through the crate's public interface.

mod fleet_file;
mod layout;
mod properties;
mod rounds;
mod storm;
mod volleys;

use broadside_rules::battleship::{Action, Cell, Fleet, Game, GameOptions, Grid, Sighting, Volley};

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

fn shots(count: u32) -> GameOptions {
    GameOptions::CLASSIC.with_shots(count).unwrap()
}

/// Far from every shot in these tests.
fn distant() -> Fleet {
    fleet(["A13 h"; 5])
}

fn destroyer_on_b2() -> Fleet {
    fleet(["A13 h", "A13 h", "A13 h", "A13 h", "B2 h"])
}

/// Without a cell, a pass.
fn shot_at(cell: Option<Cell>) -> Action {
    Action::Volley(Volley::new(cell, 1).unwrap())
}

/// Lands an action for each seat, where an empty text passes.
fn land<const SEATS: usize>(game: &mut Game, salvo: [&str; SEATS]) -> Vec<Sighting> {
    let action = |(seat, text): (usize, &str)| match text {
        "" => Action::PASS,
        _ => Action::parse(text, Grid::LARGEST, game.turn(seat)).unwrap(),
    };
    let salvo: Vec<_> = salvo.into_iter().enumerate().map(action).collect();
    game.land(&salvo)
}
