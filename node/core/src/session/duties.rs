//! What the seat owes the table, worked out afresh from the log and the memory.

use broadside_proto::{
    chain::commitment,
    signed::{move_message, opening_message},
    v1::{self, Phase, play_request::Command, player_event::Event},
};

use super::{Player, Session};
use crate::ledger::{Stage, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    Commit,
    Fire(u32),
    Report(u32),
    Seed,
    Move(u32),
    CallEnd,
    Resign,
    Reveal,
    Open,
}

impl Session {
    /// Sends what is owed and has not been sent on this link, and tells the player when it is their turn.
    pub(super) fn act(&mut self) {
        let Some(seat) = self.own_index().filter(|_| self.is_caught_up() && !self.halted) else { return };
        let Some(player) = &self.player else { return };
        let duties = self.duties(player, seat);
        let unsent = duties.iter().filter(|duty| !player.sent.contains(duty));
        let requests: Vec<_> = unsent.filter_map(|&duty| self.request(duty, player, seat)).collect();
        // Whatever leaves is an answer to this log, and must never be given to another.
        if !requests.is_empty() && self.ledger.seq() > player.memory.marked_seq() {
            self.save();
        }
        self.effects.requests.extend(requests.into_iter().map(Into::into));
        if let Some(player) = &mut self.player {
            player.sent = duties;
        }
        self.announce_turn(seat);
    }

    fn duties(&self, Player { memory, fleet, .. }: &Player, index: usize) -> Vec<Duty> {
        let (seat, round) = (&self.ledger[index], self.ledger.round);
        let in_play = seat.out.is_none();
        let decided = self.bout.is_some_and(|bout| bout.ending.is_some());
        let can_commit = fleet.is_some() || memory.settings.curuk().is_some();
        let turn = match self.ledger.stage {
            Stage::Lobby if can_commit && seat.commitment.is_none() && !memory.resigned => Some(Duty::Commit),
            Stage::Shots if self.has_turn(index) && memory.has_picked(round) => Some(Duty::Fire(round)),
            Stage::Reports if in_play => Some(Duty::Report(round)),
            Stage::Seeds if seat.seed.is_none() => Some(Duty::Seed),
            Stage::Move { .. } if decided => Some(Duty::CallEnd),
            Stage::Move { .. } if self.has_turn(index) && memory.has_picked(round) => Some(Duty::Move(round)),
            // Curuk has no reports to read.
            Stage::Openings if fleet.is_some() && seat.receiving_secret.is_none() => Some(Duty::Reveal),
            _ => None,
        };
        let exit = match self.ledger.phase() {
            Phase::Lobby | Phase::Playing if in_play => memory.resigned.then_some(Duty::Resign),
            Phase::Playing | Phase::Opening if !seat.deposited && seat.opening.is_none() => Some(Duty::Open),
            _ => None,
        };
        turn.into_iter().chain(exit).collect()
    }

    fn request(&self, duty: Duty, Player { memory, battle, .. }: &Player, index: usize) -> Option<Command> {
        let secrets = &memory.secrets;
        Some(match duty {
            Duty::Commit => Command::Commit(v1::Committed { commitment: self.own_commitment()? }),
            Duty::Fire(round) => Command::Fire(v1::Fire { round, cell: memory.shot_in(round)?.to_owned() }),
            Duty::Report(round) => {
                let answer = battle.as_ref()?.answer.as_ref()?;
                Command::Report(v1::Report { round, afloat: answer.afloat, sealed: answer.sealed.clone() })
            }
            Duty::Seed => Command::Seed(v1::Seeded { seed: secrets.salt.to_vec() }),
            Duty::Move(ply) => {
                let Stage::Move { turn, .. } = self.ledger.stage else { return None };
                let mut moved = v1::Moved { ply, r#move: memory.move_at(ply), ..Default::default() };
                moved.signature = secrets.sign(&move_message(memory.game, number(index), &turn, &moved));
                Command::Move(moved)
            }
            Duty::CallEnd => Command::CallEnd(v1::Ended {}),
            Duty::Resign => Command::Resign(v1::Resign {}),
            Duty::Reveal => Command::Reveal(v1::Revealed { receiving_secret: secrets.receiving.to_vec() }),
            Duty::Open => {
                let mut opening = v1::Opening {
                    seq: self.ledger.seq(),
                    hash: self.ledger.head().to_vec(),
                    ..Default::default()
                };
                if let Some(ships) = &memory.ships {
                    opening.ships.clone_from(ships);
                    opening.salt = secrets.salt.to_vec();
                    opening.sending_secret = secrets.sending.to_vec();
                }
                opening.signature = secrets.sign(&opening_message(memory.game, number(index), &opening));
                Command::Open(opening)
            }
        })
    }

    /// `None` while there is no seat, or no fleet to commit to.
    pub(super) fn own_commitment(&self) -> Option<Vec<u8>> {
        let Player { memory, fleet, index, .. } = self.player.as_ref()?;
        let ships =
            if memory.settings.curuk().is_some() { String::new() } else { fleet.as_ref()?.to_string() };
        Some(commitment(memory.game, number((*index)?), &ships, &memory.secrets.salt).to_vec())
    }

    /// The log is open for a shot or a move of this seat.
    pub(super) fn has_turn(&self, index: usize) -> bool {
        let seat = &self.ledger[index];
        let awaited = match self.ledger.stage {
            Stage::Shots => !seat.skipped,
            Stage::Move { seat: mover, .. } => {
                mover == index && self.bout.is_some_and(|bout| bout.ending.is_none())
            }
            _ => false,
        };
        awaited && seat.out.is_none() && !self.ledger.has_run_its_course()
    }

    fn announce_turn(&mut self, index: usize) {
        let (round, has_turn) = (self.ledger.round, self.has_turn(index));
        let Some(player) = self.player.as_mut().filter(|player| has_turn && player.announced < round) else {
            return;
        };
        player.announced = round;
        let memory = &player.memory;
        let event = match (memory.shot_in(round), self.bout) {
            (Some(cell), _) => Event::Fired(v1::Fired { round, cell: cell.to_owned() }),
            _ if memory.resigned || memory.has_picked(round) => return,
            (None, None) => Event::RoundOpened(v1::RoundOpened { round }),
            (None, Some(bout)) => Event::TurnOpened(v1::TurnOpened {
                ply: round,
                position: Some(bout.shown(&self.ledger)),
                choices: bout.choices(&self.ledger),
                value: if self.ledger[1 - index].bot { bout.hint().value } else { 0 },
                hint_allowed: self.ledger[1 - index].bot || self.options.shares_screen,
            }),
        };
        self.emit(event);
    }
}
