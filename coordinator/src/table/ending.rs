//! From the end of play to the close of the log: openings, receiving secrets and the rematch.

use broadside_proto::{
    GameCode, SeatNumber,
    limits::SHIPS_BYTES,
    signed::opening_message,
    v1::{Closed, Deposited, Ended, Forfeit, Opening, Phase, Rematch, Revealed, entry::Kind},
};
use prost::Message;

use super::{CommandRefusal, CommandResult, Effect, GamePlay, Table, seat::TakenSeat};

const SECRET_BYTES: usize = 32;

impl Table {
    /// Ends play, at the call of a seat or by itself, and publishes the deposited openings.
    pub(super) fn end(&mut self, caller: Option<SeatNumber>) {
        self.log(caller, Kind::Ended(Ended {}));
        for number in SeatNumber::all(self.settings.players) {
            if let Some(opening) = self.seats.get_mut(&number).and_then(|seat| seat.opening.take()) {
                self.log(Some(number), Kind::Opened(*opening));
            }
        }
    }

    pub(super) fn open(&mut self, number: SeatNumber, opening: Opening) -> CommandResult {
        let seat = self.seat(number)?;
        match (self.phase, &seat.opening) {
            (Phase::Closed, _) => return Ok(Effect::Nothing),
            (_, Some(earlier)) if opens_the_same(earlier, &opening) => return Ok(Effect::Nothing),
            (_, Some(_)) => return Err(CommandRefusal::Changed("opening")),
            (Phase::Opening, None) => {
                self.check_opening(number, seat, &opening)?;
                self.log(Some(number), Kind::Opened(opening));
            }
            (_, None) if seat.is_out() => {
                self.check_opening(number, seat, &opening)?;
                self.log_with_private(
                    Some(number),
                    Kind::Deposited(Deposited {}),
                    opening.encode_to_vec().into(),
                );
            }
            (_, None) => return Err(CommandRefusal::StillInPlay),
        }
        Ok(Effect::Advanced)
    }

    /// What an opening says is for the audit to judge; this only keeps it small and attributable.
    fn check_opening(
        &self,
        number: SeatNumber,
        seat: &TakenSeat,
        opening: &Opening,
    ) -> Result<(), CommandRefusal> {
        for (what, length, bytes) in [
            ("an opened fleet", opening.ships.len(), SHIPS_BYTES),
            ("a salt", opening.salt.len(), SECRET_BYTES),
            ("a sending secret", opening.sending_secret.len(), SECRET_BYTES),
        ] {
            if length > bytes {
                return Err(CommandRefusal::TooLong { what, bytes });
            }
        }
        let logged = opening.seq.checked_sub(1).and_then(|index| self.hashes.get(index as usize));
        if logged.is_none_or(|hash| hash[..] != opening.hash) {
            return Err(CommandRefusal::ForeignLog);
        }
        let message = opening_message(self.code, number.get(), opening);
        if seat.keys.have_signed(&message, &opening.signature) {
            Ok(())
        } else {
            Err(CommandRefusal::Signature)
        }
    }

    pub(super) fn reveal(&mut self, number: SeatNumber, revealed: Revealed) -> CommandResult {
        match (self.phase, &self.seat(number)?.receiving_secret) {
            (Phase::Closed, _) => Ok(Effect::Nothing),
            (_, Some(earlier)) if *earlier == revealed.receiving_secret => Ok(Effect::Nothing),
            (_, Some(_)) => Err(CommandRefusal::Changed("receiving secret")),
            (Phase::Opening, None) if revealed.receiving_secret.len() == SECRET_BYTES => {
                self.log(Some(number), Kind::Revealed(revealed));
                Ok(Effect::Advanced)
            }
            (Phase::Opening, None) => {
                Err(CommandRefusal::Length { what: "a receiving secret", bytes: SECRET_BYTES })
            }
            (_, None) => Err(CommandRefusal::NotOver),
        }
    }

    /// Whether nothing that the audit needs is still to be expected.
    pub(super) fn may_close(&self) -> bool {
        // The reports of a seat that never opens are read with the others' receiving secrets.
        let has_reports = matches!(self.play, GamePlay::Battleship(_));
        let owes_secret =
            |seat: &TakenSeat| has_reports && seat.is_online() && seat.receiving_secret.is_none();
        self.has_everything()
            || self
                .seats
                .values()
                .all(|seat| if seat.opened { !owes_secret(seat) } else { self.has_given_up(seat) })
    }

    /// Whether the table has waited for this seat once already, or was told not to.
    fn has_given_up(&self, seat: &TakenSeat) -> bool {
        let is_dismissed = self.steering.abandoned || seat.forfeit() == Some(Forfeit::Dropped);
        seat.forfeit() == Some(Forfeit::Away) || is_dismissed && !seat.is_online()
    }

    pub(super) fn close(&mut self) {
        self.log(None, Kind::Closed(Closed { cancelled: false }));
    }

    pub(super) fn offer_rematch(&mut self, seat: SeatNumber, offer: &Rematch) -> CommandResult {
        let game: GameCode = offer.game.parse()?;
        if self.phase != Phase::Closed {
            return Err(CommandRefusal::NotOver);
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
