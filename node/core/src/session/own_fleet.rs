//! A player's own fleet under fire: judging each salvo, sealing the reports, and reading the others'.

use broadside_proto::SeatNumber;
use broadside_rules::battleship::{Damage, Defence, Fleet, GameOptions, RoundResult};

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
    /// What we say to the latest salvo, and the damage that it did.
    pub(super) answer: Option<(SealedReports, Vec<Damage>)>,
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
            answer: None,
            score: 0,
        }
    }

    pub(super) fn judge(&mut self, salvo: &LoggedSalvo) {
        let (options, resolution) = (self.options, self.defence.resolve(&salvo.actions));
        let reports = self.peers.iter().zip(&resolution.reports);
        let sealed =
            reports.filter_map(|(peer, &report)| Some(peer.as_ref()?.to.seal(&salvo.hash, report, options)));
        let (afloat, losses) = (self.defence.is_afloat(), resolution.losses(options));
        let said = SealedReports::new(self.seat, afloat, sealed, losses, options);
        self.answer = Some((said, resolution.damage));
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
