//! Grids, cells and legal fleets.

use std::collections::HashSet;

use broadside_rules::battleship::{
    CellError, Fleet, FleetError, GameOptions, Grid,
    Orientation::{self, Horizontal, Vertical},
    Placement, Ship, ShipSet,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{cell, fleet, grid};

#[test]
fn the_grid_grows_with_the_table() {
    let sides = |grid: fn(u32) -> Grid| (2..=10).map(|players| grid(players).side()).collect::<Vec<_>>();
    assert_eq!(sides(Grid::for_players), [10, 13, 15, 16, 18, 19, 20, 22, 23]);
    assert_eq!(sides(Grid::quick_for_players), [8, 8, 9, 9, 10, 10, 11, 11, 12]);
    assert_eq!((Grid::for_players(0), Grid::for_players(u32::MAX)), (grid(10), grid(23)));
}

#[test]
fn a_side_is_5_to_26() {
    assert_eq!([5, 26].map(|side| GameOptions::CLASSIC.max_rounds(grid(side))), [50, 1352]);
    for side in [0, 4, 27, 266] {
        let message = Grid::new(side).unwrap_err().to_string();
        assert_eq!(message, format!("the side of the grid must be 5 to 26, not {side}"));
    }
}

#[test]
fn cells_are_read_in_any_case_and_only_inside_the_grid() {
    let read = grid(13).parse_cell(" b07\n").unwrap();
    assert_eq!((read.column(), read.row(), read.to_string()), (1, 6, "B7".into()));
    assert_eq!(grid(13).parse_cell("M13").ok(), grid(13).cells().last());
    for text in ["N13", "M14", "A0", "Z99"] {
        let message = grid(13).parse_cell(text).unwrap_err().to_string();
        assert_eq!(message, format!("{text} is outside the 13 x 13 grid"));
    }
    for text in ["", "B", "77", "7B", "B-1", "B100", "é1"] {
        assert!(matches!(grid(13).parse_cell(text), Err(CellError::Malformed(_))), "{text}");
    }
}

fn with_cruiser(at: &str, orientation: Orientation) -> Result<Fleet, FleetError> {
    let mut placements = fleet(["A1 h"; 5]).placements();
    placements[Ship::Cruiser.index()] = Placement { ship: Ship::Cruiser, cell: cell(at), orientation };
    Fleet::new(grid(10), placements)
}

#[test]
fn a_ship_may_touch_the_edge_and_not_cross_it() {
    for (at, orientation) in [("H4", Horizontal), ("D8", Vertical), ("H10", Horizontal), ("J8", Vertical)] {
        assert!(with_cruiser(at, orientation).is_ok(), "{at}");
    }
    for (at, orientation) in [("I4", Horizontal), ("D9", Vertical), ("H10", Vertical), ("J8", Horizontal)] {
        assert!(matches!(with_cruiser(at, orientation), Err(FleetError::SticksOut { .. })), "{at}");
    }
}

#[test]
fn nothing_wraps_round_the_largest_grid() {
    let placement = Placement { ship: Ship::Carrier, cell: cell("Z26"), orientation: Horizontal };
    assert!(!placement.fits(Grid::LARGEST));
    assert_eq!(placement.offset_of(cell("A26")), None);
}

#[test]
fn a_fleet_has_exactly_one_of_each_ship() {
    let ships = fleet(["A1 h"; 5]).placements();
    assert_eq!(Fleet::new(grid(5), ships.into_iter().rev()), Ok(fleet(["A1 h"; 5])));
    assert_eq!(Fleet::new(grid(5), ships.into_iter().take(4)), Err(FleetError::Missing(Ship::Destroyer)));
    assert_eq!(Fleet::new(grid(5), ships.into_iter().cycle()), Err(FleetError::Doubled(Ship::Carrier)));
}

#[test]
fn random_fleets_reach_every_placement_and_no_other() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let drawn: HashSet<_> = (0..2000).flat_map(|_| Fleet::random(grid(6), &mut rng).placements()).collect();
    // Two directions, six lines, and 2, 3, 4, 4 and 5 starts on a line.
    assert_eq!(drawn.len(), 2 * 6 * 18);
    assert_eq!(drawn, Ship::ALL.into_iter().flat_map(|ship| Placement::all(ship, grid(6))).collect());
}

#[test]
fn debug_output_does_not_show_a_fleet() {
    assert_eq!(format!("{:?}", fleet(["B2 h"; 5])), "Fleet { .. }");
}

#[test]
fn a_ship_set_has_no_sixth_ship() {
    let ships: Vec<_> = ShipSet::from_bits(0b10001).unwrap().iter().collect();
    assert_eq!(ships, [Ship::Carrier, Ship::Destroyer]);
    assert_eq!(ShipSet::from_bits(0b100000), None);
}
