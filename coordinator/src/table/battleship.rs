//! The two barriers of a Battleship round: all shots, then all reports.

use std::{fmt, time::Duration};

use broadside_proto::{
    BattleSettings, PASSES_TO_FORFEIT, SeatNumber,
    v1::{Fire, Forfeit, LateReports, Phase, Report, Reports, Salvo, SeatReports, Skipped, entry::Kind},
};

use super::{
    CommandRefusal, CommandResult, Effect, GamePlay, Table, pick,
    seat::{SeatExit, TakenSeat},
};

const OTHER_GAME: CommandRefusal = CommandRefusal::OtherKind("Battleship");

pub(super) struct BattleshipPlay {
    pub settings: BattleSettings,
    /// The round's salvo is out, and its reports are not.
    pub awaits_reports: bool,
    /// The stopwatch's reading since which the open round has waited for ghosts alone.
    pub only_ghosts_since: Option<Duration>,
    /// The same, since which a storm has had nothing to go on with but the fleets in fog.
    pub fog_missed_since: Option<Duration>,
    /// By seat.
    fleets: Vec<FleetRounds>,
}

/// What one seat has sent, round by round.
#[derive(Clone, Default)]
struct FleetRounds {
    /// Not yet released, and in memory only: after a restart the node sends them again.
    pick: Option<String>,
    report: Option<Report>,
    /// A line for every salvo that it could fire in, so that a pick that is sent again is known.
    released_picks: String,
    passes_in_a_row: u32,
    reported_rounds: u32,
    skipped_round: Option<u32>,
}

impl BattleshipPlay {
    pub(super) fn new(settings: BattleSettings, players: u32) -> Self {
        let fleets = vec![FleetRounds::default(); players as usize];
        Self { settings, awaits_reports: false, only_ghosts_since: None, fog_missed_since: None, fleets }
    }

    /// Whether the round waits for something from this seat.
    pub(super) fn waits_for(&self, number: SeatNumber, seat: &TakenSeat, round: u32) -> bool {
        if self.awaits_reports {
            !seat.is_out() && !seat.in_fog && self.fleets[number.index()].report.is_none()
        } else {
            self.may_fire(number, seat, round) && self.counts_on(number, seat)
        }
    }

    fn may_fire(&self, number: SeatNumber, seat: &TakenSeat, round: u32) -> bool {
        seat.takes_part() && !seat.in_fog && !self.has_fired(number) && !self.was_skipped(number, round)
    }

    /// The seat has a part in this round: it has fired, or is still expected to.
    pub(super) fn counts_on(&self, number: SeatNumber, seat: &TakenSeat) -> bool {
        // Outside a storm, a fleet afloat has forfeited by then.
        let is_idle = !self.awaits_reports && self.has_passed_too_often(number);
        self.has_fired(number) || !seat.in_fog && seat.is_at_hand() && !is_idle
    }

    pub(super) fn has_any_shot(&self) -> bool {
        self.fleets.iter().any(|fleet| fleet.pick.is_some())
    }

    pub(super) fn discard_unreleased(&mut self, seat: SeatNumber) {
        let fleet = &mut self.fleets[seat.index()];
        (fleet.pick, fleet.report) = (None, None);
    }

    pub(super) fn has_fired(&self, seat: SeatNumber) -> bool {
        self.fleets[seat.index()].pick.is_some()
    }

    pub(super) fn was_skipped(&self, seat: SeatNumber, round: u32) -> bool {
        self.fleets[seat.index()].skipped_round == Some(round)
    }

    pub(super) fn apply_skipped(&mut self, seat: SeatNumber, round: u32) {
        self.fleets[seat.index()].skipped_round = Some(round);
    }

    pub(super) fn note_reported(&mut self, seat: SeatNumber, round: u32) {
        self.fleets[seat.index()].reported_rounds = round;
    }

    pub(super) fn forget_passes(&mut self, seat: SeatNumber) {
        self.fleets[seat.index()].passes_in_a_row = 0;
    }

    /// It has reported every round before this one, and this one too if its salvo is out.
    pub(super) fn has_answered_all(&self, seat: SeatNumber, round: u32) -> bool {
        let fleet = &self.fleets[seat.index()];
        fleet.reported_rounds + 1 == round && (!self.awaits_reports || fleet.report.is_some())
    }

    fn has_passed_too_often(&self, seat: SeatNumber) -> bool {
        self.fleets[seat.index()].passes_in_a_row >= PASSES_TO_FORFEIT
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

    /// The seats that only watch, while reports are owed. A ghost must learn that the round has closed.
    pub fn idle_seats(&self) -> impl Iterator<Item = SeatNumber> {
        let idle = self.seats.iter().filter(|(_, seat)| self.awaits_reports() && !seat.takes_part());
        idle.map(|(&number, _)| number)
    }

    /// The seats that are sunk, and fire on.
    pub fn ghosts(&self) -> impl Iterator<Item = SeatNumber> {
        self.seats.iter().filter(|(_, seat)| seat.is_ghost()).map(|(&number, _)| number)
    }

    /// The play, while it is Battleship and a round is open for shots.
    pub(super) fn collecting_shots(&self) -> Option<&BattleshipPlay> {
        self.play
            .battleship()
            .ok()
            .filter(|play| self.phase == Phase::Playing && !play.awaits_reports && !self.ends_in_fog())
    }

    /// The seat may still fire in the round that is open and has not, though the round does not wait for it.
    pub(super) fn is_unawaited(&self, number: SeatNumber, seat: &TakenSeat) -> bool {
        self.collecting_shots()
            .is_some_and(|play| play.may_fire(number, seat, self.round) && !play.counts_on(number, seat))
    }

    /// Notes the moment from which no fleet afloat owes a shot.
    pub(super) fn review_ghosts(&mut self) {
        let only_ghosts = self.collecting_shots().is_some()
            && !self.in_play().any(|(number, seat)| self.waits_for(number, seat));
        if let GamePlay::Battleship(play) = &mut self.play {
            play.only_ghosts_since =
                only_ghosts.then(|| play.only_ghosts_since.unwrap_or(self.stopwatch.reading()));
        }
    }

    fn check_shots_due(&self, seat: SeatNumber, round: u32) -> Result<(), CommandRefusal> {
        self.check_takes_part(seat)?;
        match self.seat(seat)? {
            _ if self.collecting_shots().is_none() || round != self.round => {
                Err(CommandRefusal::NoShotsDue(round))
            }
            seat if seat.in_fog => Err(CommandRefusal::InFog(seat.name.to_string())),
            _ => Ok(()),
        }
    }

    pub(super) fn fire(&mut self, seat: SeatNumber, fire: &Fire) -> CommandResult {
        let play = self.play.battleship()?;
        let (picked, fleet) = (pick::checked(&fire.cell, play.settings)?, &play.fleets[seat.index()]);
        if let Err(refusal) = self.check_shots_due(seat, fire.round) {
            let released =
                fire.round.checked_sub(1).and_then(|index| fleet.released_picks.lines().nth(index as usize));
            return if released == Some(&picked) { Ok(Effect::Nothing) } else { Err(refusal) };
        }
        if fleet.skipped_round == Some(fire.round) {
            return Err(CommandRefusal::Skipped(fire.round));
        }
        match &fleet.pick {
            Some(earlier) if *earlier == picked => Ok(Effect::Nothing),
            Some(_) => Err(CommandRefusal::SecondShot(fire.round)),
            None => {
                self.play.battleship_mut()?.fleets[seat.index()].pick = Some(picked);
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn report(&mut self, seat: SeatNumber, report: Report) -> CommandResult {
        let play = self.play.battleship()?;
        let bytes = play.settings.answer_bytes(self.settings.players);
        if report.sealed.len() != bytes {
            return Err(CommandRefusal::Length { what: "the sealed reports", bytes });
        }
        let fleet = &play.fleets[seat.index()];
        // A node reports by itself, so one that crosses its seat's forfeit is nobody's mistake.
        if (1..=fleet.reported_rounds).contains(&report.round) || self.seat(seat)?.forfeit().is_some() {
            return Ok(Effect::Nothing);
        }
        self.check_takes_part(seat)?;
        let released_salvos = self.round - u32::from(!play.awaits_reports);
        if report.round != fleet.reported_rounds + 1
            || report.round > released_salvos
            || self.seat(seat)?.is_ghost()
        {
            return Err(CommandRefusal::NoReportsDue(report.round));
        }
        if report.round < self.round {
            let Report { round, afloat, sealed } = report;
            self.log(Some(seat), Kind::Late(LateReports { round, afloat, sealed }));
            return Ok(Effect::Advanced);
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
        // A second press, or one that comes late, must not cost the player more than was meant.
        if play.was_skipped(number, round) || seat.in_fog {
            return Ok(Effect::Nothing);
        }
        let owes_reports = self.phase == Phase::Playing && !seat.is_out() && fleet.report.is_none();
        if self.storm().is_some() && round == self.round && !self.is_over() {
            if owes_reports && (play.awaits_reports || !seat.is_online()) {
                self.fog(number);
                return Ok(Effect::Advanced);
            }
            // A table that stands waits for this very shot.
            if self.is_unawaited(number, seat) {
                return Ok(Effect::Nothing);
            }
        }
        // Outside a storm, a pass spares a fleet its shot, but never its reports.
        if owes_reports && !seat.is_online() && !play.settings.is_storm() {
            return Err(CommandRefusal::Offline(seat.name.to_string()));
        }
        self.check_shots_due(number, round)?;
        if fleet.pick.is_some() {
            return Err(CommandRefusal::HasFired(seat.name.to_string()));
        }
        self.log(Some(number), Kind::Skipped(Skipped { round }));
        Ok(Effect::Advanced)
    }

    pub(super) fn release_salvo(&mut self) {
        let GamePlay::Battleship(play) = &self.play else { return };
        let unawaited = self.in_play().filter(|&(number, seat)| self.is_unawaited(number, seat));
        let unawaited = unawaited.map(|(number, _)| number.get()).collect();
        let mut salvo = Salvo { round: self.round, unawaited, ..Salvo::default() };
        for (seat, fleet) in (1..).zip(&play.fleets) {
            fleet.pick.iter().for_each(|picked| pick::add_to(&mut salvo, seat, picked, play.settings));
        }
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

        if !self.is_over() && self.storm().is_none() {
            self.forfeit_all(Forfeit::Passed, |table, seat, _| {
                table.play.battleship().is_ok_and(|play| play.has_passed_too_often(seat))
            });
        }
    }

    /// `None` if the entry does not fit.
    pub(super) fn apply_salvo(&mut self, salvo: &Salvo) -> Option<()> {
        self.collecting_shots().filter(|_| salvo.round == self.round)?;
        let play = self.play.battleship_mut().ok()?;
        for (number, _) in self.seats.iter().filter(|(_, seat)| seat.takes_part()) {
            let (fleet, picked) = (&mut play.fleets[number.index()], pick::released_in(salvo, number.get()));
            fleet.pick = None;
            fleet.released_picks.extend([&picked, "\n"]);
            fleet.passes_in_a_row = if picked.is_empty() { fleet.passes_in_a_row + 1 } else { 0 };
        }
        play.awaits_reports = true;
        self.begin_waiting();
        Some(())
    }

    /// `None` if the entry does not fit.
    pub(super) fn apply_reports(&mut self, reports: &Reports) -> Option<()> {
        let play = self.play.battleship_mut().ok()?;
        (play.awaits_reports && reports.round == self.round).then_some(())?;
        let sunk = if play.settings.has_ghosts() { SeatExit::Ghost } else { SeatExit::Beaten };
        for report in &reports.seats {
            let number = SeatNumber::new(report.seat)?;
            self.seats.get_mut(&number)?.exit = (!report.afloat).then_some(sunk);
            play.note_reported(number, reports.round);
        }
        play.awaits_reports = false;
        self.begin_round();
        Some(())
    }
}
