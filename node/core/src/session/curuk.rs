//! Curuk as one player or a spectator follows it.

use broadside_proto::{
    SeatNumber,
    v1::{self, CurukSettings, Forfeit, player_event::Event},
};

use super::{effects::Effects, participant::SeatOptions};
use crate::{
    curuk_game::{CurukGame, full_clock_ms},
    ledger::{Ledger, LoggedMove, TurnStep},
};

pub(super) struct FollowedCuruk {
    settings: CurukSettings,
    /// The player has said that the clocks may start.
    pub(super) said_ready: bool,
    /// From the roll on.
    pub(super) game: Option<CurukGame>,
    moves: Vec<LoggedMove>,
}

/// Against a person over a network, a hint would be secret help.
pub(super) fn allows_hints(ledger: &Ledger, seat: SeatNumber, options: SeatOptions) -> bool {
    ledger[seat.opponent()].bot || options.shares_screen
}

impl FollowedCuruk {
    pub(super) fn new(settings: CurukSettings) -> Self {
        Self { settings, said_ready: false, game: None, moves: Vec::new() }
    }

    pub(super) fn fold(&mut self, step: TurnStep, ledger: &Ledger, effects: &mut Effects) {
        match step {
            TurnStep::Rolled { roll, first } => {
                let position = Some(self.game.insert(CurukGame::new(self.settings, first)).shown(ledger));
                effects.tell(Event::Rolled(v1::Rolled { roll: Some(roll), position }));
            }
            TurnStep::Moved(logged) => {
                self.moves.push(logged);
                if let Some(game) = self.game.as_mut().filter(|game| game.ending.is_none())
                    && let Ok(made) = game.play(ledger, logged)
                {
                    effects.tell(Event::MoveMade(made));
                }
            }
        }
    }

    /// The board has a loser, whether or not the log has ended yet.
    pub(super) fn is_decided(&self) -> bool {
        self.game.is_some_and(|game| game.ending.is_some())
    }

    pub(super) fn logged_move(&self, ply: u32) -> Option<&LoggedMove> {
        self.moves.get(ply.checked_sub(1)? as usize)
    }

    /// What the log says is left on the seat's clock.
    pub(super) fn clock_ms(&self, ledger: &Ledger, seat: SeatNumber) -> u32 {
        match self.game {
            _ if ledger[seat].forfeit() == Some(Forfeit::Clock) => 0,
            Some(game) => game.clocks_ms[seat.index()],
            None => full_clock_ms(self.settings),
        }
    }

    pub(super) fn turn_opened(&self, ledger: &Ledger, options: SeatOptions) -> Option<v1::TurnOpened> {
        let game = self.game?;
        Some(v1::TurnOpened {
            ply: ledger.round,
            position: Some(game.shown(ledger)),
            choices: game.choices(ledger),
            value: if ledger[game.mover.opponent()].bot { game.hint().value } else { 0 },
            hint_allowed: allows_hints(ledger, game.mover, options),
        })
    }
}
