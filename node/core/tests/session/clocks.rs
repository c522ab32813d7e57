//! The times that a player is shown never go up without word from the coordinator.

use std::time::Duration;

use broadside_core::aged;
use broadside_proto::v1::{self, entry::Kind};

use crate::script::{ANA, CLOCK_MS, ScriptedGame, TURN_MS, battleship, curuk};

fn shown_at(game: &mut ScriptedGame, seconds: u64) -> Option<v1::Table> {
    game.seats[ANA].session.changed_table(Duration::from_secs(seconds))
}

#[test]
fn a_clock_runs_on_while_the_link_is_down() {
    let mut game = ScriptedGame::started(curuk());
    let (mover, other) = game.mover_and_other();
    let clocks = |table: &v1::Table| [mover, other].map(|seat| table.seats[seat].clock_ms);
    assert_eq!(clocks(&shown_at(&mut game, 100).unwrap()), [CLOCK_MS; 2]);
    assert_eq!(shown_at(&mut game, 105), None);

    game.cut(ANA);
    let table = shown_at(&mut game, 120).unwrap();
    assert_eq!((table.reconnecting, clocks(&table)), (true, [CLOCK_MS - 20_000, CLOCK_MS]));
    assert_eq!(clocks(&aged(table, Duration::from_secs(5))), [CLOCK_MS - 25_000, CLOCK_MS]);
    game.connect(ANA).unwrap();
    assert_eq!(clocks(&shown_at(&mut game, 130).unwrap()), [CLOCK_MS - 30_000, CLOCK_MS]);
}

#[test]
fn a_pause_holds_the_time_where_it_stood_until_a_status_gives_another() {
    let mut game = ScriptedGame::started(battleship());
    assert_eq!(shown_at(&mut game, 0).unwrap().turn_ms_left, Some(TURN_MS));
    for (paused, second) in [(true, 10), (false, 500)] {
        game.append(Kind::Paused(v1::Paused { paused }).into());
        let table = shown_at(&mut game, second).unwrap();
        assert_eq!((table.stopped, table.turn_ms_left), (paused, Some(TURN_MS - 10_000)));
    }
    let waiting_for = vec!["Ana".into(), "Bo".into()];
    game.send_status(v1::Status { turn_ms_left: Some(TURN_MS), waiting_for, ..Default::default() });
    assert_eq!(shown_at(&mut game, 501).unwrap().turn_ms_left, Some(TURN_MS));
}
