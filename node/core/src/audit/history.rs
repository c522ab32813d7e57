//! A closed log, gathered into rounds or moves.

use broadside_proto::{BattleSettings, GameKind, SeatNumber, v1};
use bytes::Bytes;

use crate::ledger::{
    Ledger, LogError, LogStep, LoggedMove, LoggedSalvo, RoundStep, SealedReports, TurnStep, creation,
};

#[derive(Debug)]
pub(crate) struct GameHistory {
    pub(crate) ledger: Ledger,
    pub(super) play: PlayHistory,
}

#[derive(Debug)]
pub(super) enum PlayHistory {
    Battleship(BattleSettings, Vec<LoggedRound>),
    Curuk(v1::CurukSettings, CurukHistory),
}

#[derive(Debug)]
pub(super) struct LoggedRound {
    pub(super) salvo: LoggedSalvo,
    /// In time or late, each with the entry that holds it.
    answers: Vec<(SealedReports, u32)>,
    /// As it landed.
    pub(super) in_fog: Vec<SeatNumber>,
}

#[derive(Debug, Default)]
pub(super) struct CurukHistory {
    /// With the seat that won it.
    pub(super) roll: Option<(v1::Roll, SeatNumber)>,
    pub(super) moves: Vec<LoggedMove>,
    /// Who called the end.
    pub(super) caller: Option<SeatNumber>,
}

impl LoggedRound {
    pub(super) fn answer_of(&self, seat: SeatNumber) -> Option<&(SealedReports, u32)> {
        self.answers.iter().find(|(answer, _)| answer.seat == seat)
    }
}

impl GameHistory {
    /// `None` for a log that does not reach the end of a game.
    pub(crate) fn fold(entries: &[Bytes]) -> Result<Option<Self>, LogError> {
        let Some(first) = entries.first() else { return Ok(None) };
        let created = creation(first)?;
        let game =
            created.game.parse().map_err(|_| LogError::Flawed { seq: 1, flaw: "has no game's code" })?;
        let mut ledger = Ledger::new(game, created.settings.unwrap_or_default());
        let mut play = match ledger.settings.game_kind() {
            GameKind::Battleship(settings) => PlayHistory::Battleship(settings, Vec::new()),
            GameKind::Curuk(settings) => PlayHistory::Curuk(settings, CurukHistory::default()),
        };
        let (mut released, mut closed) = (None, false);
        for stored in entries {
            match (ledger.apply(stored)?, &mut play) {
                (LogStep::Battleship(RoundStep::Salvo { salvo, .. }), _) => released = Some(salvo),
                (LogStep::Battleship(RoundStep::Reports(answers)), PlayHistory::Battleship(_, rounds)) => {
                    let answers = answers.into_iter().map(|answer| (answer, ledger.seq())).collect();
                    let in_fog = ledger.in_fog().collect();
                    rounds.extend(released.take().map(|salvo| LoggedRound { salvo, answers, in_fog }));
                }
                (
                    LogStep::Battleship(RoundStep::Late { round, answer }),
                    PlayHistory::Battleship(_, rounds),
                ) => {
                    rounds[round as usize - 1].answers.push((answer, ledger.seq()));
                }
                (LogStep::Curuk(step), PlayHistory::Curuk(_, curuk)) => match step {
                    TurnStep::Rolled { roll, first } => curuk.roll = Some((roll, first)),
                    TurnStep::Moved(logged) => curuk.moves.push(logged),
                },
                (LogStep::Ended { caller }, PlayHistory::Curuk(_, curuk)) => curuk.caller = caller,
                (LogStep::Closed, _) => closed = true,
                _ => {}
            }
        }
        Ok(closed.then_some(Self { ledger, play }))
    }
}
