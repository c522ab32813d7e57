//! A game of Curuk as the nodes judge it: the logged moves, put to the rules one by one.

use broadside_proto::{
    SeatNumber,
    v1::{self, CurukSettings, Ending},
};
use broadside_rules::curuk::{Illegal, MoveKind, Position, Rules, Solution};

use crate::{
    events::curuk::{illegal_of, kind_of, move_from, move_of, value_of},
    ledger::{Ledger, LoggedMove},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct CurukGame {
    pub(crate) rules: Rules,
    pub(crate) position: Position,
    pub(crate) mover: SeatNumber,
    /// By seat: what its last move left on its clock.
    pub(crate) clocks_ms: [u32; 2],
    /// How `mover` has lost. Moves logged after that mean nothing.
    pub(crate) ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum BadMove {
    #[error("a move needs a hand and a target")]
    Incomplete,
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

/// What each clock shows at the start.
pub(crate) fn full_clock_ms(settings: CurukSettings) -> u32 {
    settings.clock_seconds * 1000
}

impl CurukGame {
    pub(crate) fn new(settings: CurukSettings, first: SeatNumber) -> Self {
        Self {
            rules: Rules { cutoff: settings.cutoff },
            position: Position::START,
            mover: first,
            clocks_ms: [full_clock_ms(settings); 2],
            ending: None,
        }
    }

    /// The game after a move, which is not yet made.
    pub(crate) fn after(self, presses: v1::CurukMove) -> Result<(Self, MoveKind), BadMove> {
        let (position, kind) =
            self.position.play(self.rules, move_from(presses).ok_or(BadMove::Incomplete)?)?;
        let ending = position.is_lost().then_some(Ending::Fists);
        Ok((Self { position, mover: self.mover.opponent(), ending, ..self }, kind))
    }

    /// Makes a logged move. An illegal one loses.
    pub(crate) fn play(&mut self, ledger: &Ledger, logged: LoggedMove) -> Result<v1::MoveMade, BadMove> {
        let LoggedMove { seat, ply, presses, clock_ms } = logged;
        self.clocks_ms[seat.index()] = clock_ms;
        let (next, kind) = self.after(presses).inspect_err(|_| self.ending = Some(Ending::IllegalMove))?;
        *self = next;
        Ok(v1::MoveMade {
            ply,
            fleet: ledger[seat].name.to_string(),
            r#move: Some(presses),
            kind: kind_of(kind).into(),
            position: Some(self.shown(ledger)),
        })
    }

    pub(crate) fn shown(self, ledger: &Ledger) -> v1::CurukPosition {
        let players = ledger.seats().map(|(number, seat)| {
            let player = if number == self.mover { self.position.mover } else { self.position.other };
            v1::CurukPlayer {
                fleet: seat.name.to_string(),
                left: player.left.into(),
                right: player.right.into(),
                lives: player.lives.into(),
                clock_ms: self.clocks_ms[number.index()],
            }
        });
        let to_move = if self.ending.is_none() { ledger[self.mover].name.to_string() } else { String::new() };
        v1::CurukPosition { players: players.collect(), to_move }
    }

    /// Every pair of presses with what comes of it, so that no front end needs the rules.
    pub(crate) fn choices(self, ledger: &Ledger) -> Vec<v1::Choice> {
        let choice = |presses| {
            let mut choice = v1::Choice { r#move: Some(presses), ..Default::default() };
            match self.after(presses) {
                Ok((next, kind)) => {
                    (choice.kind, choice.after) = (kind_of(kind).into(), Some(next.shown(ledger)))
                }
                Err(BadMove::Illegal(illegal)) => choice.set_illegal(illegal_of(illegal)),
                Err(BadMove::Incomplete) => unreachable!("the rules list only whole moves"),
            }
            choice
        };
        self.position.presses().map(move_of).map(choice).collect()
    }

    pub(crate) fn hint(self) -> v1::Hint {
        let solution = Solution::of(self.rules);
        let assessment = solution.assess(self.position);
        let best = solution.best_move(self.position).map(move_of);
        v1::Hint { r#move: best, value: value_of(assessment.value).into(), plies: assessment.plies }
    }
}
