//! What a front end knows after a player's events.

use std::time::Duration;

use broadside_core::view::GameView;
use broadside_proto::v1::PlayerEvent;
use serde_json::{Value, json};

fn hear(view: &mut GameView, event: Value) {
    view.fold(&serde_json::from_value::<PlayerEvent>(event).unwrap().event.unwrap());
}

fn placed() -> GameView {
    let mut view = GameView::default();
    hear(&mut view, json!({"joined": {"side": 10, "fleet": "Ana", "seat": 1}}));
    assert!(view.is_placing());
    hear(&mut view, json!({"placed": {"ships": [{"ship": "SHIP_DESTROYER", "cell": "B2"}]}}));
    view
}

#[test]
fn a_ship_is_damaged_once_at_each_cell_and_then_sunk() {
    let mut view = placed();
    for (cell, sunk, damaged) in [("C2", false, &["C2"][..]), ("B2", true, &["C2", "B2"])] {
        let hit = |by| json!({"ship": "SHIP_DESTROYER", "cell": cell, "fleet": by, "sunk": sunk});
        hear(&mut view, json!({"roundResolved": {"damage": [hit("Bo"), hit("Cy")]}}));
        let ship = &view.battle.ships[0];
        assert_eq!(Vec::from_iter(ship.damaged.iter().map(ToString::to_string)), damaged);
        assert_eq!(ship.sunk, sunk);
    }
}

#[test]
fn a_game_that_is_told_again_starts_afresh() {
    let mut view = placed();
    hear(&mut view, json!({"roundResolved": {"round": 1, "score": 10, "volley": [{"cell": "A1"}]}}));
    assert_eq!((view.battle.score, view.battle.own_shots.len()), (10, 1));
    hear(&mut view, json!({"joined": {"side": 10, "fleet": "Ana", "seat": 1}}));
    assert_eq!((view.battle.score, view.battle.own_shots.len()), (0, 0));
}

#[test]
fn a_time_runs_down_unless_the_table_has_stopped() {
    let mut view = placed();
    for (stopped, left) in [(false, 6), (true, 10)] {
        hear(&mut view, json!({"table": {"turnMsLeft": 10_000, "stopped": stopped}}));
        assert_eq!(view.left_of(10_000, Duration::from_secs(4)), Duration::from_secs(left));
    }
}
