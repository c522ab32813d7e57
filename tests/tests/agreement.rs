//! The coordinator depends on no rules, so the wire format has a cell parser and limits of its own.
//! They must say what the rules say.

use broadside_proto::{CellError, canonical_cell, limits};
use broadside_rules::battleship::{self, GameOptions, Grid, MAX_SEATS};

#[test]
fn both_cell_parsers_read_every_text_alike() {
    let columns =
        ('\0'..='\u{7f}').chain(['é', 'Ｂ', '\u{a0}']).map(String::from).chain(["".into(), "AA".into()]);
    let rows: Vec<String> = (0..=27)
        .map(|row| row.to_string())
        .chain(["", "07", "007", "100", "-1", "+1", " 7", "7 ", "٧"].map(String::from))
        .collect();
    let texts: Vec<String> =
        columns.flat_map(|column| rows.iter().map(move |row| format!("{column}{row}"))).collect();
    for grid in [5, 10, 26].map(|side| Grid::new(side).unwrap()) {
        let mut accepted = 0;
        for text in &texts {
            match (canonical_cell(text, grid.side()), grid.parse_cell(text)) {
                (Ok(wire), Ok(rules)) => {
                    assert_eq!(wire, rules.to_string());
                    accepted += 1;
                }
                (Err(CellError::Malformed(_)), Err(battleship::CellError::Malformed(_))) => {}
                (Err(wire @ CellError::Outside { .. }), Err(rules)) => {
                    assert_eq!(wire.to_string(), rules.to_string())
                }
                (wire, rules) => panic!("{text:?} is {wire:?} on the wire and {rules:?} in the rules"),
            }
        }
        assert!(accepted >= 2 * grid.cells().count(), "each cell is there in both letter cases");
    }
}

#[test]
fn the_protocol_allows_the_tables_that_the_rules_allow() {
    let sides: Vec<u32> = (0..100).filter(|&side| Grid::new(side).is_ok()).collect();
    assert_eq!(sides, Vec::from_iter(limits::SIDE));
    assert_eq!(*limits::ROUNDS.end(), GameOptions::CLASSIC.max_rounds(Grid::LARGEST));
    assert_eq!(limits::PLAYERS, 2..=MAX_SEATS as u32);
}
