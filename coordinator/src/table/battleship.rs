//! The two barriers of a Battleship round: all shots, then all reports.

use std::fmt;

use broadside_proto::{
    PASSES_TO_FORFEIT, SEALED_REPORT_BYTES, SeatNumber, canonical_cell,
    v1::{
        BattleshipSettings, Fire, Forfeit, Phase, Report, Reports, Salvo, SeatReports, Shot, Skipped,
        entry::Kind,
    },
};

use super::{CommandRefusal, CommandResult, Effect, GamePlay, Table, seat::SeatExit};

const OTHER_GAME: CommandRefusal = CommandRefusal::OtherKind("Battleship");

pub(super) struct BattleshipPlay {
    pub settings: BattleshipSettings,
    /// The round's salvo is out, and its reports are not.
    pub awaits_reports: bool,
    /// By seat.
    fleets: Vec<FleetRounds>,
}

/// What one seat has sent, round by round.
#[derive(Clone, Default)]
struct FleetRounds {
    /// Not yet released, and in memory only: after a restart the node sends them again.
    shot: Option<ShotCell>,
    report: Option<Report>,
    /// Its shot in every salvo that it was in play for.
    released_shots: Vec<Option<ShotCell>>,
    reported_rounds: u32,
    skipped_round: Option<u32>,
}

impl BattleshipPlay {
    pub(super) fn new(settings: BattleshipSettings, players: u32) -> Self {
        Self { settings, awaits_reports: false, fleets: vec![FleetRounds::default(); players as usize] }
    }

    /// Whether the round lacks something from this seat, if it is in play.
    pub(super) fn waits_for(&self, seat: SeatNumber, round: u32) -> bool {
        let fleet = &self.fleets[seat.index()];
        if self.awaits_reports {
            fleet.report.is_none()
        } else {
            fleet.shot.is_none() && fleet.skipped_round != Some(round)
        }
    }

    pub(super) fn has_any_shot(&self) -> bool {
        self.fleets.iter().any(|fleet| fleet.shot.is_some())
    }

    pub(super) fn discard_unreleased(&mut self, seat: SeatNumber) {
        let fleet = &mut self.fleets[seat.index()];
        (fleet.shot, fleet.report) = (None, None);
    }

    pub(super) fn apply_skipped(&mut self, seat: SeatNumber, skipped: Skipped) {
        self.fleets[seat.index()].skipped_round = Some(skipped.round);
    }

    fn passes_in_a_row(&self, seat: SeatNumber) -> u32 {
        self.fleets[seat.index()].released_shots.iter().rev().take_while(|shot| shot.is_none()).count() as u32
    }
}

/// A shot that is not yet released is a secret.
impl fmt::Debug for BattleshipPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BattleshipPlay").field("awaits_reports", &self.awaits_reports).finish_non_exhaustive()
    }
}

impl GamePlay {
    pub(super) fn battleship(&self) -> Result<&BattleshipPlay, CommandRefusal> {
        if let Self::Battleship(play) = self { Ok(play) } else { Err(OTHER_GAME) }
    }

    pub(super) fn battleship_mut(&mut self) -> Result<&mut BattleshipPlay, CommandRefusal> {
        if let Self::Battleship(play) = self { Ok(play) } else { Err(OTHER_GAME) }
    }
}

impl Table {
    /// Whether a salvo is out and its reports are not.
    pub fn awaits_reports(&self) -> bool {
        self.play.battleship().is_ok_and(|play| play.awaits_reports)
    }

    /// The seats that are out, while reports are owed: they have nothing to answer.
    pub fn idle_seats(&self) -> impl Iterator<Item = SeatNumber> {
        let idle = self.seats.iter().filter(|(_, seat)| self.awaits_reports() && seat.is_out());
        idle.map(|(&number, _)| number)
    }

    /// The play, while it is Battleship and a round is open for shots.
    pub(super) fn collecting_shots(&self) -> Option<&BattleshipPlay> {
        self.play.battleship().ok().filter(|play| self.phase == Phase::Playing && !play.awaits_reports)
    }

    fn check_shots_due(&self, seat: SeatNumber, round: u32) -> Result<(), CommandRefusal> {
        self.check_in_play(seat)?;
        if self.awaits_reports() || round != self.round {
            Err(CommandRefusal::NoShotsDue(round))
        } else {
            Ok(())
        }
    }

    pub(super) fn fire(&mut self, seat: SeatNumber, fire: &Fire) -> CommandResult {
        let play = self.play.battleship()?;
        let cell = ShotCell::from_canonical(&canonical_cell(&fire.cell, play.settings.side)?);
        let fleet = &play.fleets[seat.index()];
        let released = fire.round.checked_sub(1).and_then(|index| fleet.released_shots.get(index as usize));
        if released == Some(&cell) {
            return Ok(Effect::Nothing);
        }
        self.check_shots_due(seat, fire.round)?;
        if fleet.skipped_round == Some(fire.round) {
            return Err(CommandRefusal::Skipped(fire.round));
        }
        match fleet.shot {
            earlier if earlier == cell => Ok(Effect::Nothing),
            Some(_) => Err(CommandRefusal::SecondShot(fire.round)),
            None => {
                self.play.battleship_mut()?.fleets[seat.index()].shot = cell;
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn report(&mut self, seat: SeatNumber, report: Report) -> CommandResult {
        let play = self.play.battleship()?;
        let bytes = SEALED_REPORT_BYTES * (play.fleets.len() - 1);
        if report.sealed.len() != bytes {
            return Err(CommandRefusal::Length { what: "the sealed reports", bytes });
        }
        let fleet = &play.fleets[seat.index()];
        if (1..=fleet.reported_rounds).contains(&report.round) {
            return Ok(Effect::Nothing);
        }
        self.check_in_play(seat)?;
        if !play.awaits_reports || report.round != self.round {
            return Err(CommandRefusal::NoReportsDue(report.round));
        }
        match &fleet.report {
            Some(earlier) if *earlier == report => Ok(Effect::Nothing),
            Some(_) => Err(CommandRefusal::Changed("report")),
            None => {
                self.play.battleship_mut()?.fleets[seat.index()].report = Some(report);
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn skip(&mut self, number: SeatNumber, round: u32) -> CommandResult {
        let (play, seat) = (self.play.battleship()?, self.seat(number)?);
        let fleet = &play.fleets[number.index()];
        if fleet.skipped_round == Some(round) {
            return Ok(Effect::Nothing);
        }
        self.check_shots_due(number, round)?;
        if fleet.shot.is_some() {
            return Err(CommandRefusal::HasFired(seat.name.to_string()));
        }
        self.log(Some(number), Kind::Skipped(Skipped { round }));
        Ok(Effect::Advanced)
    }

    pub(super) fn release_salvo(&mut self) {
        let GamePlay::Battleship(play) = &self.play else { return };
        let shots = (1..).zip(&play.fleets).filter_map(|(seat, fleet)| {
            Some(Shot { seat, cell: fleet.shot?.to_string(), fleet: String::new() })
        });
        let salvo = Salvo { round: self.round, shots: shots.collect() };
        self.log(None, Kind::Salvo(salvo));
    }

    pub(super) fn release_reports(&mut self) {
        let GamePlay::Battleship(play) = &mut self.play else { return };
        let seats = (1..).zip(&mut play.fleets).filter_map(|(seat, fleet)| {
            let Report { afloat, sealed, .. } = fleet.report.take()?;
            Some(SeatReports { seat, afloat, sealed, fleet: String::new() })
        });
        let reports = Reports { round: self.round, seats: seats.collect() };
        self.log(None, Kind::Reports(reports));

        if !self.is_over() {
            self.forfeit_all(Forfeit::Passed, |table, seat, _| {
                table.play.battleship().is_ok_and(|play| play.passes_in_a_row(seat) >= PASSES_TO_FORFEIT)
            });
        }
    }

    /// `None` if the entry does not fit.
    pub(super) fn apply_salvo(&mut self, salvo: &Salvo) -> Option<()> {
        self.collecting_shots().filter(|_| salvo.round == self.round)?;
        let play = self.play.battleship_mut().ok()?;
        for shot in &salvo.shots {
            let fleet = play.fleets.get_mut(SeatNumber::new(shot.seat)?.index())?;
            fleet.shot = Some(ShotCell::from_canonical(&shot.cell)?);
        }
        for (number, _) in self.seats.iter().filter(|(_, seat)| !seat.is_out()) {
            let fleet = &mut play.fleets[number.index()];
            fleet.released_shots.push(fleet.shot.take());
        }
        play.awaits_reports = true;
        self.begin_waiting();
        Some(())
    }

    /// `None` if the entry does not fit.
    pub(super) fn apply_reports(&mut self, reports: &Reports) -> Option<()> {
        let play = self.play.battleship_mut().ok()?;
        (play.awaits_reports && reports.round == self.round).then_some(())?;
        for report in &reports.seats {
            let number = SeatNumber::new(report.seat)?;
            self.seats.get_mut(&number)?.exit = (!report.afloat).then_some(SeatExit::Beaten);
            play.fleets[number.index()].reported_rounds = reports.round;
        }
        play.awaits_reports = false;
        self.begin_round();
        Some(())
    }
}

/// A cell in its canonical spelling, small enough to keep one for every round.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ShotCell {
    column: u8,
    row: u8,
}

impl ShotCell {
    fn from_canonical(text: &str) -> Option<Self> {
        Some(Self { column: *text.as_bytes().first()?, row: text.get(1..)?.parse().ok()? })
    }
}

impl fmt::Display for ShotCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.column), self.row)
    }
}
