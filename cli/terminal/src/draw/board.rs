//! A grid with its letters and numbers. One that does not fit scrolls to keep a cell in view.

use std::ops::Range;

use broadside_rules::battleship::{Cell, Grid};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, take_left, take_top},
    theme::{self, Look},
};
use crate::input::Spot;

/// The columns of the row numbers.
const MARGIN: u16 = 2;

/// With three columns a cell, and with two. The last column is for the cursor's closing bracket.
pub(super) fn widths(grid: Grid) -> [u16; 2] {
    [3, 2].map(|cell| MARGIN + cell * grid.side() as u16 + 1)
}

pub(super) fn height(grid: Grid) -> u16 {
    grid.side() as u16 + 1
}

pub(super) struct Board<'a> {
    pub(super) grid: Grid,
    /// Left out when there is no row to spare.
    pub(super) caption: Line<'a>,
    pub(super) in_view: Option<Cell>,
    /// These get brackets, and their letters and numbers stand out.
    pub(super) marked: &'a [Cell],
    pub(super) is_clickable: bool,
}

impl Board<'_> {
    pub(super) fn draw(self, canvas: &mut Canvas, mut area: Rect, look: impl Fn(Cell) -> Look) {
        if area.height > height(self.grid) {
            let mut row = take_top(&mut area, 1);
            take_left(&mut row, MARGIN + 1);
            canvas.put(row, self.caption.clone());
        }
        let cell_width = if area.width >= widths(self.grid)[0] { 3 } else { 2 };
        let (side, corner) = (self.grid.side(), canvas.drawn.corner);
        let room = (area.width.saturating_sub(MARGIN + 1) / cell_width, area.height.saturating_sub(1));
        let columns = window(side, room.0.into(), corner.0, self.in_view.map(Cell::column));
        let rows = window(side, room.1.into(), corner.1, self.in_view.map(Cell::row));
        canvas.drawn.corner = (columns.start, rows.start);

        let label = |is_marked: bool| if is_marked { theme::ACCENT } else { theme::FAINT };
        let more = [more(&rows, side, ['↑', '↓', '↕']), more(&columns, side, ['←', '→', '↔'])];
        let mut letters = vec![Span::styled(String::from_iter(more), theme::ACCENT)];
        letters.extend(columns.clone().map(|column| {
            let letter = padded(char::from(b'A' + column as u8), cell_width);
            Span::styled(letter, label(self.marked.iter().any(|cell| cell.column() == column)))
        }));
        canvas.line(&mut area, letters);

        for row in rows {
            let mut line = take_top(&mut area, 1);
            let style = label(self.marked.iter().any(|cell| cell.row() == row));
            canvas.put(take_left(&mut line, MARGIN), Span::styled(format!("{:>2}", row + 1), style));
            let mut brackets = Vec::new();
            for cell in columns.clone().filter_map(|column| self.grid.cell(column, row)) {
                brackets.extend(self.marked.contains(&cell).then_some(line));
                let (place, look) = (take_left(&mut line, cell_width), look(cell));
                canvas.put(place, Span::styled(padded(look.symbol, cell_width), look.style));
                if self.is_clickable {
                    canvas.spot(place, Spot::Cell(cell));
                }
            }
            if cell_width == 2 {
                canvas.put(line, Span::styled(" ", theme::WATER.style));
            }
            for mut from_cell in brackets {
                let style = theme::WATER.style.patch(theme::BRACKET);
                canvas.put(take_left(&mut from_cell, 2), Span::styled("[", style));
                canvas.put(from_cell, Span::styled("]", style));
            }
        }
    }
}

fn padded(symbol: char, width: u16) -> String {
    format!(" {symbol:<0$}", usize::from(width - 1))
}

/// The columns or rows on show. They move only when they must, so that a second click hits the same cell.
fn window(side: u32, room: u32, start: u32, in_view: Option<u32>) -> Range<u32> {
    let length = room.min(side);
    let start = in_view.map_or(start, |index| start.min(index).max((index + 1).saturating_sub(length)));
    let start = start.min(side - length);
    start..start + length
}

fn more(window: &Range<u32>, side: u32, [before, after, both]: [char; 3]) -> char {
    match (window.start > 0, window.end < side) {
        (true, true) => both,
        (true, false) => before,
        (false, true) => after,
        (false, false) => ' ',
    }
}
