//! `broadside_rules::battleship`.

use std::{
    error::Error,
    fmt::{Debug, Display},
};

use broadside_rules::battleship::*;
use rand::Rng;

traits! { CellSet => Send + Sync + Copy + Debug + Default + Eq + FromIterator<Cell> }
const _: fn(&CellSet, Cell) -> bool = CellSet::contains;
const _: fn(&mut CellSet, Cell) = CellSet::insert;

fields! { Damage => ship: Ship, cell: Cell, by: usize, sunk: bool }
traits! { Damage => Send + Sync + Copy + Debug + Eq }

traits! { Defence => Send + Sync + Copy + Eq + Debug }
const _: fn(usize, Fleet) -> Defence = Defence::new;
const _: fn(&Defence) -> bool = Defence::is_afloat;
const _: fn(&mut Defence, &[Option<Cell>]) -> Resolution = Defence::resolve;

fields! { Resolution => reports: Vec<Report>, damage: Vec<Damage> }
traits! { Resolution => Send + Sync + Clone + Debug + Eq }

traits! { Fleet => Send + Sync + Copy + Eq + std::hash::Hash + Display + Debug }
fn fleet_new(grid: Grid, placements: impl IntoIterator<Item = Placement>) -> Result<Fleet, FleetError> {
    Fleet::new(grid, placements)
}
fn fleet_random(grid: Grid, rng: &mut (impl Rng + ?Sized)) -> Fleet {
    Fleet::random(grid, rng)
}
const _: fn(&Fleet) -> [Placement; 5] = Fleet::placements;
const _: fn(&Fleet, Grid) -> bool = Fleet::fits;
const _: fn(&str, Grid) -> Result<Fleet, FleetFileError> = Fleet::from_plain;
const _: fn(&[u8], Grid) -> Result<Fleet, FleetFileError> = Fleet::from_file;

variants! { FleetError => Missing(Ship), Doubled(Ship), SticksOut { placement: Placement, grid: Grid } }
traits! { FleetError => Send + Sync + Copy + Eq + Error }

const _: usize = FLEET_FILE_BYTES;

traits! { FleetFileError => Send + Sync + Clone + Eq + Error }

traits! { Game => Send + Sync + Clone + Debug }
fn game_new(grid: Grid, fleets: impl IntoIterator<Item = Fleet>) -> Game {
    Game::new(grid, fleets)
}
const _: fn(&Game) -> u32 = Game::rounds;
const _: fn(&Game, usize) -> u32 = Game::score;
const _: fn(&Game, usize) -> bool = Game::is_afloat;
const _: fn(&Game) -> bool = Game::is_over;
const _: fn(&mut Game, usize) = Game::forfeit;
const _: fn(&mut Game, &[Option<Cell>]) -> Vec<Sighting> = Game::land;
const _: fn(&Game) -> Vec<Finish> = Game::finishes;

fields! {
    Sighting => salvo: Vec<Option<Cell>>, result: RoundResult, damage: Vec<Damage>, sunk_fleets: Vec<usize>
}
traits! { Sighting => Send + Sync + Clone + Debug + Default + Eq }

traits! { Cell => Send + Sync + Copy + Ord + std::hash::Hash + Display + Debug }
const _: fn(Cell) -> u32 = Cell::column;
const _: fn(Cell) -> u32 = Cell::row;

variants! { CellError => Malformed(String), Outside { cell: String, grid: Grid } }
traits! { CellError => Send + Sync + Clone + Eq + Error }

traits! { Grid => Send + Sync + Copy + Debug + Ord + std::hash::Hash + Display }
const _: Grid = Grid::SMALLEST;
const _: Grid = Grid::LARGEST;
const _: fn(u32) -> Result<Grid, SideError> = Grid::new;
const _: fn(u32) -> Grid = Grid::for_players;
const _: fn(u32) -> Grid = Grid::quick_for_players;
const _: fn(Grid) -> u32 = Grid::side;
const _: fn(Grid) -> u32 = Grid::max_rounds;
const _: fn(Grid, u32, u32) -> Option<Cell> = Grid::cell;
const _: fn(Grid, Cell) -> bool = Grid::contains;
fn grid_cells(this: Grid) -> impl Iterator<Item = Cell> + Clone {
    Grid::cells(this)
}
const _: fn(Grid, Cell) -> usize = Grid::index_of;
const _: fn(Grid, &str) -> Result<Cell, CellError> = Grid::parse_cell;

traits! { SideError => Send + Sync + Copy + Eq + Error }

variants! { Orientation => Horizontal, Vertical }
traits! { Orientation => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

fields! { Placement => ship: Ship, cell: Cell, orientation: Orientation }
traits! { Placement => Send + Sync + Copy + Debug + Eq + std::hash::Hash + Display }
fn placement_all(ship: Ship, grid: Grid) -> impl Iterator<Item = Placement> {
    Placement::all(ship, grid)
}
fn placement_random(ship: Ship, grid: Grid, rng: &mut (impl Rng + ?Sized)) -> Placement {
    Placement::random(ship, grid, rng)
}
fn placement_cells(this: Placement) -> impl Iterator<Item = Cell> + Clone {
    Placement::cells(this)
}
const _: fn(Placement, Grid) -> bool = Placement::fits;
const _: fn(Placement, Cell) -> Option<u32> = Placement::offset_of;

const _: u32 = HIT_POINTS;

variants! { Outcome => Hit, TooLate, Miss }
traits! { Outcome => Send + Sync + Copy + Debug + Default + Eq + std::hash::Hash }

fields! { Report => hits: ShipSet, too_late: bool, sunk: [Option<u8>; 5] }
traits! { Report => Send + Sync + Copy + Debug + Default + Eq + std::hash::Hash }
const _: fn(&Report) -> u32 = Report::points;

fields! { RoundResult => outcome: Outcome, victims: Vec<Victim>, sinkings: Vec<Sinking>, points: u32 }
traits! { RoundResult => Send + Sync + Clone + Debug + Default + Eq }
fn round_result_from_reports(reports: impl IntoIterator<Item = (usize, Report)>) -> RoundResult {
    RoundResult::from_reports(reports)
}

const _: u32 = SINKING_BONUS;

fields! { Sinking => seat: usize, ship: Ship, bonus: u32 }
traits! { Sinking => Send + Sync + Copy + Debug + Eq }

fields! { Victim => seat: usize, ship: Ship }
traits! { Victim => Send + Sync + Copy + Debug + Eq }

variants! { Ship => Carrier, Battleship, Cruiser, Submarine, Destroyer }
traits! { Ship => Send + Sync + Copy + Debug + Ord + std::hash::Hash + Display }
const _: [Ship; 5] = Ship::ALL;
const _: fn(Ship) -> u32 = Ship::length;
const _: fn(Ship) -> usize = Ship::index;
const _: fn(Ship) -> &'static str = Ship::name;

traits! { ShipSet => Send + Sync + Copy + Default + Eq + std::hash::Hash + FromIterator<Ship> + Debug }
const _: fn(u8) -> Option<ShipSet> = ShipSet::from_bits;
const _: fn(ShipSet) -> u8 = ShipSet::bits;
const _: fn(ShipSet, Ship) -> bool = ShipSet::contains;
const _: fn(&mut ShipSet, Ship) = ShipSet::insert;
const _: fn(ShipSet) -> bool = ShipSet::is_empty;
const _: fn(ShipSet) -> usize = ShipSet::len;
fn ship_set_iter(this: ShipSet) -> impl Iterator<Item = Ship> {
    ShipSet::iter(this)
}

fields! { Finish => score: u32, afloat: bool, honest: bool }
traits! { Finish => Send + Sync + Copy + Debug + Eq }

fields! { Titles => survivor: bool, top_scorer: bool }
traits! { Titles => Send + Sync + Copy + Debug + Default + Eq }

const _: fn(&[Finish]) -> Vec<Titles> = titles;
const _: usize = MAX_SEATS;
