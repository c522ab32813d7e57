//! Nodes that lie, coordinators that forge, and files that were tampered with.

mod arbitrary_input;
mod fog;
mod forging_coordinator;
mod lying_node;
mod party;
mod seeded_games;
mod silent_node;
mod storm;
mod transcripts;
mod vectors;

use broadside_proto::v1::{GameOver, Standing, player_event::Event};
use broadside_tests::{Layout, Plan};

/// The game that most of these tests spoil. Played honestly:
///
/// | round | |
/// |---|---|
/// | 1 | all miss |
/// | 2 | Ana hits Cy's destroyer |
/// | 3 | Ana and Bo sink it together |
/// | 4 to 8 | Ana sinks the rest of Cy's fleet, and Bo sinks all of Ana's |
///
/// Ana ends with 305 points, Bo with 345 and Cy with none. If Cy stays on, it sinks Bo in round 13.
fn plans() -> [Plan; 3] {
    let seats = [
        (Layout::stacked("A5 h"), "F1 A3 B3 A1 B1 C1 D1 E1"),
        (Layout::stacked("A6 h"), "F2 F2 B3 A5 B5 C5 D5 E5"),
        (Layout::of(["A1 h", "A1 h", "A1 h", "A1 h", "A3 h"]), "F3 F3 F3 F3 F3 F3 F3 F3 A6 B6 C6 D6 E6"),
    ];
    Plan::for_table(6, &seats).try_into().unwrap()
}

/// The events that the referee writes down.
fn story_in(events: &[Event]) -> impl Iterator<Item = &Event> {
    events.iter().filter(|event| {
        matches!(
            event,
            Event::RoundResolved(_) | Event::FogLifted(_) | Event::Notice(_) | Event::Eliminated(_)
        )
    })
}

fn standing<'a>(end: &'a GameOver, fleet: &str) -> &'a Standing {
    end.standings.iter().find(|standing| standing.fleet == fleet).unwrap()
}
