//! From the end of play to the close of the log: openings, receiving secrets and the rematch.

use broadside_proto::{
    GameCode,
    limits::SHIPS_BYTES,
    signed::opening_message,
    v1::{Closed, Deposited, Ended, Forfeit, Opening, Rematch, Revealed, entry::Kind},
};
use prost::Message;

use super::{Answer, Effect, Refusal, Stage, Table, seat::Seat};

const SECRET_BYTES: usize = 32;

impl Table {
    /// Ends play, at the call of a seat or with 0 by itself, and publishes the deposited openings.
    pub(super) fn end(&mut self, caller: u32) {
        self.log(caller, Kind::Ended(Ended {}));
        for number in 1..=self.settings.players {
            if let Some(opening) = self.seats.get_mut(&number).and_then(|seat| seat.opening.take()) {
                self.log(number, Kind::Opened(*opening));
            }
        }
    }

    pub(super) fn open(&mut self, number: u32, opening: Opening) -> Answer {
        let seat = self.seat(number)?;
        match (self.stage, &seat.opening) {
            (Stage::Closed, _) => return Ok(Effect::Nothing),
            (_, Some(earlier)) if opens_the_same(earlier, &opening) => return Ok(Effect::Nothing),
            (_, Some(_)) => return Err(Refusal::Changed("opening")),
            (Stage::Openings, None) => {
                self.check_opening(number, seat, &opening)?;
                self.log(number, Kind::Opened(opening));
            }
            (_, None) if seat.is_out() => {
                self.check_opening(number, seat, &opening)?;
                self.log_with_private(number, Kind::Deposited(Deposited {}), opening.encode_to_vec().into());
            }
            (_, None) => return Err(Refusal::StillInPlay),
        }
        Ok(Effect::Advanced)
    }

    /// What an opening says is for the audit to judge; this only keeps it small and attributable.
    fn check_opening(&self, number: u32, seat: &Seat, opening: &Opening) -> Result<(), Refusal> {
        for (what, length, bytes) in [
            ("an opened fleet", opening.ships.len(), SHIPS_BYTES),
            ("a salt", opening.salt.len(), SECRET_BYTES),
            ("a sending secret", opening.sending_secret.len(), SECRET_BYTES),
        ] {
            if length > bytes {
                return Err(Refusal::TooLong { what, bytes });
            }
        }
        let logged = opening.seq.checked_sub(1).and_then(|index| self.hashes.get(index as usize));
        if logged.is_none_or(|hash| hash[..] != opening.hash) {
            return Err(Refusal::ForeignLog);
        }
        let message = opening_message(self.code, number, opening);
        if seat.keys.have_signed(&message, &opening.signature) { Ok(()) } else { Err(Refusal::Signature) }
    }

    pub(super) fn reveal(&mut self, number: u32, revealed: Revealed) -> Answer {
        match (self.stage, &self.seat(number)?.receiving_secret) {
            (Stage::Closed, _) => Ok(Effect::Nothing),
            (_, Some(earlier)) if *earlier == revealed.receiving_secret => Ok(Effect::Nothing),
            (_, Some(_)) => Err(Refusal::Changed("receiving secret")),
            (Stage::Openings, None) if revealed.receiving_secret.len() == SECRET_BYTES => {
                self.log(number, Kind::Revealed(revealed));
                Ok(Effect::Advanced)
            }
            (Stage::Openings, None) => {
                Err(Refusal::Length { what: "a receiving secret", bytes: SECRET_BYTES })
            }
            (_, None) => Err(Refusal::NotOver),
        }
    }

    /// Whether nothing that the audit needs is still to be expected.
    pub(super) fn may_close(&self) -> bool {
        // The reports of a seat that never opens are read with the others' receiving secrets.
        let has_reports = self.settings.battleship().is_some();
        let owes_secret = |seat: &Seat| has_reports && seat.online && seat.receiving_secret.is_none();
        self.has_everything()
            || self
                .seats
                .values()
                .all(|seat| if seat.opened { !owes_secret(seat) } else { is_given_up(seat) })
    }

    pub(super) fn close(&mut self) {
        self.log(0, Kind::Closed(Closed { cancelled: false }));
    }

    pub(super) fn offer_rematch(&mut self, seat: u32, offer: &Rematch) -> Answer {
        let game: GameCode = offer.game.parse()?;
        if self.stage != Stage::Closed {
            return Err(Refusal::NotOver);
        }
        if self.rematch.is_some() {
            return Ok(Effect::Nothing);
        }
        self.rematch = Some(Rematch { game: game.to_string(), fleet: self.seat(seat)?.name.to_string() });
        Ok(Effect::Advanced)
    }
}

/// A node that sends its opening again may vouch for more of the log than it did at first.
fn opens_the_same(one: &Opening, other: &Opening) -> bool {
    (&one.ships, &one.salt, &one.sending_secret) == (&other.ships, &other.salt, &other.sending_secret)
}

/// The table has waited for this seat once already.
fn is_given_up(seat: &Seat) -> bool {
    match seat.forfeit {
        Some(Forfeit::Away) => true,
        Some(Forfeit::Dropped) => !seat.online,
        _ => false,
    }
}
