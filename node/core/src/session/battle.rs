//! A player's own side of Battleship: judging each salvo, sealing the reports, and reading the others'.

use broadside_rules::battleship::{Damage, Defence, Fleet, RoundResult};

use super::heat::Heat;
use crate::{
    ledger::{Answer, Ledger, Salvo},
    seal::ReportKey,
    secrets::Secrets,
};

pub(super) struct Battle {
    seat: usize,
    defence: Defence,
    /// By seat; `None` at our own.
    peers: Vec<Option<Peer>>,
    /// What we say to the latest salvo, and the damage that it did.
    pub(super) answer: Option<Answer>,
    pub(super) damage: Vec<Damage>,
    pub(super) score: u32,
    /// Only against bots.
    pub(super) heat: Option<Heat>,
}

struct Peer {
    to: ReportKey,
    from: ReportKey,
}

impl Battle {
    pub(super) fn new(ledger: &Ledger, seat: usize, fleet: Fleet, secrets: &Secrets) -> Self {
        let peers = ledger.seats().map(|(other, peer)| {
            (other != seat).then(|| Peer {
                to: ReportKey::new(ledger.game, seat, other, secrets.sending, peer.keys.receiving),
                from: ReportKey::new(ledger.game, other, seat, secrets.receiving, peer.keys.sending),
            })
        });
        let defence = Defence::new(seat, fleet);
        let against_bots = ledger.seats().all(|(other, peer)| peer.bot || other == seat);
        let players = ledger.settings.players as usize;
        let heat = ledger
            .grid()
            .filter(|_| against_bots)
            .map(|grid| Heat::new(broadside_bots::battleship::Seat { grid, players, index: seat }));
        Self { heat, seat, defence, peers: peers.collect(), answer: None, damage: Vec::new(), score: 0 }
    }

    pub(super) fn judge(&mut self, salvo: &Salvo) {
        let resolution = self.defence.resolve(&salvo.shots);
        let sealed =
            self.peers.iter().enumerate().filter_map(|(other, peer)| {
                Some(peer.as_ref()?.to.seal(&salvo.hash, resolution.reports[other]))
            });
        let sealed = sealed.collect::<Vec<_>>().into_flattened().into();
        self.answer = Some(Answer { seat: self.seat, afloat: self.defence.is_afloat(), sealed });
        self.damage = resolution.damage;
    }

    /// A report that cannot be read plays as a miss, until the audit.
    pub(super) fn read(&mut self, salvo: &Salvo, answers: &[Answer]) -> RoundResult {
        let reports = answers.iter().filter_map(|answer| {
            Some((answer.seat, self.peers[answer.seat].as_ref()?.from.open(&salvo.hash, &answer.sealed)?))
        });
        let result = RoundResult::from_reports(reports);
        self.score += result.points;
        result
    }
}
