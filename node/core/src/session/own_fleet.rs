//! A player's own fleet under fire: judging each salvo, sealing the reports, and reading the others'.

use std::collections::VecDeque;

use broadside_proto::SeatNumber;
use broadside_rules::battleship::{Damage, Defence, Fleet, GameOptions, RoundResult};

use super::halt::Halt;
use crate::{
    ledger::{Ledger, LoggedSalvo, SealedReports},
    seal::ReportKey,
    secrets::Secrets,
};

pub(super) struct OwnFleet {
    pub(super) seat: SeatNumber,
    options: GameOptions,
    defence: Defence,
    /// By seat; `None` at our own.
    peers: Vec<Option<PeerKeys>>,
    /// What we say to each salvo whose answer the log does not show yet, with its round. Only fog makes it several.
    pub(super) unlogged: VecDeque<(u32, SealedReports)>,
    /// What the latest salvo did, until its round has landed.
    pub(super) damage: Vec<Damage>,
    pub(super) score: u32,
}

struct PeerKeys {
    to: ReportKey,
    from: ReportKey,
}

impl OwnFleet {
    pub(super) fn new(
        ledger: &Ledger,
        seat: SeatNumber,
        fleet: Fleet,
        options: GameOptions,
        secrets: &Secrets,
    ) -> Self {
        let peers = ledger.seats().map(|(other, peer)| {
            (other != seat).then(|| PeerKeys {
                to: ReportKey::new(ledger.game, seat, other, secrets.sending, peer.keys.receiving),
                from: ReportKey::new(ledger.game, other, seat, secrets.receiving, peer.keys.sending),
            })
        });
        Self {
            seat,
            options,
            defence: Defence::new(seat.index(), fleet),
            peers: peers.collect(),
            unlogged: VecDeque::new(),
            damage: Vec::new(),
            score: 0,
        }
    }

    /// In fog, the fleet may have sunk before the log says so. Its reports stop there.
    pub(super) fn judge(&mut self, salvo: &LoggedSalvo) {
        if !self.defence.is_afloat() {
            return;
        }
        let (options, resolution) = (self.options, self.defence.resolve(&salvo.actions));
        let reports = self.peers.iter().zip(&resolution.reports);
        let sealed =
            reports.filter_map(|(peer, &report)| Some(peer.as_ref()?.to.seal(&salvo.hash, report, options)));
        let (afloat, losses) = (self.defence.is_afloat(), resolution.losses(options));
        let said = SealedReports::new(self.seat, afloat, sealed, losses, options);
        self.unlogged.push_back((salvo.round, said));
        self.damage = resolution.damage;
    }

    /// An answer in the log must be the one that is next, if it is ours.
    pub(super) fn check_logged(&mut self, logged: &SealedReports) -> Result<(), Halt> {
        let is_sound =
            logged.seat != self.seat || self.unlogged.pop_front().is_some_and(|(_, said)| said == *logged);
        if is_sound { Ok(()) } else { Err(Halt::forged("reports")) }
    }

    /// A report that cannot be read plays as a miss, until the audit.
    pub(super) fn read(&mut self, salvo: &LoggedSalvo, answers: &[SealedReports]) -> RoundResult {
        let reports = answers.iter().filter_map(|answer| {
            let sender = answer.seat.index();
            Some((sender, self.peers[sender].as_ref()?.from.open(&salvo.hash, &answer.sealed, self.options)?))
        });
        let result = RoundResult::from_reports(
            salvo.actions[self.seat.index()],
            self.options.worth(salvo.round),
            reports,
        );
        self.score += result.points;
        result
    }
}
