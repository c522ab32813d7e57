//! A seat's number.

use std::{fmt, num::NonZeroU32};

/// A place at a table, counted from 1. Where the wire has 0 for "no seat", code has an `Option`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatNumber(NonZeroU32);

impl SeatNumber {
    /// Seat 1, which the creator of a game takes.
    pub const FIRST: Self = Self::from_index(0);
    /// Seat 2.
    pub const SECOND: Self = Self::from_index(1);

    /// The seat with this number on the wire, or `None` for 0.
    pub fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    /// The seat at this place in a list of seats.
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The seats of a table for this many players, in order.
    pub fn all(players: u32) -> impl Iterator<Item = Self> + Clone {
        (0..players as usize).map(Self::from_index)
    }

    /// The number as the wire has it.
    pub const fn get(self) -> u32 {
        self.0.get()
    }

    /// Its place in a list of seats, from 0.
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }

    /// The other seat at a table for two.
    pub fn opponent(self) -> Self {
        if self == Self::FIRST { Self::SECOND } else { Self::FIRST }
    }
}

impl fmt::Display for SeatNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for SeatNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_count_from_one_and_indices_from_zero() {
        let seats: Vec<_> = SeatNumber::all(3).map(|seat| (seat.get(), seat.index())).collect();
        assert_eq!(seats, [(1, 0), (2, 1), (3, 2)]);
        assert_eq!([0, 2].map(SeatNumber::new), [None, Some(SeatNumber::FIRST.opponent())]);
    }
}
