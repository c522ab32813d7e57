//! The cursor on the target grid, the cell that is being typed, and those that are picked for a volley.

use broadside_proto::v1::{Fired, player_command::Command};
use broadside_rules::battleship::{Cell, CellError, Grid};

use super::draft::nearest_cell;
use crate::words::spelled;

#[derive(Debug)]
pub(crate) struct Aim {
    grid: Grid,
    pub(crate) cursor: Cell,
    /// A letter and up to two digits.
    pub(crate) typed: String,
    /// The cursor has rested since the last shot, so that one more Enter or click may be a slip.
    pub(crate) is_spent: bool,
    /// The player has aimed since the last round landed.
    pub(crate) has_moved: bool,
    /// The most that a round allows.
    pub(crate) shots: usize,
    /// Not fired yet, in the order picked.
    pub(crate) picks: Vec<Cell>,
}

impl Aim {
    pub(crate) fn new(grid: Grid, shots: usize) -> Self {
        let middle = i64::from(grid.side() - 1) / 2;
        Self {
            grid,
            cursor: nearest_cell(grid, middle, middle),
            typed: String::new(),
            is_spent: false,
            has_moved: false,
            shots,
            picks: Vec::new(),
        }
    }

    pub(crate) fn point_at(&mut self, cell: Cell) {
        self.is_spent &= cell == self.cursor;
        (self.cursor, self.has_moved) = (cell, true);
        self.typed.clear();
    }

    pub(crate) fn shift(&mut self, right: i64, down: i64) {
        let (column, row) = (i64::from(self.cursor.column()), i64::from(self.cursor.row()));
        self.point_at(nearest_cell(self.grid, column + right, row + down));
    }

    /// A letter begins a cell and digits go on with it. The cursor follows as far as it can.
    pub(crate) fn type_in(&mut self, character: char) {
        if character.is_ascii_alphabetic() {
            self.typed = character.to_ascii_uppercase().to_string();
        } else if matches!(self.typed.len(), 1 | 2) {
            self.typed.push(character);
        } else {
            let column = if self.typed.is_empty() { self.cursor.to_string() } else { self.typed.clone() };
            self.typed = format!("{}{character}", &column[..1]);
        }
        self.follow_typing();
    }

    pub(crate) fn erase(&mut self) {
        self.typed.pop();
        self.follow_typing();
    }

    fn follow_typing(&mut self) {
        let in_this_row = || self.grid.parse_cell(&format!("{}{}", self.typed, self.cursor.row() + 1));
        let cell = if self.typed.len() == 1 { in_this_row() } else { self.grid.parse_cell(&self.typed) };
        self.cursor = cell.unwrap_or(self.cursor);
        (self.is_spent, self.has_moved) = (false, true);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.picks.len() >= self.shots
    }

    /// Enter has no other cell to pick.
    pub(crate) fn is_ready_to_fire(&self) -> bool {
        self.typed.is_empty() && (self.is_full() || self.picks.contains(&self.cursor))
    }

    /// Drops the last pick, and points at it.
    pub(crate) fn take_back(&mut self) {
        if let Some(cell) = self.picks.pop() {
            self.point_at(cell);
        }
    }

    pub(crate) fn volley_in(&self, round: u32) -> Command {
        Command::FireIn(Fired { round, cell: spelled(&self.picks), weapon: None })
    }

    /// A lone Q, on a grid that has no such column.
    pub(crate) fn means_quit(&self) -> bool {
        self.typed == "Q" && self.grid.parse_cell("Q1").is_err()
    }

    /// The cell to fire at. What was typed is used up, whether or not it was a cell.
    pub(crate) fn take(&mut self) -> Result<Cell, CellError> {
        match std::mem::take(&mut self.typed).as_str() {
            "" => Ok(self.cursor),
            typed => self.grid.parse_cell(typed),
        }
    }
}
