//! The standings of Battleship, counted again from what each fleet truly gave away.

use std::cmp::Reverse;

use broadside_proto::{
    SeatNumber,
    v1::{self, Verdict},
};
use broadside_rules::battleship::{Finish, GameOptions, RoundResult, Sighting, Victim, titles};

use super::{account::FleetAccount, feats::feats, history::LoggedRound, signatures::Signatures};
use crate::{
    events::{self, Viewpoint},
    ledger::Ledger,
};

pub(super) fn judge(
    ledger: &Ledger,
    game: v1::VolleySettings,
    rounds: &[LoggedRound],
    signatures: &Signatures,
    with_rounds: bool,
) -> v1::Replay {
    let accounts: Vec<_> = ledger
        .seats()
        .map(|(seat, _)| FleetAccount::of(ledger, game, rounds, seat, signatures.vouched[seat.index()]))
        .collect();
    let standings = ledger.seats().zip(&accounts).map(|((number, seat), own)| {
        let conceded = accounts.iter().flat_map(|account| &account.conceded);
        v1::Standing {
            score: conceded.map(|round| round.reports[number.index()].points()).sum(),
            incomplete: accounts.iter().any(|account| account.unreadable[number.index()]),
            ships: own.fleet.map(|fleet| events::fleet(&fleet).ships).unwrap_or_default(),
            ..signatures.standing(number, seat, own.lie.clone())
        }
    });
    let mut standings: Vec<_> = standings.collect();
    let finishes = ledger.seats().zip(&standings).map(|((_, seat), standing)| Finish {
        score: standing.score,
        afloat: seat.out.is_none(),
        honest: standing.verdict() == Verdict::Honest,
    });
    let titles = titles(&finishes.collect::<Vec<_>>());
    for ((standing, titles), (_, seat)) in standings.iter_mut().zip(titles).zip(ledger.seats()) {
        (standing.survivor, standing.top_scorer) = (titles.survivor, titles.top_scorer);
        // Points that were won stand, so who forfeits can be top scorer, even with none. That is no victory.
        standing.victory = (titles.survivor || titles.top_scorer) && seat.forfeit().is_none();
    }
    standings.sort_by_key(|standing| Reverse(standing.score));
    let shown = if with_rounds {
        true_rounds(ledger, events::options_of(game), rounds, &accounts)
    } else {
        Vec::new()
    };
    let feats = ledger.seats().map(|(number, seat)| feats(seat.name.as_str(), number.index(), &shown));
    v1::Replay {
        game_over: Some(v1::GameOver { standings, rounds: rounds.len() as u32, ..Default::default() }),
        feats: feats.collect(),
        rounds: shown,
        ..Default::default()
    }
}

fn true_rounds(
    ledger: &Ledger,
    options: GameOptions,
    rounds: &[LoggedRound],
    accounts: &[FleetAccount],
) -> Vec<v1::ReplayRound> {
    let names = ledger.names();
    let mut scores = vec![0; accounts.len()];
    let rounds = rounds.iter().enumerate().map(|(index, round)| {
        let sunk = round.answers.iter().filter(|answer| !answer.afloat);
        let sunk: Vec<_> = sunk.map(|answer| answer.seat.index()).collect();
        let sunk_ships = accounts.iter().enumerate().flat_map(|(seat, account)| {
            let ships = account.conceded.get(index).map(|conceded| conceded.public_sinkings);
            ships.unwrap_or_default().iter().map(move |ship| Victim { seat, ship })
        });
        let sunk_ships: Vec<_> = sunk_ships.collect();
        let seats = scores.iter_mut().enumerate().map(|(seat, score)| {
            let owners = accounts.iter().enumerate();
            let reports = owners
                .filter_map(|(owner, account)| Some((owner, account.conceded.get(index)?.reports[seat])));
            let result = RoundResult::from_reports(round.salvo.volleys[seat].len(), reports);
            *score += result.points;
            let damage = accounts[seat].conceded.get(index).map_or(&[][..], |conceded| &conceded.damage);
            let (salvo, damage) = (round.salvo.volleys.clone(), damage.to_vec());
            let seen =
                Sighting { salvo, result, damage, sunk_fleets: sunk.clone(), sunk_ships: sunk_ships.clone() };
            let viewpoint = Viewpoint { names: &names, seat: Some(SeatNumber::from_index(seat)), options };
            v1::RoundResolved {
                shots: Vec::new(),
                ..viewpoint.round_resolved(round.salvo.round, &seen, *score)
            }
        });
        v1::ReplayRound { round: round.salvo.round, seats: seats.collect() }
    });
    rounds.collect()
}
