//! The real table and the real sessions, under a seeded scheduler that delays, repeats and drops
//! messages, cuts links, and crashes any party, which then loses what it had not synced.
//!
//!     SEEDS=100000 cargo test --release --test simulation every_seed    more seeds
//!     SEED=417 cargo test --test simulation every_seed -- --nocapture   one seed, step by step

mod checks;
mod coordinator;
mod network;
mod player;
mod script;
mod world;

use std::{env, panic, thread};

use self::{
    checks::Violation,
    script::{Planted, Script},
    world::World,
};

const SEEDS_IN_CI: u64 = 1000;

/// How a seed went that broke no guarantee.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    /// It suffered faults, and ended with no pass or forfeit and the standings of the fault-free game.
    Unharmed,
    Other,
}

fn simulate(seed: u64, planted: Option<Planted>, traced: bool) -> Result<Course, Violation> {
    let script = Script::from_seed(seed);
    let calm = World::new(&script.without_mishaps(), None, false).run()?;
    let stormy = World::new(&script, planted, traced).with_faults_within(calm.steps).run()?;
    if stormy.had_pass_or_forfeit {
        let is_expected = script.harsh || calm.had_pass_or_forfeit;
        return if is_expected { Ok(Course::Other) } else { Err(Violation::PunishedForAShortFault) };
    }
    if stormy.game_over.standings != calm.game_over.standings {
        // A seat that stays away at the very end forfeits nothing, but cannot be verified.
        return if script.harsh && stormy.had_unverified {
            Ok(Course::Other)
        } else {
            Err(Violation::OtherStandings)
        };
    }
    Ok(if stormy.faults > 0 { Course::Unharmed } else { Course::Other })
}

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

fn course_of(seed: u64, traced: bool) -> Course {
    match panic::catch_unwind(|| simulate(seed, None, traced)) {
        Ok(Ok(course)) => course,
        Ok(Err(violation)) => panic!("{violation:?}; replay it with SEED={seed}"),
        Err(_) => panic!("a panic; replay it with SEED={seed}"),
    }
}

#[test]
fn every_seed_ends_with_nothing_lost_and_nobody_accused() {
    if let Some(seed) = setting("SEED") {
        course_of(seed, true);
        return;
    }
    let seeds = setting("SEEDS").unwrap_or(SEEDS_IN_CI);
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let unharmed: usize = thread::scope(|scope| {
        let count = |first| {
            (first..seeds).step_by(threads).filter(|&seed| course_of(seed, false) == Course::Unharmed).count()
        };
        let shares: Vec<_> = (0..threads as u64).map(|first| scope.spawn(move || count(first))).collect();
        shares.into_iter().map(|share| share.join().expect("a seed failed; see above")).sum()
    });
    println!("{unharmed} of {seeds} seeds suffered faults and ended as the fault-free game did");
    assert!(2 * unharmed as u64 >= seeds, "only {unharmed} of {seeds} seeds were unharmed");
}

#[test]
fn a_seed_replays_exactly() {
    for seed in 0..10 {
        let run = || World::new(&Script::from_seed(seed), None, false).with_faults_within(300).run().unwrap();
        assert_eq!(run(), run());
    }
}

fn is_found(planted: Planted, by: fn(&Violation) -> bool) -> bool {
    (0..SEEDS_IN_CI).any(|seed| simulate(seed, Some(planted), false).is_err_and(|violation| by(&violation)))
}

#[test]
fn finds_a_coordinator_that_answers_before_the_sync() {
    assert!(is_found(Planted::ShowBeforeSync, |found| matches!(found, Violation::Halted(..))));
}

#[test]
fn finds_a_node_that_sends_before_it_saves() {
    assert!(is_found(Planted::SendBeforeSave, |found| matches!(found, Violation::Halted(..))));
}

#[test]
fn finds_a_node_that_does_not_send_again_after_a_reconnect() {
    assert!(is_found(Planted::NoResend, |found| matches!(found, Violation::NeverEnded)));
}

#[test]
fn finds_a_node_that_forgets_its_pick() {
    assert!(is_found(Planted::ForgetPick, |found| matches!(found, Violation::PickLost { .. })));
}

#[test]
fn finds_a_node_that_restarts_with_another_fleet() {
    assert!(is_found(Planted::ForgetFleet, |found| matches!(found, Violation::Halted(..))));
}
