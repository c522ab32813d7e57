//! Battleship as one player or a spectator follows it.

use broadside_bots::battleship::Seat;
use broadside_proto::{
    BattleSettings, PASSES_TO_FORFEIT, SeatNumber,
    v1::{self, NoticeKind, player_event::Event},
};
use broadside_rules::battleship::{Action, Fleet, GameOptions, Grid, MAX_SEATS, PublicRecord};

use super::{
    effects::Effects,
    halt::Halt,
    heat::{HeatSource, Observation},
    own_fleet::OwnFleet,
    state::SeatState,
};
use crate::{
    events::{self, Viewpoint},
    ledger::{Ledger, LoggedSalvo, RoundStep, SealedReports, Silence},
    rules_settings::{grid_of, options_of},
};

pub(super) struct FollowedBattleship {
    pub(super) grid: Grid,
    pub(super) options: GameOptions,
    /// The player's, once it is confirmed.
    pub(super) fleet: Option<Fleet>,
    /// From the start, for a player.
    pub(super) own: Option<OwnFleet>,
    /// The player's part in each salvo so far.
    own_actions: Vec<Action>,
    record: PublicRecord,
    /// From the start, for a player whose opponents are all bots.
    pub(super) heat: Option<HeatSource>,
    /// The salvo that awaits its reports.
    salvo: Option<LoggedSalvo>,
    /// By seat: the rounds in a row that it has passed.
    pub(super) passes: [u32; MAX_SEATS],
}

impl FollowedBattleship {
    pub(super) fn new(game: BattleSettings, players: u32, state: Option<&SeatState>) -> Self {
        let grid = grid_of(game);
        let fleet = state.and_then(|state| Fleet::from_plain(state.ships.as_ref()?, grid).ok());
        Self {
            grid,
            options: options_of(game),
            fleet,
            own: None,
            own_actions: Vec::new(),
            record: PublicRecord::new(options_of(game), players.min(MAX_SEATS as u32) as usize),
            heat: None,
            salvo: None,
            passes: [0; MAX_SEATS],
        }
    }

    pub(super) fn start(&mut self, ledger: &Ledger, seat: SeatNumber, state: &SeatState) {
        self.own = self.fleet.map(|fleet| OwnFleet::new(ledger, seat, fleet, self.options, &state.secrets));
        // It shows nothing that the player has not seen, but against people it would be unfair help.
        let against_bots = ledger.seats().all(|(number, other)| other.bot || number == seat);
        let place = Seat { grid: self.grid, players: ledger.settings.players as usize, index: seat.index() };
        self.heat = against_bots.then(|| HeatSource::new(place, self.options));
    }

    /// The player's action or pass in that round, once its salvo is released.
    pub(super) fn released_action(&self, round: u32) -> Option<Action> {
        self.own_actions.get(round.checked_sub(1)? as usize).copied()
    }

    /// The seat has no shot in the salvo that awaits its reports.
    pub(super) fn is_missing_from_salvo(&self, seat: SeatNumber) -> bool {
        self.salvo.as_ref().is_some_and(|salvo| salvo.actions[seat.index()] == Action::PASS)
    }

    pub(super) fn note_forfeit(&mut self, seat: SeatNumber) {
        if let Some(heat) = &mut self.heat {
            heat.note(Observation::Forfeit(seat));
        }
    }

    pub(super) fn fold(
        &mut self,
        step: RoundStep,
        ledger: &Ledger,
        state: Option<&SeatState>,
        effects: &mut Effects,
    ) -> Result<(), Halt> {
        match step {
            RoundStep::Skipped(seat) => effects.tell(self.pass(NoticeKind::Skipped, seat, ledger)),
            RoundStep::Salvo { salvo, silent } => {
                if let Some(state) = state {
                    self.judge(&salvo, &silent, ledger, state)?;
                }
                for (passes, &action) in self.passes.iter_mut().zip(&salvo.actions) {
                    if action != Action::PASS {
                        *passes = 0;
                    }
                }
                for (seat, _) in silent.into_iter().filter(|&(_, why)| why == Silence::TimedOut) {
                    let notice = self.pass(NoticeKind::TimedOut, seat, ledger);
                    // A ghost that has gone home would be announced in every round.
                    if !ledger.is_ghost(seat) {
                        effects.tell(notice);
                    }
                }
                self.salvo = Some(salvo);
            }
            RoundStep::Reports(answers) => self.resolve(&answers, ledger, effects)?,
        }
        Ok(())
    }

    fn pass(&mut self, kind: NoticeKind, seat: SeatNumber, ledger: &Ledger) -> Event {
        self.passes[seat.index()] += 1;
        let passes = self.passes[seat.index()];
        let notice = events::notice(kind, ledger[seat].name.as_str(), ledger.round);
        if ledger.is_ghost(seat) {
            return Event::Notice(notice);
        }
        Event::Notice(v1::Notice { passes, passes_left: PASSES_TO_FORFEIT.saturating_sub(passes), ..notice })
    }

    fn judge(
        &mut self,
        salvo: &LoggedSalvo,
        silent: &[(SeatNumber, Silence)],
        ledger: &Ledger,
        state: &SeatState,
    ) -> Result<(), Halt> {
        let Some(own) = self.own.as_mut().filter(|own| ledger.takes_part(own.seat)) else { return Ok(()) };
        let action = salvo.actions[own.seat.index()];
        // Up to the mark, its hash vouches for the shots: only the latest pick is remembered.
        if silent.iter().all(|&(seat, _)| seat != own.seat) && ledger.seq() > state.marked_seq() {
            Halt::Diverged("shows a shot that this node did not send")
                .unless(state.shot_in(salvo.round) == Some(&action.to_string()))?;
        }
        self.own_actions.push(action);
        if !ledger.is_ghost(own.seat) {
            own.judge(salvo);
        }
        Ok(())
    }

    fn resolve(
        &mut self,
        answers: &[SealedReports],
        ledger: &Ledger,
        effects: &mut Effects,
    ) -> Result<(), Halt> {
        let salvo = self.salvo.take().expect("the ledger takes reports only after a salvo");
        let mut seen =
            self.record.land(salvo.round, &salvo.actions, answers.iter().map(SealedReports::public_part));
        if let Some(own) = &mut self.own {
            let (said, damage) = own.answer.take().unzip();
            // A fleet that forfeited before its reports were released is water.
            if let Some(logged) = answers.iter().find(|answer| answer.seat == own.seat) {
                if said.as_ref() != Some(logged) {
                    return Err(Halt::forged("reports"));
                }
                seen.damage = damage.unwrap_or_default();
            }
            seen.result = own.read(&salvo, answers);
        }
        let (round, names, own) = (salvo.round, ledger.names(), self.own.as_ref());
        let viewpoint = Viewpoint { names: &names, seat: own.map(|own| own.seat), options: self.options };
        let score = own.map_or(0, |own| own.score);
        effects.tell(Event::RoundResolved(viewpoint.round_resolved(&seen, score)));
        if own.is_some_and(|own| seen.sunk_fleets.contains(&own.seat.index())) {
            effects.tell(Event::Eliminated(v1::Eliminated { round, ..Default::default() }));
        }
        if let Some(heat) = &mut self.heat {
            heat.note(Observation::Round(seen.into()));
        }
        Ok(())
    }
}
