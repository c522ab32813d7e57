//! The entries of a round of Battleship.

use broadside_proto::{
    BattleSettings, SeatNumber,
    chain::Hash,
    v1::{self, entry::Kind},
};
use broadside_rules::battleship::{Action, Arsenal, GameOptions, Losses, MAX_SEATS, Turn};
use bytes::Bytes;

use super::{Flaw, Ledger, LogStage, OutOfPlay, require};
use crate::rules_settings::{grid_of, options_of};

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
    /// `silent` has each seat that could fire and has nothing in it.
    Salvo {
        salvo: LoggedSalvo,
        silent: Vec<(SeatNumber, Silence)>,
    },
    Reports(Vec<SealedReports>),
    Fogged(SeatNumber),
    Late {
        round: u32,
        answer: SealedReports,
    },
    Lifted {
        seat: SeatNumber,
        sits_out: bool,
    },
}

/// Why a salvo has nothing from a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    Skipped,
    TimedOut,
    Unawaited,
    InFog,
}

#[derive(Clone, Debug)]
pub(crate) struct LoggedSalvo {
    pub(crate) round: u32,
    /// By seat.
    pub(crate) actions: Vec<Action>,
    /// The entry's hash, which keys the reports.
    pub(crate) hash: Hash,
}

/// What one fleet said to a salvo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SealedReports {
    pub(crate) seat: SeatNumber,
    pub(crate) afloat: bool,
    /// The reports end to end, and after them the losses in the clear.
    pub(crate) sealed: Bytes,
    /// `None` if they cannot be read. That plays as none, until the audit.
    pub(crate) losses: Option<Losses>,
}

impl SealedReports {
    pub(crate) fn new(
        seat: SeatNumber,
        afloat: bool,
        reports: impl Iterator<Item = Vec<u8>>,
        losses: Losses,
        options: GameOptions,
    ) -> Self {
        let sealed = reports.flatten().chain(losses.to_bytes(options)).collect();
        Self { seat, afloat, sealed, losses: Some(losses) }
    }

    /// What everybody hears of it: the seat, whether it is afloat, and its losses.
    pub(crate) fn public_part(&self) -> (usize, bool, &Losses) {
        (self.seat.index(), self.afloat, self.losses.as_ref().unwrap_or(Losses::NONE))
    }
}

impl Ledger {
    /// The seat has been made to pass the round that is open for shots.
    pub(crate) fn is_skipped(&self, seat: SeatNumber) -> bool {
        matches!(self.stage, LogStage::Battleship(_, RoundStage::Shots { skipped }) if skipped[seat.index()])
    }

    /// What the seat may do in the round that is open.
    pub(crate) fn allowed_to(&self, seat: SeatNumber, options: GameOptions) -> Turn {
        options.turn(self.round, self[seat].weapons)
    }

    pub(super) fn in_round(
        &mut self,
        game: BattleSettings,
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
            (RoundStage::Reports, Kind::Reports(reports)) => (self.reports(game, reports)?, RoundStage::OPEN),
            (_, Kind::Fogged(_)) => (self.fogged(game, seat)?, stage),
            (_, Kind::Late(late)) => (self.late(game, seat, late)?, stage),
            (mut next, Kind::Lifted(v1::Lifted { sits_out })) => {
                let seat = self.lifted(seat)?;
                if let RoundStage::Shots { skipped } = &mut next {
                    skipped[seat.index()] |= sits_out;
                }
                (RoundStep::Lifted { seat, sits_out }, next)
            }
            _ => return Err("is out of turn"),
        };
        self.stage = LogStage::Battleship(game, next);
        Ok(step)
    }

    fn salvo(&mut self, game: BattleSettings, salvo: &v1::Salvo) -> Result<RoundStep, Flaw> {
        require(
            salvo.round == self.round && !self.has_run_its_course(),
            "releases a round that is not open",
        )?;
        let picks =
            if game.is_storm() { self.actions_in(game, salvo)? } else { self.volleys_in(game, salvo)? };
        let mut silent = Vec::new();
        for (number, pick) in SeatNumber::all(self.settings.players).zip(&picks) {
            match *pick {
                Some(action) => {
                    require(self.takes_part(number), "has a shot from a seat that is out")?;
                    self.taken(Some(number))?.1.weapons.spend(action);
                }
                None if !self.takes_part(number) => {}
                None if self[number].in_fog => silent.push((number, Silence::InFog)),
                None if game.is_storm() && salvo.unawaited.contains(&number.get()) => {
                    silent.push((number, Silence::Unawaited))
                }
                None if self.is_skipped(number) => silent.push((number, Silence::Skipped)),
                None if game.turn_seconds > 0 || self.is_ghost(number) => {
                    silent.push((number, Silence::TimedOut))
                }
                None => return Err("leaves out a shot"),
            }
        }
        let actions = picks.into_iter().map(|pick| pick.unwrap_or(Action::PASS)).collect();
        Ok(RoundStep::Salvo { salvo: LoggedSalvo { round: self.round, actions, hash: self.head() }, silent })
    }

    /// By seat. The coordinator has checked these cells.
    fn volleys_in(&mut self, game: BattleSettings, salvo: &v1::Salvo) -> Result<Vec<Option<Action>>, Flaw> {
        require(salvo.actions.is_empty(), "has an action, which only the storm rules know")?;
        let (mut picks, most) = (vec![None; self.seats.len()], options_of(game).most_shots());
        for shot in &salvo.shots {
            let cell = grid_of(game).parse_cell(&shot.cell).map_err(|_| "has a shot outside the grid")?;
            let pick = picks[self.taken(SeatNumber::new(shot.seat))?.0.index()].get_or_insert(Action::PASS);
            let volley = pick.shots().and(cell, most);
            *pick = Action::Volley(volley.map_err(|_| "has too many shots from one seat, or one twice")?);
        }
        Ok(picks)
    }

    /// By seat. The coordinator has not read these, so one that the rules forbid is no flaw of the log.
    fn actions_in(&mut self, game: BattleSettings, salvo: &v1::Salvo) -> Result<Vec<Option<Action>>, Flaw> {
        require(salvo.shots.is_empty(), "has a shot that is no action")?;
        let mut picks = vec![None; self.seats.len()];
        for logged in &salvo.actions {
            let (number, _) = self.taken(SeatNumber::new(logged.seat))?;
            let action =
                Action::from_log(&logged.text, grid_of(game), self.allowed_to(number, options_of(game)));
            // It may have lost its weapon, or its fleet, for all that the log shows.
            let action = if self.is_behind(number) { Action::PASS } else { action };
            require(picks[number.index()].replace(action).is_none(), "has two actions from one seat")?;
        }
        Ok(picks)
    }

    fn reports(&mut self, game: BattleSettings, reports: v1::Reports) -> Result<RoundStep, Flaw> {
        let round = self.round;
        require(reports.round == round, "answers another round")?;
        let in_sight = self.in_play().filter(|&seat| !self[seat].in_fog);
        let is_complete = in_sight.map(SeatNumber::get).eq(reports.seats.iter().map(|said| said.seat));
        require(is_complete, "lacks reports, or has too many")?;
        let answer = |said: v1::SeatReports| {
            self.answer(game, round, SeatNumber::new(said.seat), said.afloat, said.sealed)
        };
        let answers = reports.seats.into_iter().map(answer).collect::<Result<_, _>>()?;
        self.round += 1;
        Ok(RoundStep::Reports(answers))
    }

    pub(super) fn answer(
        &mut self,
        game: BattleSettings,
        round: u32,
        seat: Option<SeatNumber>,
        afloat: bool,
        sealed: Bytes,
    ) -> Result<SealedReports, Flaw> {
        let (seq, options) = (self.seq(), options_of(game));
        let (number, seat) = self.taken(seat)?;
        let in_the_clear = &sealed[sealed.len().saturating_sub(Losses::byte_length(options))..];
        let losses = Losses::from_bytes(in_the_clear, options, grid_of(game));
        (seat.last_spoke_at, seat.reported) = (seq, round);
        losses.iter().for_each(|losses| seat.weapons.lose(losses.ships));
        if !afloat {
            (seat.out, seat.weapons) = (Some(OutOfPlay { round, forfeit: None }), Arsenal::default());
        }
        Ok(SealedReports { seat: number, afloat, sealed, losses })
    }
}
