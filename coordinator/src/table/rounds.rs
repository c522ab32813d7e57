//! The two barriers of a Battleship round: all shots, then all reports.

use broadside_proto::{
    PASSES_TO_FORFEIT, SEALED_REPORT_BYTES, canonical_cell,
    v1::{BattleshipSettings, Fire, Forfeit, Phase, Report, Reports, Salvo, SeatReports, Shot, entry::Kind},
};

use super::{Answer, Effect, Refusal, Stage, Table, seat::Cell};

impl Table {
    pub(super) fn fire(&mut self, number: u32, fire: &Fire) -> Answer {
        let cell = Cell::from_canonical(&canonical_cell(&fire.cell, self.battleship()?.side)?);
        let seat = self.seat(number)?;
        let released = fire.round.checked_sub(1).and_then(|index| seat.released_shots.get(index as usize));
        if released == Some(&cell) {
            return Ok(Effect::Nothing);
        }
        self.check_in_play(number)?;
        if self.stage != Stage::Shots || fire.round != self.round {
            return Err(Refusal::NoShotsDue(fire.round));
        }
        if seat.skipped_round == Some(fire.round) {
            return Err(Refusal::Skipped(fire.round));
        }
        match seat.shot {
            earlier if earlier == cell => Ok(Effect::Nothing),
            Some(_) => Err(Refusal::SecondShot(fire.round)),
            None => {
                self.seat_mut(number)?.shot = cell;
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn report(&mut self, number: u32, report: Report) -> Answer {
        self.battleship()?;
        let bytes = SEALED_REPORT_BYTES * (self.settings.players as usize - 1);
        if report.sealed.len() != bytes {
            return Err(Refusal::Length { what: "the sealed reports", bytes });
        }
        let seat = self.seat(number)?;
        if (1..=seat.reported_rounds).contains(&report.round) {
            return Ok(Effect::Nothing);
        }
        self.check_in_play(number)?;
        if self.stage != Stage::Reports || report.round != self.round {
            return Err(Refusal::NoReportsDue(report.round));
        }
        match &seat.report {
            Some(earlier) if *earlier == report => Ok(Effect::Nothing),
            Some(_) => Err(Refusal::Changed("report")),
            None => {
                self.seat_mut(number)?.report = Some(report);
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn release_salvo(&mut self) {
        let shots = self.in_play().filter_map(|(number, seat)| {
            Some(Shot { seat: number, cell: seat.shot?.to_string(), fleet: String::new() })
        });
        let salvo = Salvo { round: self.round, shots: shots.collect() };
        self.log(0, Kind::Salvo(salvo));
    }

    pub(super) fn release_reports(&mut self) {
        let round = self.round;
        let seats = self.seats.iter_mut().filter_map(|(&number, seat)| {
            let Report { afloat, sealed, .. } = seat.report.take()?;
            Some(SeatReports { seat: number, afloat, sealed, fleet: String::new() })
        });
        let reports = Reports { round, seats: seats.collect() };
        self.log(0, Kind::Reports(reports));

        if self.in_play().count() <= 1 || self.battleship().is_ok_and(|game| round >= game.max_rounds) {
            return self.end(0);
        }
        let idle = self.in_play().filter(|(_, seat)| seat.passes_in_a_row() >= PASSES_TO_FORFEIT);
        for seat in idle.map(|(number, _)| number).collect::<Vec<_>>() {
            self.forfeit(seat, Forfeit::Passed);
        }
    }

    pub(super) fn battleship(&self) -> Result<BattleshipSettings, Refusal> {
        self.settings.battleship().ok_or(Refusal::OtherKind("Battleship"))
    }

    pub(super) fn check_in_play(&self, number: u32) -> Result<(), Refusal> {
        let seat = self.seat(number)?;
        match self.phase() {
            Phase::Lobby => Err(Refusal::NotStarted),
            Phase::Playing if seat.is_out() => Err(Refusal::Out(seat.name.to_string())),
            Phase::Playing => Ok(()),
            _ => Err(Refusal::Over),
        }
    }
}
