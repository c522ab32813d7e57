//! The standings of Battleship, counted again from what each fleet truly gave away.

use std::cmp::Reverse;

use broadside_proto::{
    BattleSettings, SeatNumber,
    v1::{self, Verdict},
};
use broadside_rules::battleship::{Finish, GameOptions, PublicRecord, RoundResult, Sighting, titles};

use super::{account::FleetAccount, feats::feats, history::LoggedRound, signatures::Signatures};
use crate::{
    events::{self, Viewpoint},
    ledger::Ledger,
    rules_settings::options_of,
};

pub(super) fn judge(
    ledger: &Ledger,
    game: BattleSettings,
    rounds: &[LoggedRound],
    signatures: &Signatures,
    with_rounds: bool,
) -> v1::Replay {
    let options = options_of(game);
    let accounts: Vec<_> = ledger
        .seats()
        .map(|(seat, _)| FleetAccount::of(ledger, game, rounds, seat, signatures.vouched[seat.index()]))
        .collect();
    let standings = ledger.seats().zip(&accounts).map(|((number, seat), own)| {
        let conceded = accounts.iter().flat_map(|account| account.conceded.iter().zip(1..));
        v1::Standing {
            score: conceded
                .map(|(given, round)| options.worth(round) * given.reports[number.index()].points())
                .sum(),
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
    let shown = if with_rounds { true_rounds(ledger, options, rounds, &accounts) } else { Vec::new() };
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
    let (mut scores, mut record) = (vec![0; accounts.len()], PublicRecord::new(options, accounts.len()));
    let rounds = rounds.iter().enumerate().map(|(index, round @ LoggedRound { salvo, .. })| {
        let conceded = || {
            let owners = ledger.seats().zip(accounts);
            owners.filter_map(|((owner, _), account)| {
                Some((&round.answer_of(owner)?.0, account.conceded.get(index)?))
            })
        };
        let answers = conceded().map(|(said, given)| (said.seat.index(), said.afloat, &given.losses));
        let never_answered =
            |seat: &&SeatNumber| ledger[**seat].left_unreported.is_some_and(|first| first <= salvo.round);
        let in_fog = round.in_fog.iter().filter(never_answered).map(|seat| seat.index()).collect();
        let public = Sighting { in_fog, ..record.land(salvo.round, &salvo.actions, answers) };
        let seats = scores.iter_mut().enumerate().map(|(seat, score)| {
            let reports = conceded().map(|(said, given)| (said.seat.index(), given.reports[seat]));
            let result = RoundResult::from_reports(salvo.actions[seat], options.worth(salvo.round), reports);
            *score += result.points;
            let damage =
                accounts[seat].conceded.get(index).map(|given| given.damage.clone()).unwrap_or_default();
            let viewpoint = Viewpoint { names: &names, seat: Some(SeatNumber::from_index(seat)), options };
            let seen = Sighting { result, damage, ..public.clone() };
            v1::RoundResolved { shots: Vec::new(), ..viewpoint.round_resolved(&seen, *score) }
        });
        v1::ReplayRound { round: salvo.round, seats: seats.collect() }
    });
    rounds.collect()
}
