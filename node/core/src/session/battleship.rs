//! Battleship as one player or a spectator follows it.

use std::{mem, slice};

use broadside_bots::battleship::Seat;
use broadside_proto::{
    BattleSettings, PASSES_TO_FORFEIT, SeatNumber,
    v1::{self, NoticeKind, player_event::Event},
};
use broadside_rules::battleship::{Action, Fleet, GameOptions, Grid, MAX_SEATS, PublicRecord, Sighting};

use super::{effects::Effects, halt::Halt, heat::HeatSource, own_fleet::OwnFleet, state::SeatState};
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
    /// Those that have landed without some fleet.
    salvos_in_fog: Vec<LoggedSalvo>,
    /// Late answers with their rounds, which are told when their fleet's fog ends.
    late: Vec<(u32, SealedReports)>,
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
            salvos_in_fog: Vec::new(),
            late: Vec::new(),
            passes: [0; MAX_SEATS],
        }
    }

    pub(super) fn start(&mut self, ledger: &Ledger, seat: SeatNumber, state: &SeatState) {
        self.own = self.fleet.map(|fleet| OwnFleet::new(ledger, seat, fleet, self.options, &state.secrets));
        // It shows nothing that the player has not seen, but against people it would be unfair help.
        let against_bots = ledger.seats().all(|(number, other)| other.bot || number == seat);
        let place = Seat { grid: self.grid, players: ledger.settings.players as usize, index: seat.index() };
        self.heat = against_bots.then(|| HeatSource::new(place));
    }

    /// The player's action or pass in that round, once its salvo is released.
    pub(super) fn released_action(&self, round: u32) -> Option<Action> {
        self.own_actions.get(round.checked_sub(1)? as usize).copied()
    }

    /// The seat has no shot in the salvo that awaits its reports.
    pub(super) fn is_missing_from_salvo(&self, seat: SeatNumber) -> bool {
        self.salvo.as_ref().is_some_and(|salvo| salvo.actions[seat.index()] == Action::PASS)
    }

    /// Tells what the fleet had reported from its fog, before the notice that it is gone.
    pub(super) fn note_forfeit(
        &mut self,
        seat: SeatNumber,
        notice: &Event,
        ledger: &Ledger,
        effects: &mut Effects,
    ) {
        if let Some(own) = self.own.as_mut().filter(|own| own.seat == seat) {
            // A fleet that forfeits before its reports are released is water.
            (own.unlogged, own.damage) = Default::default();
        }
        if self.late.iter().any(|(_, answer)| answer.seat == seat) {
            self.lift(seat, ledger, effects);
        }
        self.heat.iter_mut().for_each(|heat| heat.hear(notice));
    }

    pub(super) fn fold(
        &mut self,
        step: RoundStep,
        ledger: &Ledger,
        state: Option<&SeatState>,
        effects: &mut Effects,
    ) -> Result<(), Halt> {
        match step {
            RoundStep::Skipped(seat) => {
                self.passes[seat.index()] += 1;
                effects.tell(self.notice(NoticeKind::Skipped, seat, ledger));
            }
            RoundStep::Salvo { salvo, silent } => {
                if let Some(state) = state {
                    self.judge(&salvo, &silent, ledger, state)?;
                }
                for (passes, &action) in self.passes.iter_mut().zip(&salvo.actions) {
                    if action != Action::PASS {
                        *passes = 0;
                    }
                }
                for (seat, why) in silent {
                    self.passes[seat.index()] +=
                        u32::from(matches!(why, Silence::TimedOut | Silence::Unawaited));
                    // A ghost that has gone home would be announced in every round.
                    if why == Silence::TimedOut && !ledger.is_ghost(seat) {
                        effects.tell(self.notice(NoticeKind::TimedOut, seat, ledger));
                    }
                }
                self.salvo = Some(salvo);
            }
            RoundStep::Reports(answers) => self.resolve(&answers, ledger, effects)?,
            RoundStep::Fogged(seat) => effects.tell(self.notice(NoticeKind::InFog, seat, ledger)),
            RoundStep::Late { round, answer } => {
                self.own.iter_mut().try_for_each(|own| own.check_logged(&answer))?;
                self.late.push((round, answer));
            }
            RoundStep::Lifted { seat, sits_out } => {
                self.passes[seat.index()] = 0;
                self.lift(seat, ledger, effects);
                if sits_out {
                    effects.tell(self.notice(NoticeKind::SitsOut, seat, ledger));
                }
            }
        }
        Ok(())
    }

    /// Where passing can forfeit the seat, it says how soon.
    fn notice(&self, kind: NoticeKind, seat: SeatNumber, ledger: &Ledger) -> Event {
        let (passes, notice) =
            (self.passes[seat.index()], events::notice(kind, ledger[seat].name.as_str(), ledger.round));
        if ledger.is_ghost(seat) || self.options.is_storm() {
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
        if let Some(own) = &mut self.own {
            answers.iter().try_for_each(|answer| own.check_logged(answer))?;
        }
        let damage = self.own.as_mut().map(|own| mem::take(&mut own.damage)).unwrap_or_default();
        let in_fog: Vec<_> = ledger.in_fog().map(SeatNumber::index).collect();
        self.salvos_in_fog.extend((!in_fog.is_empty()).then(|| salvo.clone()));
        let seen = Sighting { damage, in_fog, ..self.land(&salvo, answers) };
        let resolved = self.describe(&seen, &ledger.names());
        self.tell(Event::RoundResolved(resolved), effects);
        self.tell_own_sinking(salvo.round, answers, effects);
        Ok(())
    }

    fn lift(&mut self, seat: SeatNumber, ledger: &Ledger, effects: &mut Effects) {
        let (late, names) =
            (Vec::from_iter(self.late.extract_if(.., |(_, answer)| answer.seat == seat)), ledger.names());
        let mut rounds = Vec::new();
        for (round, answer) in &late {
            let salvo = self.salvos_in_fog.iter().find(|salvo| salvo.round == *round).cloned();
            let seen = self
                .land(&salvo.expect("the ledger takes late reports only for those"), slice::from_ref(answer));
            rounds.push(v1::RoundResolved {
                shots: Vec::new(),
                weapons: Vec::new(),
                ..self.describe(&seen, &names)
            });
        }
        let lifted = v1::FogLifted { fleet: ledger[seat].name.to_string(), score: self.score(), rounds };
        self.tell(Event::FogLifted(lifted), effects);
        if let Some((round, answer)) = late.last() {
            self.tell_own_sinking(*round, slice::from_ref(answer), effects);
        }
    }

    /// What these answers tell the player, which adds to the scores.
    fn land(&mut self, salvo: &LoggedSalvo, answers: &[SealedReports]) -> Sighting {
        let result = self.own.as_mut().map(|own| own.read(salvo, answers)).unwrap_or_default();
        Sighting {
            result,
            ..self.record.land(salvo.round, &salvo.actions, answers.iter().map(SealedReports::public_part))
        }
    }

    pub(super) fn viewpoint<'a>(&self, names: &'a [String]) -> Viewpoint<'a> {
        Viewpoint { names, seat: self.own.as_ref().map(|own| own.seat), options: self.options }
    }

    fn describe(&self, seen: &Sighting, names: &[String]) -> v1::RoundResolved {
        self.viewpoint(names).round_resolved(seen, self.score())
    }

    fn score(&self) -> u32 {
        self.own.as_ref().map_or(0, |own| own.score)
    }

    fn tell(&mut self, event: Event, effects: &mut Effects) {
        self.heat.iter_mut().for_each(|heat| heat.hear(&event));
        effects.tell(event);
    }

    fn tell_own_sinking(&self, round: u32, answers: &[SealedReports], effects: &mut Effects) {
        if answers
            .iter()
            .any(|answer| !answer.afloat && self.own.as_ref().is_some_and(|own| own.seat == answer.seat))
        {
            effects.tell(Event::Eliminated(v1::Eliminated { round, ..Default::default() }));
        }
    }
}
