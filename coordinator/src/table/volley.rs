//! The cells of one seat's volley. The table checks them so that it never releases what no node can read.

use std::fmt;

use broadside_proto::{CellError, canonical_cell, limits, quoted, v1::VolleySettings};

use super::CommandRefusal;

/// In the order fired. The default is a pass.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PickedCells([Option<ShotCell>; *limits::SHOTS.end() as usize]);

/// A cell in its canonical spelling, small enough to keep those of every round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ShotCell {
    column: u8,
    row: u8,
}

impl PickedCells {
    /// At least one cell, with spaces between them.
    pub(super) fn parse(text: &str, game: VolleySettings) -> Result<Self, CommandRefusal> {
        let mut picked = Self::default();
        for word in text.split_whitespace() {
            picked.add(word, game)?;
        }
        if picked.is_pass() { Err(CellError::Malformed(quoted(text)).into()) } else { Ok(picked) }
    }

    pub(super) fn add(&mut self, text: &str, game: VolleySettings) -> Result<(), CommandRefusal> {
        let canonical = canonical_cell(text, game.side)?;
        let cell = ShotCell::from_canonical(&canonical);
        if self.0.contains(&cell) {
            return Err(CommandRefusal::RepeatedCell(canonical));
        }
        let free = self.0[..game.shots as usize].iter_mut().find(|place| place.is_none());
        *free.ok_or(CommandRefusal::TooManyShots(game.shots))? = cell;
        Ok(())
    }

    pub(super) fn is_pass(&self) -> bool {
        self.0[0].is_none()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &ShotCell> {
        self.0.iter().flatten()
    }

    /// One for each shot that the game allows, fired or not.
    pub(super) fn places(&self, game: VolleySettings) -> &[Option<ShotCell>] {
        &self.0[..game.shots as usize]
    }
}

impl ShotCell {
    fn from_canonical(text: &str) -> Option<Self> {
        Some(Self { column: *text.as_bytes().first()?, row: text.get(1..)?.parse().ok()? })
    }
}

impl fmt::Display for ShotCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.column), self.row)
    }
}
