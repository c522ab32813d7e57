//! A storm does not wait for the absent: its rounds land without a fleet in fog, which reports them late.

use std::time::Duration;

use broadside_proto::{
    BattleRules, SeatNumber,
    v1::{Fogged, Forfeit, LateReports, Lifted, Phase, entry::Kind},
};

use super::{
    GamePlay, Table,
    battleship::BattleshipPlay,
    seat::{SeatExit, TakenSeat},
};

/// A phone that falls asleep is first away or skipped, and then owes its reports. The round has waited for it once by
/// then, and gives its node only this long more.
const LAST_CHANCE: Duration = Duration::from_secs(2);

impl Table {
    /// The play and its wait for the absent, while a storm is under way.
    pub(super) fn storm(&self) -> Option<(&BattleshipPlay, Duration)> {
        let play = self.play.battleship().ok().filter(|_| self.phase == Phase::Playing)?;
        let BattleRules::Storm { fog_seconds, .. } = play.settings.rules else { return None };
        Some((play, Duration::from_secs(fog_seconds.into())))
    }

    fn has_fog(&self) -> bool {
        self.seats.values().any(|seat| seat.in_fog)
    }

    /// The last round has landed, and some fleet has yet to say what became of it.
    pub(super) fn ends_in_fog(&self) -> bool {
        self.storm().is_some() && self.has_fog() && self.is_over()
    }

    /// When the next fleet goes into fog, and which.
    pub(super) fn first_to_fog(&self) -> Option<(Duration, SeatNumber)> {
        let (play, patience) = self.storm()?;
        let awaited = self.in_play().filter(|&(number, seat)| !seat.in_fog && self.waits_for(number, seat));
        let times = awaited.filter_map(|(number, seat)| {
            let usual = self.waited_for_since(seat, play.awaits_reports)? + patience;
            let has_passed = seat.given_up_in == Some(self.round) || play.was_skipped(number, self.round);
            let was_waited_for = play.awaits_reports && has_passed;
            Some((if was_waited_for { usual.min(self.waiting_since + LAST_CHANCE) } else { usual }, number))
        });
        times.min()
    }

    pub(super) fn fog(&mut self, seat: SeatNumber) {
        self.log(Some(seat), Kind::Fogged(Fogged {}));
    }

    /// A fleet in fog that has sunk, or is online and owes nothing.
    pub(super) fn first_to_lift(&self) -> Option<SeatNumber> {
        let (play, _) = self.storm()?;
        let is_back =
            |number, seat: &TakenSeat| seat.is_online() && play.has_answered_all(number, self.round);
        let mut in_fog = self.seats.iter().filter(|(_, seat)| seat.in_fog);
        in_fog.find(|&(&number, seat)| seat.is_out() || is_back(number, seat)).map(|(&number, _)| number)
    }

    pub(super) fn lift(&mut self, seat: SeatNumber) {
        let is_open = self.collecting_shots().is_some_and(|play| !play.has_fired(seat));
        let sits_out = is_open && self.seats.get(&seat).is_some_and(|seat| seat.fogs > 1);
        self.log(Some(seat), Kind::Lifted(Lifted { sits_out }));
        if self.seats.get(&seat).is_some_and(|seat| seat.resigned_at.is_some()) {
            self.forfeit(seat, Forfeit::Resigned);
        }
    }

    /// A node may resign before it hears that it is in fog. It gets the time to catch up, and so to be verified.
    pub(super) fn first_to_resign(&self) -> Option<(Duration, SeatNumber)> {
        let (_, patience) = self.storm()?;
        self.in_play().filter_map(|(number, seat)| Some((seat.resigned_at? + patience, number))).min()
    }

    /// `None` if the entry does not fit.
    pub(super) fn apply_late(&mut self, number: SeatNumber, late: &LateReports) -> Option<()> {
        self.seats.get_mut(&number)?.exit = (!late.afloat).then_some(SeatExit::Ghost);
        self.play.battleship_mut().ok()?.note_reported(number, late.round);
        Some(())
    }

    /// `None` if the entry does not fit.
    pub(super) fn apply_lifted(&mut self, number: SeatNumber, lifted: Lifted) -> Option<()> {
        self.seats.get_mut(&number)?.in_fog = false;
        let play = self.play.battleship_mut().ok()?;
        play.forget_passes(number);
        if lifted.sits_out {
            play.apply_skipped(number, self.round);
        }
        Some(())
    }

    /// None of its people is waited for, and bots are not to finish the game alone.
    pub(super) fn stands(&self) -> bool {
        let Some((play, _)) = self.storm().filter(|_| !self.has_run_its_course()) else { return false };
        let mut people = self.seats.iter().filter(|(_, seat)| !seat.bot && seat.takes_part()).peekable();
        people.peek().is_some() && !people.any(|(&number, seat)| play.counts_on(number, seat))
    }

    /// Starts or stops the grace period of the fleets in fog.
    pub(super) fn review_fog(&mut self) {
        if self.storm().is_none() {
            return;
        }
        // Whoever comes back gets a whole turn.
        if self.stands() {
            self.begin_waiting();
        }
        let is_in_sight = |seat: &&TakenSeat| seat.takes_part() && !seat.in_fog;
        let is_missed =
            self.has_fog() && (self.is_over() || self.seats.values().filter(is_in_sight).count() <= 1);
        if let GamePlay::Battleship(play) = &mut self.play {
            play.fog_missed_since =
                is_missed.then(|| play.fog_missed_since.unwrap_or(self.stopwatch.reading()));
        }
    }

    pub(super) fn give_up_on_the_fog(&mut self) {
        self.forfeit_all(Forfeit::Away, |_, _, seat| seat.in_fog);
    }
}
