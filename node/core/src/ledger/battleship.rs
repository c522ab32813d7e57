//! The entries of a round of Battleship.

use broadside_proto::{
    SeatNumber,
    chain::Hash,
    v1::{self, VolleySettings, entry::Kind},
};
use broadside_rules::battleship::{GameOptions, Grid, MAX_SEATS, ShipSet, Victim, Volley};
use bytes::Bytes;

use super::{Flaw, Ledger, LogStage, OutOfPlay, require};
use crate::events::options_of;

/// What the open round waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoundStage {
    /// `skipped` says, by seat, who has been made to pass.
    Shots {
        skipped: [bool; MAX_SEATS],
    },
    Reports,
}

impl RoundStage {
    pub(super) const OPEN: Self = Self::Shots { skipped: [false; MAX_SEATS] };
}

#[derive(Debug)]
pub(crate) enum RoundStep {
    Skipped(SeatNumber),
    Salvo { salvo: LoggedSalvo, timed_out: Vec<SeatNumber> },
    Reports(Vec<SealedReports>),
}

#[derive(Clone, Debug)]
pub(crate) struct LoggedSalvo {
    pub(crate) round: u32,
    /// By seat.
    pub(crate) volleys: Vec<Volley>,
    /// The entry's hash, which keys the reports.
    pub(crate) hash: Hash,
}

/// What one fleet said to a salvo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SealedReports {
    pub(crate) seat: SeatNumber,
    pub(crate) afloat: bool,
    /// The reports end to end, and under party rules the public sinkings after them.
    pub(crate) sealed: Bytes,
}

impl SealedReports {
    pub(crate) fn new(
        seat: SeatNumber,
        afloat: bool,
        reports: impl Iterator<Item = Vec<u8>>,
        public_sinkings: ShipSet,
        options: GameOptions,
    ) -> Self {
        let public = options.is_party().then_some(public_sinkings.bits());
        Self { seat, afloat, sealed: reports.flatten().chain(public).collect() }
    }

    /// The ships that it tells everybody have sunk. `None` if that cannot be read.
    pub(crate) fn public_sinkings(&self, options: GameOptions) -> Option<ShipSet> {
        if options.is_party() { ShipSet::from_bits(*self.sealed.last()?) } else { Some(ShipSet::default()) }
    }

    /// The same, with their owner. What cannot be read plays as none, until the audit.
    pub(crate) fn sunk_ships(&self, options: GameOptions) -> impl Iterator<Item = Victim> {
        let seat = self.seat.index();
        self.public_sinkings(options).unwrap_or_default().iter().map(move |ship| Victim { seat, ship })
    }
}

/// A side that no grid has gives the smallest. Nothing is played on that: the ledger refuses such
/// settings in the first entry.
pub(crate) fn grid_of(game: VolleySettings) -> Grid {
    Grid::new(game.side).unwrap_or(Grid::SMALLEST)
}

impl Ledger {
    /// The seat has been made to pass the round that is open for shots.
    pub(crate) fn is_skipped(&self, seat: SeatNumber) -> bool {
        matches!(self.stage, LogStage::Battleship(_, RoundStage::Shots { skipped }) if skipped[seat.index()])
    }

    pub(super) fn in_round(
        &mut self,
        game: VolleySettings,
        stage: RoundStage,
        seat: Option<SeatNumber>,
        kind: Kind,
    ) -> Result<RoundStep, Flaw> {
        let (step, next) = match (stage, kind) {
            (RoundStage::Shots { mut skipped }, Kind::Skipped(skip)) => {
                require(skip.round == self.round, "skips another round")?;
                let (number, _) = self.taken(seat)?;
                skipped[number.index()] = true;
                (RoundStep::Skipped(number), RoundStage::Shots { skipped })
            }
            (RoundStage::Shots { .. }, Kind::Salvo(salvo)) => {
                (self.salvo(game, &salvo)?, RoundStage::Reports)
            }
            (RoundStage::Reports, Kind::Reports(reports)) => (self.reports(reports)?, RoundStage::OPEN),
            _ => return Err("is out of turn"),
        };
        self.stage = LogStage::Battleship(game, next);
        Ok(step)
    }

    fn salvo(&mut self, game: VolleySettings, salvo: &v1::Salvo) -> Result<RoundStep, Flaw> {
        require(
            salvo.round == self.round && !self.has_run_its_course(),
            "releases a round that is not open",
        )?;
        let mut volleys = vec![Volley::PASS; self.seats.len()];
        for shot in &salvo.shots {
            let cell = grid_of(game).parse_cell(&shot.cell).map_err(|_| "has a shot outside the grid")?;
            let (number, _) = self.taken(SeatNumber::new(shot.seat))?;
            require(self.takes_part(number), "has a shot from a seat that is out")?;
            let volley = &mut volleys[number.index()];
            *volley = volley
                .and(cell, options_of(game))
                .map_err(|_| "has too many shots from one seat, or one twice")?;
        }
        let timed_out: Vec<_> = (self.seats().map(|(seat, _)| seat))
            .filter(|&seat| {
                self.takes_part(seat) && volleys[seat.index()].is_empty() && !self.is_skipped(seat)
            })
            .collect();
        let may_pass = |&seat: &SeatNumber| game.turn_seconds > 0 || self.is_ghost(seat);
        require(timed_out.iter().all(may_pass), "leaves out a shot")?;
        Ok(RoundStep::Salvo {
            salvo: LoggedSalvo { round: self.round, volleys, hash: self.head() },
            timed_out,
        })
    }

    fn reports(&mut self, reports: v1::Reports) -> Result<RoundStep, Flaw> {
        let (round, seq) = (self.round, self.seq());
        require(reports.round == round, "answers another round")?;
        let is_complete = self.in_play().map(SeatNumber::get).eq(reports.seats.iter().map(|said| said.seat));
        require(is_complete, "lacks reports, or has too many")?;
        let mut answers = Vec::with_capacity(reports.seats.len());
        for said in reports.seats {
            let (number, seat) = self.taken(SeatNumber::new(said.seat))?;
            seat.last_spoke_at = seq;
            seat.out = (!said.afloat).then_some(OutOfPlay { round, forfeit: None });
            answers.push(SealedReports { seat: number, afloat: said.afloat, sealed: said.sealed });
        }
        self.round += 1;
        Ok(RoundStep::Reports(answers))
    }
}
