//! What the log says of one seat, in either game.

use std::ops::Index;

use broadside_proto::{
    FleetName, GameKind, SeatNumber,
    signed::PublicKeys,
    v1::{Forfeit, Opening},
};
use broadside_rules::battleship::{Arsenal, FleetState};

use super::{Flaw, Ledger};
use crate::rules_settings::options_of;

#[derive(Debug)]
pub(crate) struct LoggedSeat {
    pub(crate) name: FleetName,
    pub(crate) keys: PublicKeys,
    pub(crate) bot: bool,
    pub(crate) commitment: Option<Vec<u8>>,
    /// The entry that holds the commitment.
    pub(crate) committed_at: u32,
    /// The last entry that holds a commitment, reports or a move of this seat.
    pub(crate) last_spoke_at: u32,
    pub(crate) out: Option<OutOfPlay>,
    /// The last round that it has answered.
    pub(crate) reported: u32,
    pub(crate) in_fog: bool,
    /// The entry that last took it out of fog.
    pub(crate) lifted_at: u32,
    /// It has forfeited without its reports on this round, which had landed.
    pub(crate) left_unreported: Option<u32>,
    /// Those that it has neither used nor lost.
    pub(crate) weapons: Arsenal,
    pub(crate) deposited: bool,
    pub(crate) opening: Option<Opening>,
    pub(crate) receiving_secret: Option<Vec<u8>>,
}

/// When and why a seat left play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfPlay {
    pub(crate) round: u32,
    /// `None` when it was sunk, unless it has forfeited since, as a ghost.
    pub(crate) forfeit: Option<Forfeit>,
}

impl LoggedSeat {
    pub(super) fn new(name: FleetName, keys: PublicKeys, bot: bool, weapons: Arsenal) -> Self {
        Self {
            name,
            keys,
            bot,
            commitment: None,
            committed_at: 0,
            last_spoke_at: 0,
            out: None,
            reported: 0,
            in_fog: false,
            lifted_at: 0,
            left_unreported: None,
            weapons,
            deposited: false,
            opening: None,
            receiving_secret: None,
        }
    }

    pub(crate) fn forfeit(&self) -> Option<Forfeit> {
        self.out?.forfeit
    }
}

impl Ledger {
    /// The seats that are taken, in order.
    pub(crate) fn seats(&self) -> impl Iterator<Item = (SeatNumber, &LoggedSeat)> {
        let places = self.seats.iter().enumerate();
        places.filter_map(|(index, seat)| Some((SeatNumber::from_index(index), seat.as_ref()?)))
    }

    /// The seats that are neither sunk nor forfeited.
    pub(crate) fn in_play(&self) -> impl Iterator<Item = SeatNumber> {
        self.seats().filter(|(_, seat)| seat.out.is_none()).map(|(number, _)| number)
    }

    /// The seat is in play, or a ghost.
    pub(crate) fn takes_part(&self, number: SeatNumber) -> bool {
        let fleet = match self[number].out {
            None => FleetState::Afloat,
            Some(OutOfPlay { forfeit: None, .. }) => FleetState::Sunk,
            Some(_) => FleetState::Forfeited,
        };
        match self.settings.game_kind() {
            GameKind::Battleship(game) => options_of(game).may_fire(fleet),
            GameKind::Curuk(_) => fleet == FleetState::Afloat,
        }
    }

    pub(crate) fn is_ghost(&self, number: SeatNumber) -> bool {
        self[number].out.is_some() && self.takes_part(number)
    }

    pub(crate) fn seat(&self, number: SeatNumber) -> Option<&LoggedSeat> {
        self.seats.get(number.index())?.as_ref()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.seats().map(|(_, seat)| seat.name.to_string()).collect()
    }

    /// The place at the table that an entry names.
    pub(super) fn place(
        &mut self,
        named: Option<SeatNumber>,
    ) -> Result<(SeatNumber, &mut Option<LoggedSeat>), Flaw> {
        let place = named.and_then(|number| Some((number, self.seats.get_mut(number.index())?)));
        place.ok_or("names a seat that the table does not have")
    }

    /// The seat that an entry names, which must be taken.
    pub(super) fn taken(&mut self, named: Option<SeatNumber>) -> Result<(SeatNumber, &mut LoggedSeat), Flaw> {
        let (number, place) = self.place(named)?;
        Ok((number, place.as_mut().ok_or("names an empty seat")?))
    }
}

/// For numbers that the ledger itself has handed out.
impl Index<SeatNumber> for Ledger {
    type Output = LoggedSeat;

    fn index(&self, number: SeatNumber) -> &LoggedSeat {
        self.seat(number).expect("the seat is taken")
    }
}
