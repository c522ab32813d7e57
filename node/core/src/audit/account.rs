//! One seat of Battleship on trial: what it said, what was true, and what its fleet gave away.

use broadside_proto::{BattleSettings, SeatNumber, chain::commitment, v1};
use broadside_rules::battleship::{
    Damage, Defence, Fleet, GameOptions, Grid, Losses, Report, Resolution, Ship, ShipSet,
};

use super::{history::LoggedRound, lie};
use crate::{
    ledger::Ledger,
    rules_settings::{grid_of, options_of},
    seal::ReportKey,
    secrets::public_key,
};

pub(super) struct FleetAccount {
    options: GameOptions,
    /// The fleet that it committed to, if it opened that one and it is legal.
    pub(super) fleet: Option<Fleet>,
    /// The first one under its signature.
    pub(super) lie: Option<v1::Lie>,
    /// What counts, for each round that it answered: the truth, or else what can be read.
    pub(super) conceded: Vec<Concession>,
    /// By recipient: some of what it said could not be read.
    pub(super) unreadable: Vec<bool>,
}

/// What one fleet gave away in one round.
pub(super) struct Concession {
    /// By recipient.
    pub(super) reports: Vec<Report>,
    pub(super) damage: Vec<Damage>,
    pub(super) losses: Losses,
}

impl FleetAccount {
    pub(super) fn of(
        ledger: &Ledger,
        game: BattleSettings,
        rounds: &[LoggedRound],
        seat: SeatNumber,
        vouched: u32,
    ) -> Self {
        let (fleet, flaw) = examine_opening(ledger, grid_of(game), seat);
        let lie = flaw.filter(|_| vouched >= ledger[seat].committed_at);
        let keys: Vec<_> = ledger.seats().map(|(other, _)| report_key(ledger, seat, other)).collect();
        let mut account = Self {
            options: options_of(game),
            fleet,
            lie,
            conceded: Vec::new(),
            unreadable: vec![false; keys.len()],
        };
        match fleet {
            Some(fleet) => account.compare_with_truth(ledger, rounds, seat, fleet, &keys, vouched),
            None => account.take_at_its_word(rounds, seat, &keys),
        }
        account
    }

    fn compare_with_truth(
        &mut self,
        ledger: &Ledger,
        rounds: &[LoggedRound],
        seat: SeatNumber,
        fleet: Fleet,
        keys: &[Option<ReportKey>],
        vouched: u32,
    ) {
        let mut defence = Defence::new(seat.index(), fleet);
        for round in rounds {
            let Some((answer, seq)) = round.answer_of(seat) else { break };
            let truth = defence.resolve(&round.salvo.actions);
            let (number, losses) = (round.salvo.round, truth.losses(self.options));
            if self.lie.is_none() && *seq <= vouched {
                let false_report = ledger.seats().zip(keys).find_map(|((other, told), key)| {
                    let said = key.as_ref()?.open(&round.salvo.hash, &answer.sealed, self.options);
                    lie::in_report(&round.salvo, other, &told.name, said, truth.reports[other.index()])
                });
                self.lie = false_report
                    .or_else(|| lie::in_public(number, answer.losses.as_ref(), &losses, self.options))
                    .or_else(|| lie::about_floating(number, answer.afloat, defence.is_afloat()));
            }
            let Resolution { reports, damage, .. } = truth;
            self.conceded.push(Concession { reports, damage, losses });
        }
    }

    fn take_at_its_word(&mut self, rounds: &[LoggedRound], seat: SeatNumber, keys: &[Option<ReportKey>]) {
        let mut allowances = vec![Allowance::default(); keys.len()];
        for round @ LoggedRound { salvo, .. } in rounds {
            let Some((answer, _)) = round.answer_of(seat) else { break };
            let reports = keys.iter().enumerate().map(|(other, key)| {
                let said = key.as_ref().and_then(|key| key.open(&salvo.hash, &answer.sealed, self.options));
                self.unreadable[other] |= said.is_none() && other != seat.index();
                allowances[other].admit(said.unwrap_or_default(), salvo.actions[other].shots().len())
            });
            let reports = reports.collect();
            let losses = answer.losses.clone().unwrap_or_default();
            self.conceded.push(Concession { reports, damage: Vec::new(), losses });
        }
    }
}

/// The true fleet as far as the opening shows it, and what is false about the opening itself.
fn examine_opening(ledger: &Ledger, grid: Grid, number: SeatNumber) -> (Option<Fleet>, Option<v1::Lie>) {
    let seat = &ledger[number];
    let Some(opening) = &seat.opening else { return (None, None) };
    if seat.commitment.as_deref()
        != Some(&commitment(ledger.game, number.get(), &opening.ships, &opening.salt))
    {
        return (None, Some(lie::other_fleet()));
    }
    match Fleet::from_plain(&opening.ships, grid) {
        Ok(fleet) => (
            Some(fleet),
            secret_of(&opening.sending_secret, seat.keys.sending).is_none().then(lie::wrong_key),
        ),
        Err(error) => (None, Some(lie::illegal_fleet(error))),
    }
}

fn secret_of(published: &[u8], public: [u8; 32]) -> Option<[u8; 32]> {
    published.try_into().ok().filter(|&secret| public_key(secret) == public)
}

/// From whichever of the two secrets was published.
fn report_key(ledger: &Ledger, from: SeatNumber, to: SeatNumber) -> Option<ReportKey> {
    let (sender, recipient) = (&ledger[from], &ledger[to]);
    let by_sender = || {
        Some((
            secret_of(&sender.opening.as_ref()?.sending_secret, sender.keys.sending)?,
            recipient.keys.receiving,
        ))
    };
    let by_recipient = || {
        Some((
            secret_of(recipient.receiving_secret.as_ref()?, recipient.keys.receiving)?,
            sender.keys.sending,
        ))
    };
    let (secret, public) = (from != to).then(|| by_sender().or_else(by_recipient))??;
    Some(ReportKey::new(ledger.game, from, to, secret, public))
}

/// Keeps an unproven fleet from giving one shooter more than a real one could: each ship's
/// length in hits, and one bonus a ship.
#[derive(Clone, Default)]
struct Allowance {
    hits: [u32; Ship::ALL.len()],
    sunk: ShipSet,
}

impl Allowance {
    fn admit(&mut self, said: Report, fired: usize) -> Report {
        let mut admitted = Report { contacts: said.contacts, ..Report::default() };
        for (said, admitted) in said.shots[..fired].iter().zip(&mut admitted.shots) {
            admitted.too_late = said.too_late;
            for ship in said.hits.iter() {
                if self.hits[ship.index()] < ship.length() {
                    self.hits[ship.index()] += 1;
                    admitted.hits.insert(ship);
                }
            }
        }
        for ship in Ship::ALL {
            let index = ship.index();
            if said.sunk[index].is_some() && !self.sunk.contains(ship) {
                self.sunk.insert(ship);
                admitted.sunk[index] = said.sunk[index];
            }
        }
        admitted
    }
}
