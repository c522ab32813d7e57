//! The standings of Battleship, counted again from what each fleet truly gave away.

use std::cmp::Reverse;

use broadside_proto::v1::{self, Verdict};
use broadside_rules::battleship::{Finish, Grid, RoundResult, titles};

use super::{Record, Signatures, account::Account};
use crate::events;

pub(super) fn judge(record: &Record, grid: Grid, signatures: &Signatures, with_rounds: bool) -> v1::Replay {
    let ledger = &record.ledger;
    let accounts: Vec<_> =
        ledger.seats().map(|(seat, _)| Account::of(record, grid, seat, signatures.vouched[seat])).collect();
    let standings = ledger.seats().zip(&accounts).map(|((index, seat), own)| {
        let conceded = accounts.iter().flat_map(|account| &account.conceded);
        v1::Standing {
            score: conceded.map(|round| round.reports[index].points()).sum(),
            incomplete: accounts.iter().any(|account| account.unreadable[index]),
            ships: own.fleet.map(|fleet| events::fleet(&fleet).ships).unwrap_or_default(),
            ..signatures.standing(index, seat, own.lie.clone())
        }
    });
    let mut standings: Vec<_> = standings.collect();
    let finishes = ledger.seats().zip(&standings).map(|((_, seat), standing)| Finish {
        score: standing.score,
        afloat: seat.out.is_none(),
        honest: standing.verdict() == Verdict::Honest,
    });
    let titles = titles(&finishes.collect::<Vec<_>>());
    for (standing, titles) in standings.iter_mut().zip(titles) {
        (standing.survivor, standing.top_scorer) = (titles.survivor, titles.top_scorer);
    }
    standings.sort_by_key(|standing| Reverse(standing.score));
    v1::Replay {
        game_over: Some(v1::GameOver { standings, rounds: record.rounds.len() as u32, ..Default::default() }),
        rounds: if with_rounds { true_rounds(record, &accounts) } else { Vec::new() },
        ..Default::default()
    }
}

fn true_rounds(record: &Record, accounts: &[Account]) -> Vec<v1::ReplayRound> {
    let names = record.ledger.names();
    let mut scores = vec![0; accounts.len()];
    let rounds = record.rounds.iter().enumerate().map(|(index, round)| {
        let sunk = round.answers.iter().filter(|answer| !answer.afloat);
        let sunk: Vec<_> = sunk.map(|answer| names[answer.seat].clone()).collect();
        let seats = scores.iter_mut().enumerate().map(|(seat, score)| {
            let owners = accounts.iter().enumerate();
            let reports = owners
                .filter_map(|(owner, account)| Some((owner, account.conceded.get(index)?.reports[seat])));
            let result = RoundResult::from_reports(reports);
            *score += result.points;
            let damage = accounts[seat].conceded.get(index).map_or(&[][..], |resolution| &resolution.damage);
            let seen = events::round_resolved(
                round.salvo.round,
                &names,
                round.salvo.shots[seat],
                &result,
                *score,
                damage,
            );
            v1::RoundResolved { sunk_fleets: sunk.clone(), ..seen }
        });
        v1::ReplayRound { round: round.salvo.round, seats: seats.collect() }
    });
    rounds.collect()
}
