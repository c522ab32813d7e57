//! A thousand games without a lie, and a thousand with one. A third are storms, and a third have volleys or party rules.
//! In half of the storms the stranger hides in fog.

use std::fmt::Debug;

use broadside_core::ClosedLog;
use broadside_proto::v1::{Entry, LieKind, Verdict, entry::Kind};
use broadside_tests::{
    Contender, Honest, Layout, NAMES, OwedReport, Plan, Referee, TableRules, play_on_a_table, seeded,
    stranger::{Confession, Deceit, Stranger, wire},
};
use prost::Message;
use rand::{RngExt, seq::IndexedRandom};

use crate::story_in;

const GAMES: usize = 1000;
/// Whether each is a pass depends on the grid, the wave and the weapons that are left.
const RECKLESS: [&str; 8] =
    ["strike A1", "strike E5", "broadside B2 h", "broadside C1 v", "sonar A1", "A1 B2", "A1 B2 C3", "G7"];

/// Real sessions and one stranger, with the game that the referee has played for them in advance.
struct SeededTable {
    honest: Vec<Honest>,
    stranger: Stranger,
    strangers_seat: usize,
    /// The stranger, if it forfeited at the very end. The audit does not wait for such an opening.
    unopened: Option<usize>,
    side: u32,
    layouts: Vec<Layout>,
    referee: Referee,
    /// By round, owner and seat.
    told: Vec<Vec<Vec<OwedReport>>>,
}

impl SeededTable {
    fn drawn(seed: u64) -> Self {
        let rng = &mut seeded(seed);
        let players = *[2, 2, 3, 3, 4].choose(rng).unwrap();
        let rules = TableRules::random(rng);
        let side = if rules.is_storm() { rng.random_range(5..=9) } else { 5 };
        let strangers_seat = rng.random_range(0..players);
        let layouts: Vec<_> = (0..players).map(|_| Layout::random(side, rng)).collect();
        let mut referee = Referee::new(side, rules, &NAMES[..players], &layouts);
        let (mut shots, mut told) = (vec![Vec::new(); players], Vec::new());
        while !referee.is_over() {
            let (shooters, mut salvo) = (referee.shooters(), Vec::new());
            for (seat, shots) in shots.iter_mut().enumerate() {
                let is_reckless = rules.is_storm() && seat == strangers_seat && rng.random_bool(0.2);
                shots.push(if is_reckless {
                    RECKLESS.choose(rng).unwrap().to_string()
                } else {
                    referee.aim(seat, rng)
                });
                salvo.push(shots.last().cloned().filter(|_| shooters.contains(&seat)));
            }
            told.push(referee.land(&salvo));
        }
        let seats: Vec<_> = layouts.iter().map(|&layout| (layout, "")).collect();
        let plans = Plan::for_table(side, &seats).into_iter().zip(&shots);
        let mut plans: Vec<_> = plans.map(|(plan, volleys)| plan.under(rules, volleys)).collect();
        let mut stranger = Stranger::new(plans.remove(strangers_seat), rng);
        if rules.is_storm() && rng.random() {
            stranger.hides_in = (1..=12).filter(|_| rng.random_bool(0.4)).collect();
            stranger.last_report = rng.random_range(0..40);
        }
        let honest = plans.into_iter().map(|plan| Honest::new(plan, rng)).collect();
        Self { honest, stranger, strangers_seat, unopened: None, side, layouts, referee, told }
    }

    /// Gives the transcript, which every real session has too.
    fn play(&mut self) -> ClosedLog {
        let mut parties: Vec<_> = self.honest.iter_mut().map(|node| node as &mut dyn Contender).collect();
        parties.insert(self.strangers_seat, &mut self.stranger);
        let log = play_on_a_table(&mut parties);
        if !self.stranger.hides_in.is_empty() && self.stranger.deceit.is_none() {
            // Fog costs turns, so this is another game than the one that was played in advance.
            (self.referee, self.told) = (Referee::following(&log, &self.layouts), Vec::new());
        }
        let is_its_opening = |entry: Entry| {
            entry.seat as usize == self.strangers_seat + 1 && matches!(entry.kind, Some(Kind::Opened(_)))
        };
        if self.stranger.owes_reports()
            && !log.iter().any(|stored| is_its_opening(Entry::decode(&stored[..]).unwrap()))
        {
            (self.unopened, self.stranger.confession) = (Some(self.strangers_seat), None);
        }
        let file = wire::transcript_file(&log);
        assert!(self.honest.iter().all(|node| node.transcript.as_ref().unwrap().to_bytes() == file));
        self.honest[0].transcript.take().unwrap()
    }
}

#[test]
fn nobody_is_accused_in_an_honest_game_and_all_hear_the_truth() {
    let mut ghost_points = 0;
    for seed in 0..GAMES as u64 {
        let mut table = SeededTable::drawn(seed);
        let replay = table.play().replay();
        let mut standings = replay.game_over.unwrap().standings;
        standings.iter_mut().for_each(|standing| standing.reason.clear());
        assert_same(standings.iter(), &table.referee.standings(table.unopened.as_slice()), seed);
        ghost_points += replay.feats.iter().map(|feats| feats.ghost_points).sum::<u32>();

        for (&(round, sender), heard) in table.stranger.heard.iter().filter(|_| !table.told.is_empty()) {
            let truth = &table.told[round as usize - 1][sender as usize - 1][table.strangers_seat];
            assert_eq!(*heard, Some(wire::report(truth, table.referee.rules)), "seed {seed}, round {round}");
        }
        let seats = (0..).filter(|&seat| seat != table.strangers_seat);
        for (seat, node) in seats.zip(&table.honest) {
            assert_same(story_in(&node.events), table.referee.story(seat), seed);
            let replayed = replay.rounds.iter().map(|round| &round.seats[seat]);
            assert_same(replayed, &table.referee.replay(seat), seed);
        }
    }
    assert!(ghost_points > 0);
}

/// Shows only the first difference.
#[track_caller]
fn assert_same<'a, T: Debug + PartialEq>(mut told: impl Iterator<Item = &'a T>, truth: &'a [T], seed: u64) {
    for truth in truth.iter().map(Some).chain([None]) {
        assert_eq!(told.next(), truth, "seed {seed}");
    }
}

#[test]
fn the_liar_is_always_named_and_nobody_else() {
    let lie_told = |seed: u64| {
        let (mut table, rng) = (SeededTable::drawn(seed), &mut seeded(!seed));
        let deceit = *Deceit::ALL.choose(rng).unwrap();
        table.stranger.deceit = Some(deceit);
        table.stranger.from_round = rng.random_range(1..table.referee.round());
        table.stranger.moved = Layout::random(table.side, rng);
        for standing in table.play().audit().standings {
            let lied = table.stranger.confession.filter(|_| standing.fleet == NAMES[table.strangers_seat]);
            let found = standing.lie.as_ref().map(|lie| Confession { kind: lie.kind(), round: lie.round });
            let verdict = match lied {
                Some(_) => Verdict::Cheated,
                None if standing.fleet == NAMES[table.strangers_seat] && table.stranger.owes_reports() => {
                    Verdict::Unverified
                }
                None => Verdict::Honest,
            };
            assert_eq!((standing.verdict(), found), (verdict, lied), "seed {seed}, {deceit:?}");
            if let Some(lie) = standing.lie.as_ref().filter(|lie| lie.kind() == LieKind::Outcome) {
                assert_eq!(Some(&lie.cell), table.stranger.false_cell.as_ref(), "seed {seed}");
            }
            assert!(lied.is_none() || !(standing.survivor || standing.top_scorer), "seed {seed}");
        }
        // Some games give no chance for their lie, and do not count.
        table.stranger.confession.map(|_| deceit)
    };
    let told: Vec<_> = (GAMES as u64..).filter_map(lie_told).take(GAMES).collect();
    assert!(Deceit::ALL.iter().all(|deceit| told.contains(deceit)));
}
