//! Before a league begins or goes on, each program is asked for one move.

use std::io::{self, Write};

use anyhow::ensure;
use rayon::prelude::*;

use crate::{contest::Contest, result::Mishap, schedule::Fixture, tournament::Tournament, workers::Workers};

/// `played` has, by entry, a saved game in which it moved. A program that can no longer make that move is
/// not the one that played, and stops the league. So does one of `moved_before` that makes none now. Any other
/// gets a warning. It gives the entries that have moved.
pub(crate) fn rehearse(
    workers: &Workers,
    tournament: &Tournament,
    played: &[Option<Fixture>],
    moved_before: &[usize],
) -> anyhow::Result<Vec<usize>> {
    let first_move = |entry: usize| {
        let by_itself = Fixture { number: 0, deal: u64::MAX, seats: vec![entry], on_trial: Vec::new() };
        let fixture = played[entry].as_ref().unwrap_or(&by_itself);
        let mishap = workers.run_fairly(
            async || Contest::rehearse(tournament, fixture, entry).await,
            |mishap| mishap.as_ref().is_some_and(Mishap::may_come_of_crowding),
        );
        mishap.map(Option::flatten)
    };
    let programs: Vec<_> =
        (0..played.len()).filter(|&entry| tournament.entries[entry].is_program()).collect();
    let outcomes: Vec<_> = workers.pool.install(|| programs.par_iter().copied().map(first_move).collect());
    // A trial that was cut short must not count as a move, or let a league drop results.
    ensure!(
        !workers.is_stopped(),
        "stopped while the programs were tried: the same command goes on from there"
    );

    let (mut moved, mut obstacles) = (Vec::new(), Vec::new());
    for (entry, outcome) in programs.into_iter().zip(outcomes) {
        let name = &tournament.entries[entry].name;
        match (outcome, &played[entry]) {
            (Ok(None), _) => moved.push(entry),
            (Err(error), _) => obstacles.push(error.to_string()),
            (Ok(Some(Mishap { cause, .. })), Some(Fixture { number, .. })) => obstacles.push(format!(
                "{name} played game {number}, but now it {cause}: mend it, or go on from the folder that has it"
            )),
            (Ok(Some(Mishap { cause, .. })), None) if moved_before.contains(&entry) => obstacles.push(format!(
                "{name} moved when the league began, but now it {cause}: mend it, or go on from the folder that has it"
            )),
            (Ok(Some(Mishap { cause, stderr, .. })), None) => {
                let mut log = io::stderr().lock();
                writeln!(log, "warning: {name} made no first move when it was tried: it {cause}")?;
                stderr.iter().try_for_each(|line| writeln!(log, "  | {line}"))?;
            }
        }
    }
    ensure!(obstacles.is_empty(), "{}", obstacles.join("; "));
    Ok(moved)
}
