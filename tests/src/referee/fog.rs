//! Fog changes when a fleet's tolls are told, and never what they are.

use std::ops::Range;

use broadside_proto::v1::{
    Entry, FogLifted, Forfeit, NoticeKind, RoundResolved, entry::Kind, player_event::Event,
};
use prost::Message;

use super::{Layout, Referee, RefereedSeat, TableRules, Toll};
use crate::stranger::wire;

impl RefereedSeat {
    /// The rounds that have landed without it while it was in play, and that it has not answered.
    pub(super) fn missed(&self) -> Range<u32> {
        let end = self.out.map_or(self.tolls.len() as u32 + 1, |(round, _)| round);
        self.silent_from.unwrap_or(end)..end
    }

    /// The tolls that the table has heard of, up to this round.
    pub(super) fn known(&self, round: u32) -> &[Toll] {
        &self.tolls[..self.silent_from.map_or(round, |first| round.min(first - 1)) as usize]
    }
}

impl Referee {
    /// Takes from a log only who did what and when, and judges all of it anew.
    pub fn following(log: &[impl AsRef<[u8]>], layouts: &[Layout]) -> Self {
        let log = Vec::from_iter(log.iter().map(|stored| Entry::decode(stored.as_ref()).unwrap()));
        let Some(Kind::Created(created)) = &log[0].kind else { panic!("it is no log") };
        let names = Vec::from_iter(log.iter().filter_map(|entry| match &entry.kind {
            Some(Kind::Seated(seated)) => Some(&*seated.name),
            _ => None,
        }));
        let settings = created.settings.unwrap();
        let mut referee =
            Self::new(settings.battleship().unwrap().side, TableRules::of(settings), &names, layouts);
        let (mut picks, mut late) = (Vec::new(), vec![0; names.len()]);
        for entry in &log {
            let seat = entry.seat.saturating_sub(1) as usize;
            match entry.kind.as_ref().unwrap() {
                Kind::Salvo(salvo) => {
                    picks = (1..=settings.players).map(|seat| wire::salvo_text(salvo, seat)).collect()
                }
                Kind::Reports(_) => _ = referee.land(&std::mem::take(&mut picks)),
                Kind::Fogged(_) => referee.fog(seat),
                Kind::Late(said) => late[seat] = said.round,
                Kind::Lifted(_) => referee.lift_while(seat, picks.is_empty()),
                Kind::Forfeited(out) => referee.forfeit_after(seat, late[seat], out.reason()),
                _ => {}
            }
        }
        referee
    }

    pub fn is_in_fog(&self, seat: usize) -> bool {
        self.seats[seat].silent_from.is_some() && self.seats[seat].out.is_none()
    }

    pub fn fog(&mut self, seat: usize) {
        self.seats[seat].silent_from = Some(self.round);
        self.seats[seat].fogs += 1;
        self.announce(NoticeKind::InFog, seat);
    }

    /// The fleet reports all that it missed.
    pub fn lift(&mut self, seat: usize) {
        self.lift_while(seat, true);
    }

    /// A round whose salvo is out has been passed already, so nobody sits it out.
    fn lift_while(&mut self, seat: usize, is_open: bool) {
        let sank = (1..).zip(&self.seats[seat].tolls).find(|(_, toll)| toll.is_fatal);
        self.tell_late(seat, sank.map_or(self.round - 1, |(round, _)| round));
        self.seats[seat].silent_from = None;
        self.put_out_if_sunk(seat);
        if self.seats[seat].fogs > 1 && is_open && !self.is_over() {
            self.seats[seat].sits_out = Some(self.round);
            self.announce(NoticeKind::SitsOut, seat);
        }
    }

    /// The fleet forfeits. If it is in fog, it has reported up to this round, and is water after that.
    fn forfeit_after(&mut self, seat: usize, reported: u32, reason: Forfeit) {
        if self.seats[seat].missed().contains(&reported) {
            self.tell_late(seat, reported);
        }
        let seats = self.seats.len();
        for round in self.seats[seat].missed() {
            self.seats[seat].tolls[round as usize - 1] = Toll::water(seats);
        }
        self.forfeit(seat, reason);
    }

    fn tell_late(&mut self, fleet: usize, last: u32) {
        let name = self.seats[fleet].name.clone();
        let mut told = Vec::from_iter(self.seats.iter().map(|seat| FogLifted {
            fleet: name.clone(),
            score: seat.score,
            rounds: Vec::new(),
        }));
        for round in self.seats[fleet].missed().start..=last {
            self.seats[fleet].silent_from = Some(round + 1);
            for (seat, told) in told.iter_mut().enumerate() {
                let mut seen = self.seen_by(seat, round, &[fleet]);
                told.score += seen.points;
                (seen.shots, seen.weapons, seen.damage) = Default::default();
                told.rounds.push(RoundResolved {
                    score: told.score,
                    public_scores: self.public_scores(self.round - 1),
                    ..seen
                });
            }
        }
        for (seat, told) in self.seats.iter_mut().zip(told) {
            seat.score = told.score;
            seat.story.push(Event::FogLifted(told));
        }
    }
}
