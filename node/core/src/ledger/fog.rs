//! The entries by which a fleet goes into fog, catches up and comes out.

use broadside_proto::{BattleSettings, SeatNumber, v1};

use super::{Flaw, Ledger, RoundStep, require};

impl Ledger {
    /// It is afloat in fog, and a round has landed that it has not reported.
    pub(crate) fn is_behind(&self, seat: SeatNumber) -> bool {
        self[seat].in_fog && self[seat].out.is_none() && self[seat].reported + 1 < self.round
    }

    pub(crate) fn in_fog(&self) -> impl Iterator<Item = SeatNumber> {
        self.seats().filter(|(_, seat)| seat.in_fog).map(|(number, _)| number)
    }

    pub(super) fn fogged(
        &mut self,
        game: BattleSettings,
        seat: Option<SeatNumber>,
    ) -> Result<RoundStep, Flaw> {
        let (number, seat) = self.taken(seat)?;
        require(game.is_storm() && seat.out.is_none() && !seat.in_fog, "puts a fleet in fog that cannot be")?;
        seat.in_fog = true;
        Ok(RoundStep::Fogged(number))
    }

    pub(super) fn late(
        &mut self,
        game: BattleSettings,
        seat: Option<SeatNumber>,
        late: v1::LateReports,
    ) -> Result<RoundStep, Flaw> {
        let (number, _) = self.taken(seat)?;
        require(
            self.is_behind(number) && late.round == self[number].reported + 1,
            "has reports that are not owed",
        )?;
        Ok(RoundStep::Late {
            round: late.round,
            answer: self.answer(game, late.round, seat, late.afloat, late.sealed)?,
        })
    }

    pub(super) fn lifted(&mut self, seat: Option<SeatNumber>) -> Result<SeatNumber, Flaw> {
        let (seq, (number, _)) = (self.seq(), self.taken(seat)?);
        require(self[number].in_fog && !self.is_behind(number), "lifts a fog that is not over")?;
        let (_, seat) = self.taken(seat)?;
        (seat.in_fog, seat.lifted_at) = (false, seq);
        Ok(number)
    }
}
