//! What the log says of one seat.

use std::ops::Index;

use broadside_proto::{
    FleetName,
    signed::PublicKeys,
    v1::{Forfeit, Opening},
};

use super::{Flaw, Ledger};

#[derive(Debug)]
pub(crate) struct Seat {
    pub(crate) name: FleetName,
    pub(crate) keys: PublicKeys,
    pub(crate) bot: bool,
    pub(crate) commitment: Option<Vec<u8>>,
    /// The entry that holds the commitment.
    pub(crate) committed_at: u32,
    /// The last entry that holds a commitment, reports or a move of this seat.
    pub(crate) last_spoke_at: u32,
    /// The creator has made it pass the open round.
    pub(crate) skipped: bool,
    pub(crate) out: Option<Out>,
    pub(crate) deposited: bool,
    pub(crate) opening: Option<Opening>,
    pub(crate) receiving_secret: Option<Vec<u8>>,
    pub(crate) seed: Option<Vec<u8>>,
    pub(crate) clock_ms: u32,
}

/// When and why a seat left play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Out {
    pub(crate) round: u32,
    /// `None` when it was sunk.
    pub(crate) forfeit: Option<Forfeit>,
}

/// A seat's number on the wire.
pub(crate) fn number(index: usize) -> u32 {
    index as u32 + 1
}

impl Seat {
    pub(super) fn new(name: FleetName, keys: PublicKeys, bot: bool, clock_ms: u32) -> Self {
        Self {
            name,
            keys,
            bot,
            commitment: None,
            committed_at: 0,
            last_spoke_at: 0,
            skipped: false,
            out: None,
            deposited: false,
            opening: None,
            receiving_secret: None,
            seed: None,
            clock_ms,
        }
    }

    pub(crate) fn forfeit(&self) -> Forfeit {
        self.out.and_then(|out| out.forfeit).unwrap_or_default()
    }
}

impl Ledger {
    /// The seats that are taken, with their indexes.
    pub(crate) fn seats(&self) -> impl Iterator<Item = (usize, &Seat)> {
        self.seats.iter().enumerate().filter_map(|(index, seat)| Some((index, seat.as_ref()?)))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.seats().map(|(_, seat)| seat.name.to_string()).collect()
    }

    pub(super) fn place(&mut self, number: u32) -> Result<(usize, &mut Option<Seat>), Flaw> {
        let index = (number as usize).wrapping_sub(1);
        Ok((index, self.seats.get_mut(index).ok_or("names a seat that the table does not have")?))
    }

    pub(super) fn numbered(&mut self, number: u32) -> Result<(usize, &mut Seat), Flaw> {
        let (index, place) = self.place(number)?;
        Ok((index, place.as_mut().ok_or("names an empty seat")?))
    }
}

/// For indexes that the ledger itself has handed out.
impl Index<usize> for Ledger {
    type Output = Seat;

    fn index(&self, index: usize) -> &Seat {
        self.seats[index].as_ref().expect("the seat is taken")
    }
}
