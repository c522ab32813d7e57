//! Bots through the real binary: in the arena, and in a node's seat.

mod arena;
mod at_a_node;
#[cfg(unix)]
mod fog;
#[cfg(unix)]
mod late_entries;
#[cfg(unix)]
mod league;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod script;
#[cfg(unix)]
mod shortages;
#[cfg(unix)]
mod staying;
#[cfg(unix)]
mod storm;

use broadside_tests::{Exit, broadside, run};
use serde_json::Value;

fn arena(flags: &[&str]) -> Exit {
    run(broadside(["arena"]).args(flags))
}

/// The JSON line of each entry.
fn standings(flags: &[&str]) -> Vec<Value> {
    let exit = arena(&[flags, &["--json"]].concat());
    exit.assert_success();
    exit.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
