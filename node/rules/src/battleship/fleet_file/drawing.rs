//! A fleet that is drawn as a grid: a letter for each ship, and one other mark for water.

use super::{Cause, line::separates};
use crate::battleship::{
    Cell, CellError, Fleet, FleetError, Grid, Orientation, Placement, Ship, excerpt::excerpt,
};

/// In the order of [`Ship::ALL`].
const LETTERS: [char; 5] = ['C', 'B', 'R', 'S', 'D'];
const COLUMN_LETTERS: [char; 5] = ['A', 'B', 'C', 'D', 'E'];

pub(super) struct Drawing {
    /// Each with the number of its line.
    rows: Vec<(usize, Vec<char>)>,
    water: char,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum DrawingError {
    #[error("the water of a drawn grid needs a mark, such as a dot")]
    BlankWater,
    #[error("a drawn grid is at most {}", Grid::LARGEST)]
    TooLarge,
    #[error("this row has {length} cells, where the others have {usual}")]
    Length { length: usize, usual: usize },
    #[error(
        "{} is no ship: the letters are C, B, R, S and D, and the water here is {}",
        excerpt(&.mark.to_string()),
        excerpt(&.water.to_string())
    )]
    Mark { mark: char, water: char },
    #[error(
        "the {ship} must be {} cells of {} in one unbroken row or column (ships that overlap cannot be drawn)",
        ship.length(),
        LETTERS[ship.index()]
    )]
    Shape { ship: Ship },
    #[error(transparent)]
    Outside(CellError),
}

impl Drawing {
    /// `None` unless several lines hold nothing but ships and water.
    pub(super) fn find(text: &str) -> Option<Result<Self, Cause>> {
        let is_numbered = ["2", "3"].iter().all(|&row| text.lines().any(|line| split_number(line).0 == row));
        let lines =
            || (1..).zip(text.lines().map(|line| if is_numbered { split_number(line).1 } else { line }));
        let sure_rows = lines().filter_map(|(number, line)| {
            Some((number, [marks(line), marks(uncommented(line))].into_iter().find(|row| is_sure_row(row))?))
        });
        let (numbers, sure_rows): (Vec<usize>, Vec<_>) = sure_rows.unzip();
        let &[first_line, _, ..] = &numbers[..] else { return None };
        let Some(water) =
            commonest(sure_rows.iter().flatten().copied().filter(|mark| !LETTERS.contains(mark)))
        else {
            return Some(Err(Cause::Misdrawn(first_line, DrawingError::BlankWater)));
        };
        let width = commonest(sure_rows.iter().map(Vec::len))?;

        let marked = lines()
            .map(|(number, line)| (number, marks(if water == '#' { line } else { uncommented(line) })));
        let rows = marked.filter(|(_, row)| is_row(row, water, width)).collect();
        Some(Self { rows, water }.checked(width))
    }

    fn checked(self, usual: usize) -> Result<Self, Cause> {
        let (water, most) = (self.water, Grid::LARGEST.side() as usize);
        for (index, (number, row)) in self.rows.iter().enumerate() {
            let error = match row.iter().find(|&&mark| mark != water && !LETTERS.contains(&mark)) {
                Some(&mark) => DrawingError::Mark { mark, water },
                None if row.len() != usual => DrawingError::Length { length: row.len(), usual },
                None if index >= most || usual > most => DrawingError::TooLarge,
                None => continue,
            };
            return Err(Cause::Misdrawn(*number, error));
        }
        Ok(self)
    }

    /// Of several ships that are wrong, it names the one that comes first.
    pub(super) fn fleet(&self, grid: Grid) -> Result<Fleet, Cause> {
        let mut ships = Ship::ALL.map(|ship| (self.cells_of(ship), ship));
        ships.sort();
        let placements =
            ships.iter().filter_map(|(cells, ship)| Some(self.place(*ship, *cells.first()?, cells, grid)));
        Fleet::new(grid, placements.collect::<Result<Vec<_>, _>>()?).map_err(Cause::Incomplete)
    }

    /// Row by row.
    fn cells_of(&self, ship: Ship) -> Vec<Cell> {
        let mark = |cell: Cell| self.rows.get(cell.row() as usize)?.1.get(cell.column() as usize);
        Grid::LARGEST.cells().filter(|&cell| mark(cell) == Some(&LETTERS[ship.index()])).collect()
    }

    fn place(&self, ship: Ship, cell: Cell, cells: &[Cell], grid: Grid) -> Result<Placement, Cause> {
        let line = self.rows[cell.row() as usize].0;
        let ways = [Orientation::Horizontal, Orientation::Vertical].map(|orientation| Placement {
            ship,
            cell,
            orientation,
        });
        match ways.into_iter().find(|placement| placement.cells().eq(cells.iter().copied())) {
            None => Err(Cause::Misdrawn(line, DrawingError::Shape { ship })),
            Some(_) if !grid.contains(cell) => {
                let outside = CellError::Outside { cell: cell.to_string(), grid };
                Err(Cause::Misdrawn(line, DrawingError::Outside(outside)))
            }
            Some(placement) if placement.fits(grid) => Ok(placement),
            Some(placement) => Err(Cause::Illegal(line, FleetError::SticksOut { placement, grid })),
        }
    }
}

/// The number that a line begins with, as in "7" or "7. ", and the rest.
fn split_number(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(separates);
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    (number, rest.strip_prefix(". ").filter(|_| !number.is_empty()).unwrap_or(rest))
}

/// Without a space after it, `#` may be a mistyped cell, such as a spreadsheet's `#REF!`.
fn uncommented(line: &str) -> &str {
    line.split("# ").next().unwrap_or_default()
}

fn marks(line: &str) -> Vec<char> {
    line.chars().filter(|&mark| !separates(mark)).map(|mark| mark.to_ascii_uppercase()).collect()
}

/// It has a ship, and at most one other kind of mark.
fn is_sure_row(marks: &[char]) -> bool {
    let (ships, others): (Vec<char>, Vec<_>) = marks.iter().partition(|mark| LETTERS.contains(mark));
    !ships.is_empty() && others.iter().all(|&mark| mark == others[0])
}

/// Whether it is a row, perhaps mistyped, and no title, heading or border. To overlook one would move the ships below.
fn is_row(marks: &[char], water: char, width: usize) -> bool {
    let waters = marks.iter().filter(|&&mark| mark == water).count();
    let known = waters + marks.iter().filter(|mark| LETTERS.contains(mark)).count();
    let is_as_wide = marks.len() == width && !marks.starts_with(&COLUMN_LETTERS);
    let is_mostly_known = 2 * known > marks.len().max(width);
    if waters > 0 {
        is_as_wide || is_mostly_known || 2 * waters > width
    } else {
        known == marks.len() && is_mostly_known
    }
}

fn commonest<Value: Ord + Copy>(values: impl Iterator<Item = Value>) -> Option<Value> {
    let mut values: Vec<_> = values.collect();
    values.sort();
    values.chunk_by(Value::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
