//! What the seat owes the table, worked out afresh from the log and the saved state.

use broadside_proto::{
    SeatNumber,
    chain::commitment,
    signed::{move_message, opening_message},
    v1::{self, Phase, play_request::Command},
};

use super::{FollowedGame, Participant, SeatState, Session};
use crate::ledger::{LogStage, RoundStage, SealedReports, TurnStage};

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
        if self.halted {
            return;
        }
        self.pass_on_presence();
        let Some(seat) = self.own_seat().filter(|_| self.is_caught_up()) else { return };
        let Some(player) = &self.player else { return };
        let duties = self.duties(player, seat);
        let unsent = duties.iter().filter(|duty| !self.link.sent.contains(duty));
        let requests: Vec<_> = unsent.filter_map(|&duty| self.request(duty, &player.state, seat)).collect();
        // Whatever leaves is an answer to this log, and must never be given to another.
        if !requests.is_empty() && self.ledger.seq() > player.state.marked_seq() {
            self.save();
        }
        self.effects.requests.extend(requests.into_iter().map(Into::into));
        self.link.sent = duties;
        self.announce_turn(seat);
    }

    /// It answers no entry, so it waits neither for the log nor for a save.
    fn pass_on_presence(&mut self) {
        let away = self.player.as_ref().is_some_and(|player| !player.is_present);
        if self.link.welcomed_at.is_some() && away != self.link.told_away {
            self.link.told_away = away;
            self.effects.requests.push(Command::Presence(v1::Presence { away }).into());
        }
    }

    fn duties(&self, player: &Participant, number: SeatNumber) -> Vec<Duty> {
        let (seat, round, state) = (&self.ledger[number], self.ledger.round, &player.state);
        let in_play = seat.out.is_none();
        let has_pick_due = self.has_turn(number) && state.has_picked(round);
        let turn = match self.ledger.stage {
            LogStage::Lobby if seat.commitment.is_none() && self.may_commit(player, number) => {
                Some(Duty::Commit)
            }
            LogStage::Battleship(_, RoundStage::Shots { .. }) if has_pick_due => Some(Duty::Fire(round)),
            LogStage::Curuk(TurnStage::Seeds(seeds)) if seeds[number.index()].is_none() => Some(Duty::Seed),
            LogStage::Curuk(_) if self.view.is_decided() => Some(Duty::CallEnd),
            LogStage::Curuk(_) if has_pick_due => Some(Duty::Move(round)),
            // Curuk has no reports to read.
            LogStage::Openings if state.has_fleet() && seat.receiving_secret.is_none() => Some(Duty::Reveal),
            _ => None,
        };
        let phase = self.ledger.phase();
        // To forfeit with a round unreported would leave the seat unverified.
        let resigns = state.resigned
            && !seat.in_fog
            && matches!(phase, Phase::Lobby | Phase::Playing)
            && self.ledger.takes_part(number);
        let is_done = phase == Phase::Opening || phase == Phase::Playing && !in_play;
        let opens = is_done && !seat.deposited && seat.opening.is_none();
        let reports = self.unlogged_answers().map(|&(round, _)| Duty::Report(round));
        reports
            .chain(turn)
            .chain(opens.then_some(Duty::Open))
            .chain(resigns.then_some(Duty::Resign))
            .collect()
    }

    fn unlogged_answers(&self) -> impl Iterator<Item = &(u32, SealedReports)> {
        self.battleship().into_iter().flat_map(|view| &view.own).flat_map(|own| &own.unlogged)
    }

    /// The last commitment starts the game, and in Curuk a clock.
    fn may_commit(&self, player: &Participant, seat: SeatNumber) -> bool {
        let is_ready = match &self.view {
            FollowedGame::Battleship(view) => view.fleet.is_some(),
            FollowedGame::Curuk(view) if player.options.waits_for_ready => {
                view.said_ready && self.is_at_board(seat) && self.is_at_board(seat.opponent())
            }
            FollowedGame::Curuk(_) => true,
        };
        is_ready && !player.state.resigned
    }

    fn request(&self, duty: Duty, state: &SeatState, seat: SeatNumber) -> Option<Command> {
        let secrets = &state.secrets;
        Some(match duty {
            Duty::Commit => Command::Commit(v1::Committed { commitment: self.own_commitment()? }),
            Duty::Fire(round) => Command::Fire(v1::Fire { round, cell: state.shot_in(round)?.to_owned() }),
            Duty::Report(round) => {
                let (_, said) = self.unlogged_answers().find(|&&(answered, _)| answered == round)?;
                Command::Report(v1::Report { round, afloat: said.afloat, sealed: said.sealed.clone() })
            }
            Duty::Seed => Command::Seed(v1::Seeded { seed: secrets.salt.to_vec() }),
            Duty::Move(ply) => {
                let LogStage::Curuk(TurnStage::Move { turn, .. }) = self.ledger.stage else { return None };
                let mut moved = v1::Moved { ply, r#move: state.move_at(ply), ..Default::default() };
                moved.signature = secrets.sign(&move_message(state.game, seat.get(), &turn, &moved));
                Command::Move(moved)
            }
            Duty::CallEnd => Command::CallEnd(v1::Ended {}),
            Duty::Resign => Command::Resign(v1::Resign {}),
            Duty::Reveal => Command::Reveal(v1::Revealed { receiving_secret: secrets.receiving.to_vec() }),
            Duty::Open => {
                let (seq, hash) = (self.ledger.seq(), self.ledger.head().to_vec());
                let mut opening = v1::Opening { seq, hash, ..Default::default() };
                if let Some(ships) = &state.ships {
                    opening.ships.clone_from(ships);
                    opening.salt = secrets.salt.to_vec();
                    opening.sending_secret = secrets.sending.to_vec();
                }
                opening.signature = secrets.sign(&opening_message(state.game, seat.get(), &opening));
                Command::Open(opening)
            }
        })
    }

    /// `None` while there is no seat, or no fleet to commit to.
    pub(super) fn own_commitment(&self) -> Option<Vec<u8>> {
        let ships = match &self.view {
            FollowedGame::Battleship(view) => view.fleet?.to_string(),
            FollowedGame::Curuk(_) => String::new(),
        };
        let state = self.state()?;
        Some(commitment(state.game, self.own_seat()?.get(), &ships, &state.secrets.salt).to_vec())
    }
}
