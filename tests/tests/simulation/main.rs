//! The real table and the real sessions, under a seeded scheduler that delays, repeats and drops
//! messages, cuts links, suspends the coordinator, and crashes any party, which then loses what it
//! had not synced. The seeds are shared among all cores.
//!
//!     SEEDS=100000 cargo test --workspace --release --test simulation every_seed         more seeds
//!     SEEDS=50000..100000 cargo test --workspace --release --test simulation every_seed  a range of them
//!     SEED=417 cargo test --workspace --test simulation every_seed -- --nocapture        one seed, step by step

mod checks;
mod coordinator;
mod fog;
mod network;
mod player;
mod rooms;
mod script;
mod world;

use std::{env, ops::Range, panic};

use rayon::prelude::*;

use self::{
    checks::Violation,
    script::{Planted, SeedScript},
    world::World,
};

const SEEDS_IN_CI: u64 = 1000;

/// How a seed went that broke no guarantee.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    /// It suffered faults, and ended with no pass or forfeit and the standings of the fault-free game.
    Unharmed,
    /// Rounds were reported late, everybody came back in time, and fog changed no score.
    ThroughFog,
    Other,
}

fn simulate(seed: u64, planted: Option<Planted>, traced: bool) -> Result<Course, Violation> {
    let script = SeedScript::from_seed(seed);
    let calm = World::new(&script.without_mishaps(), None, false).run()?;
    let troubled = World::new(&script, planted, traced).with_faults_within(calm.steps).run()?;
    if calm.incidents.ghost_passed || calm.incidents.fog {
        return Err(Violation::GhostLeftOut);
    }
    if troubled.incidents.pass_or_forfeit {
        let is_expected = script.harsh || calm.incidents.pass_or_forfeit;
        return if is_expected { Ok(Course::Other) } else { Err(Violation::PunishedForAShortFault) };
    }
    if troubled.incidents.late {
        return Ok(Course::ThroughFog);
    }
    if troubled.incidents.ghost_passed || troubled.incidents.fog {
        return Ok(Course::Other);
    }
    if troubled.game_over.standings != calm.game_over.standings {
        // A seat that stays away at the very end forfeits nothing, but cannot be verified.
        return if script.harsh && troubled.had_unverified {
            Ok(Course::Other)
        } else {
            Err(Violation::OtherStandings)
        };
    }
    Ok(if troubled.faults > 0 { Course::Unharmed } else { Course::Other })
}

/// `SEEDS` is a number of seeds from 0 on, or a range such as `50000..100000`.
fn chosen_seeds() -> Range<u64> {
    let Ok(text) = env::var("SEEDS") else { return 0..SEEDS_IN_CI };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("SEEDS is a number, or a range such as 500..1000");
    number(first)..number(end)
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
    if let Ok(seed) = env::var("SEED") {
        course_of(seed.parse().expect("SEED is a number"), true);
        return;
    }
    let chosen = chosen_seeds();
    let seeds = chosen.end - chosen.start;
    let courses: Vec<_> = chosen.into_par_iter().map(|seed| course_of(seed, false)).collect();
    let [unharmed, fogged] = [Course::Unharmed, Course::ThroughFog]
        .map(|kind| courses.iter().filter(|&&course| course == kind).count());
    println!("{fogged} of {seeds} seeds had rounds reported late, and the scores of a game without fog");
    assert!(10 * fogged as u64 >= seeds, "only {fogged} of {seeds} seeds had late reports");
    println!("{unharmed} of {seeds} seeds suffered faults and ended as the fault-free game did");
    assert!(2 * unharmed as u64 >= seeds, "only {unharmed} of {seeds} seeds were unharmed");
}

#[test]
fn a_seed_replays_exactly() {
    for seed in 0..10 {
        let run =
            || World::new(&SeedScript::from_seed(seed), None, false).with_faults_within(300).run().unwrap();
        assert_eq!(run(), run());
    }
}

#[test]
fn the_seeds_have_ghosts_that_fire_and_ghosts_that_miss_a_round() {
    let scripts = (0..SEEDS_IN_CI).map(SeedScript::from_seed).filter(SeedScript::has_ghosts);
    let mut endings =
        scripts.map(|script| World::new(&script, None, false).with_faults_within(300).run().unwrap());
    assert!(endings.any(|ending| ending.incidents.ghost_fired && ending.incidents.ghost_passed));
}

fn is_found(planted: Planted, by: fn(&Violation) -> bool) -> bool {
    is_found_among(|_| true, planted, by)
}

fn is_found_among(
    is_suitable: fn(&SeedScript) -> bool,
    planted: Planted,
    by: fn(&Violation) -> bool,
) -> bool {
    let mut seeds = (0..SEEDS_IN_CI).filter(|&seed| is_suitable(&SeedScript::from_seed(seed)));
    seeds.any(|seed| simulate(seed, Some(planted), false).is_err_and(|violation| by(&violation)))
}

#[test]
fn finds_a_coordinator_that_answers_before_the_sync() {
    assert!(is_found(Planted::ShowBeforeSync, |found| matches!(found, Violation::Halted(..))));
}

#[test]
fn finds_a_coordinator_that_charges_a_suspension_to_a_turn_a_clock_or_a_grace_period() {
    let blind = Planted::BlindToSuspension;
    let is_charged = |found: &Violation| matches!(found, Violation::ChargedForASuspension(_));
    assert!(is_found_among(SeedScript::has_turn_limit, blind, is_charged));
    assert!(is_found_among(|script| script.settings.curuk().is_some(), blind, is_charged));
    assert!(is_found_among(
        |script| !script.harsh,
        blind,
        |found| matches!(found, Violation::PunishedForAShortFault)
    ));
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

#[test]
fn finds_a_node_that_stays_in_fog_and_one_that_loses_its_late_points() {
    let is_mild = |script: &SeedScript| script.is_storm() && !script.harsh;
    assert!(is_found_among(is_mild, Planted::DeafToLateNews, |found| matches!(
        found,
        Violation::FogChangedAScore { .. }
    )));
    assert!(is_found_among(is_mild, Planted::NoLateReports, |found| matches!(
        found,
        Violation::PunishedForAShortFault | Violation::NeverEnded
    )));
}
