//! The entries of Curuk: the roll, and signed moves in turn. Whether a move is legal is `CurukGame`'s matter.

use broadside_proto::{
    chain::{Hash, commitment},
    dice,
    signed::move_message,
    v1,
};

use super::{Flaw, Ledger, Stage, Step, number, require};

impl Ledger {
    pub(super) fn seeded(&mut self, number: u32, seeded: v1::Seeded) -> Result<Step, Flaw> {
        let expected = commitment(self.game, number, "", &seeded.seed);
        let (_, seat) = self.numbered(number)?;
        require(seat.commitment.as_deref() == Some(&expected), "has a seed that was not committed to")?;
        seat.seed = Some(seeded.seed);
        Ok(Step::Noted)
    }

    pub(super) fn rolled(&mut self, roll: v1::Roll) -> Result<Step, Flaw> {
        let (Some(one), Some(two)) = (&self[0].seed, &self[1].seed) else {
            return Err("rolls before both seeds are in");
        };
        require(roll == dice::roll(one, two), "has a roll that the seeds do not give")?;
        self.stage = Stage::Move { seat: self.numbered(roll.first_seat())?.0, turn: self.head() };
        Ok(Step::Rolled(roll))
    }

    pub(super) fn moved(&mut self, mover: usize, turn: &Hash, moved: &v1::Moved) -> Result<Step, Flaw> {
        require(moved.ply == self.round && !self.has_run_its_course(), "moves out of turn")?;
        let (seq, message) = (self.seq(), move_message(self.game, number(mover), turn, moved));
        let (_, seat) = self.numbered(number(mover))?;
        require(
            seat.keys.have_signed(&message, &moved.signature),
            "has a move that its player did not sign",
        )?;
        seat.last_spoke_at = seq;
        seat.clock_ms = moved.clock_ms;
        self.round += 1;
        self.stage = Stage::Move { seat: 1 - mover, turn: self.head() };
        Ok(Step::Moved { seat: mover, ply: moved.ply, presses: moved.r#move.unwrap_or_default() })
    }
}
