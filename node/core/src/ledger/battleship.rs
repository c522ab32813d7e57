//! The entries of a round of Battleship.

use broadside_proto::{chain::Hash, v1};
use broadside_rules::battleship::{Cell, Grid};
use bytes::Bytes;

use super::{Flaw, Ledger, Out, Stage, Step, number, require};

#[derive(Clone, Debug)]
pub(crate) struct Salvo {
    pub(crate) round: u32,
    /// By seat.
    pub(crate) shots: Vec<Option<Cell>>,
    /// The entry's hash, which keys the reports.
    pub(crate) hash: Hash,
}

/// What one fleet said to a salvo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) seat: usize,
    pub(crate) afloat: bool,
    pub(crate) sealed: Bytes,
}

impl Ledger {
    /// `None` in Curuk.
    pub(crate) fn grid(&self) -> Option<Grid> {
        Grid::new(self.settings.battleship()?.side).ok()
    }

    pub(super) fn keeps_round_limit(&self) -> bool {
        self.settings.battleship().map(|game| game.max_rounds) == self.grid().map(|grid| grid.max_rounds())
    }

    pub(super) fn skipped(&mut self, seat: u32, skipped: v1::Skipped) -> Result<Step, Flaw> {
        require(skipped.round == self.round, "skips another round")?;
        let (index, seat) = self.numbered(seat)?;
        seat.skipped = true;
        Ok(Step::Skipped(index))
    }

    pub(super) fn salvo(&mut self, salvo: &v1::Salvo) -> Result<Step, Flaw> {
        require(
            salvo.round == self.round && !self.has_run_its_course(),
            "releases a round that is not open",
        )?;
        let grid = self.grid().ok_or("fires in a game without a grid")?;
        let mut shots = vec![None; self.seats.len()];
        for shot in &salvo.shots {
            let cell = grid.parse_cell(&shot.cell).map_err(|_| "has a shot outside the grid")?;
            let (index, seat) = self.numbered(shot.seat)?;
            require(seat.out.is_none(), "has a shot from a seat that is out")?;
            require(shots[index].replace(cell).is_none(), "has two shots from one seat")?;
        }
        let timed = self.settings.battleship().is_some_and(|game| game.turn_seconds > 0);
        for (seat, shot) in self.seats.iter_mut().flatten().zip(&shots) {
            require(shot.is_some() || seat.out.is_some() || seat.skipped || timed, "leaves out a shot")?;
            seat.skipped = false;
        }
        self.stage = Stage::Reports;
        Ok(Step::Salvo(Salvo { round: self.round, shots, hash: self.head() }))
    }

    pub(super) fn reports(&mut self, reports: v1::Reports) -> Result<Step, Flaw> {
        let (round, seq) = (self.round, self.seq());
        require(reports.round == round, "answers another round")?;
        let in_play = self.seats().filter(|(_, seat)| seat.out.is_none()).map(|(index, _)| number(index));
        require(in_play.eq(reports.seats.iter().map(|said| said.seat)), "lacks reports, or has too many")?;
        let mut answers = Vec::with_capacity(reports.seats.len());
        for said in reports.seats {
            let (index, seat) = self.numbered(said.seat)?;
            seat.last_spoke_at = seq;
            seat.out = (!said.afloat).then_some(Out { round, forfeit: None });
            answers.push(Answer { seat: index, afloat: said.afloat, sealed: said.sealed });
        }
        self.round += 1;
        self.stage = Stage::Shots;
        Ok(Step::Reports { round, answers })
    }
}
