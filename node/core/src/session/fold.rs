//! What each entry of the log means to this player, and the checks that nothing of theirs was altered.

use std::mem;

use broadside_proto::v1::{self, Forfeit, NoticeKind, player_event::Event};
use broadside_rules::battleship::{RoundResult, Sighting};
use bytes::Bytes;

use super::{Battle, Halt, Session, heat::Observation};
use crate::{
    ClosedLog,
    curuk_game::CurukGame,
    events,
    ledger::{Answer, Salvo, Step, number},
};

fn unaltered(holds: bool, what: &str) -> Result<(), Halt> {
    if holds {
        Ok(())
    } else {
        Err(Halt::tampered(format_args!("its log shows {what} that this node did not send")))
    }
}

impl Session {
    pub(super) fn fold_entry(&mut self, stored: Bytes) -> Result<(), Halt> {
        let step = self.ledger.apply(&stored).map_err(Halt::tampered)?;
        self.log.push(stored);
        let mark = self.state().and_then(|memory| memory.mark);
        let (seq, own) = (self.ledger.seq(), self.own_index());
        let is_last = self.is_closed() || matches!(step, Step::Left(seat) if own == Some(seat));
        if mark.is_some_and(|mark| {
            (mark.seq == seq && mark.hash != self.ledger.head()) || (mark.seq > seq && is_last)
        }) {
            return Err(Halt::rewound());
        }
        if matches!(
            step,
            Step::Started
                | Step::Salvo(_)
                | Step::Reports { .. }
                | Step::Rolled(_)
                | Step::Moved { .. }
                | Step::Ended { .. }
        ) {
            self.barrier = self.ledger.seq();
            self.shown.times_are_fresh = true;
        }
        match step {
            Step::Seated(seat) if own.is_none() => self.recognise_seat(seat)?,
            Step::Left(seat) if own == Some(seat) => return Err(self.leaving_or(Halt::Freed)),
            Step::Cancelled => return Err(self.leaving_or(Halt::Cancelled)),
            Step::Committed(seat) if own == Some(seat) => {
                unaltered(self.ledger[seat].commitment == self.own_commitment(), "a commitment")?;
            }
            Step::Started => self.start(),
            Step::Salvo(salvo) => self.judge(salvo)?,
            Step::Reports { round, answers } => self.resolve(round, &answers)?,
            Step::Skipped(seat) => self.notice(NoticeKind::Skipped, seat),
            Step::Forfeited(seat, forfeit) => self.forfeit(seat, forfeit)?,
            Step::Paused(paused) => {
                self.notice(if paused { NoticeKind::Paused } else { NoticeKind::Resumed }, 0)
            }
            Step::Rolled(roll) => {
                let position =
                    Some(self.bout.insert(CurukGame::new(&self.ledger, &roll)).shown(&self.ledger));
                self.emit(Event::Rolled(v1::Rolled { roll: Some(roll), position }));
            }
            Step::Moved { ply, presses, .. } => {
                if let Some(bout) = self.bout.as_mut().filter(|bout| bout.ending.is_none())
                    && let Ok(made) = bout.play(&self.ledger, ply, presses)
                {
                    self.emit(Event::MoveMade(made));
                }
            }
            Step::Ended { caller: Some(caller) } if own == Some(caller) => {
                unaltered(self.bout.is_some_and(|bout| bout.ending.is_some()), "a call of the end")?;
            }
            Step::Closed => {
                let log = mem::take(&mut self.log);
                self.effects.closed_log = Some(ClosedLog::from_entries(log).map_err(Halt::tampered)?);
            }
            Step::Seated(_) | Step::Left(_) | Step::Committed(_) | Step::Ended { .. } | Step::Noted => {}
        }
        Ok(())
    }

    fn recognise_seat(&mut self, seat: usize) -> Result<(), Halt> {
        let logged = &self.ledger[seat];
        let Some(player) = self.player.as_mut().filter(|player| player.holds(&logged.keys)) else {
            return Ok(());
        };
        unaltered(logged.name.as_str() == player.seated.name && logged.bot == player.seated.bot, "a name")?;
        player.index = Some(seat);
        if player.memory.seat.replace(number(seat)).is_none() {
            self.save();
            self.announce_seat(number(seat));
        }
        Ok(())
    }

    /// A player who asked to leave has simply left, however the log puts it.
    fn leaving_or(&self, halt: Halt) -> Halt {
        if self.state().is_some_and(|memory| memory.resigned) { Halt::Left } else { halt }
    }

    fn start(&mut self) {
        if let Some(player) = &mut self.player
            && let (Some(seat), Some(fleet)) = (player.index, player.fleet)
        {
            player.battle = Some(Battle::new(&self.ledger, seat, fleet, &player.memory.secrets));
        }
        self.emit(Event::Started(v1::player_event::Started { fleets: self.ledger.names() }));
    }

    fn judge(&mut self, salvo: Salvo) -> Result<(), Halt> {
        if let Some(player) = &mut self.player
            && let (Some(seat), Some(battle)) = (player.index, &mut player.battle)
            && self.ledger[seat].out.is_none()
        {
            // Up to the mark, its hash vouches for the shots: only the latest pick is remembered.
            if let Some(cell) = salvo.shots[seat].filter(|_| self.ledger.seq() > player.memory.marked_seq()) {
                unaltered(player.memory.shot_in(salvo.round) == Some(&cell.to_string()), "a shot")?;
            }
            battle.judge(&salvo);
        }
        self.salvo = Some(salvo);
        Ok(())
    }

    fn resolve(&mut self, round: u32, answers: &[Answer]) -> Result<(), Halt> {
        let salvo = self.salvo.take().expect("the ledger takes reports only after a salvo");
        let names = self.ledger.names();
        let own = self.own_index();
        let own_answer = answers.iter().find(|answer| Some(answer.seat) == own);
        let mut resolved = match self.player.as_mut().and_then(|player| player.battle.as_mut()).zip(own) {
            Some((battle, seat)) => {
                let (said, damage) = (battle.answer.take(), mem::take(&mut battle.damage));
                unaltered(own_answer.is_none() || own_answer == said.as_ref(), "reports")?;
                // A fleet that forfeited before its reports were released is water.
                let damage = if own_answer.is_some() { &damage[..] } else { &[] };
                let result = battle.read(&salvo, answers);
                if let Some(heat) = &mut battle.heat {
                    let sunk_fleets =
                        answers.iter().filter(|answer| !answer.afloat).map(|answer| answer.seat).collect();
                    let (salvo, result) = (salvo.shots.clone(), result.clone());
                    heat.note(Observation::Round(Sighting {
                        salvo,
                        result,
                        damage: damage.to_vec(),
                        sunk_fleets,
                    }));
                }
                events::round_resolved(round, &names, salvo.shots[seat], &result, battle.score, damage)
            }
            None => events::round_resolved(round, &names, None, &RoundResult::from_reports([]), 0, &[]),
        };
        resolved.shots = events::public_shots(&names, &salvo.shots);
        let sunk = answers.iter().filter(|answer| !answer.afloat);
        resolved.sunk_fleets = sunk.map(|answer| names[answer.seat].clone()).collect();
        self.emit(Event::RoundResolved(resolved));
        if own_answer.is_some_and(|answer| !answer.afloat) {
            self.emit(Event::Eliminated(v1::Eliminated { round, ..Default::default() }));
        }
        Ok(())
    }

    fn forfeit(&mut self, seat: usize, forfeit: Forfeit) -> Result<(), Halt> {
        self.notice(NoticeKind::Forfeited, seat);
        if let Some(heat) = self.player.as_mut().and_then(|player| player.battle.as_mut()?.heat.as_mut()) {
            heat.note(Observation::Forfeit(seat));
        }
        if self.own_index() == Some(seat) {
            let asked = self.state().is_some_and(|memory| memory.resigned);
            unaltered(forfeit != Forfeit::Resigned || asked, "a resignation")?;
            self.emit(Event::Eliminated(v1::Eliminated {
                round: self.ledger.round,
                forfeit: forfeit.into(),
            }));
        }
        Ok(())
    }

    fn notice(&mut self, kind: NoticeKind, seat: usize) {
        // `joined` comes first, so a player is not told what happened before they sat down.
        let has_joined = self.player.is_none() || self.own_index().is_some();
        let concerned = self.ledger.seats().find(|&(index, _)| index == seat);
        if let Some((_, seat)) = concerned.filter(|_| has_joined) {
            let forfeit = if kind == NoticeKind::Forfeited { seat.forfeit() } else { Forfeit::Unspecified };
            let (fleet, round) = (seat.name.to_string(), self.ledger.round);
            self.emit(Event::Notice(v1::Notice {
                kind: kind.into(),
                fleet,
                round,
                forfeit: forfeit.into(),
                ..Default::default()
            }));
        }
    }
}
