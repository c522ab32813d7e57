use KeyCode::{Down, End, Left, Right};

use super::*;
use crate::scene::Scene;
use crate::words;

/// The first fleet hits the second's destroyer at J9 and J10. The second one is a cheat.
fn replay(side: u32, names: &[String]) -> v1::Replay {
    let standing =
        |(fleet, seat)| json!({"fleet": fleet, "seat": seat, "verdict": "VERDICT_HONEST", "ships": ships()});
    let mut standings: Vec<Value> = names.iter().zip(1..).map(standing).collect();
    (standings[0]["score"], standings[0]["topScorer"]) = (json!(50), json!(true));
    standings[1]["ships"] = json!([{"ship": "SHIP_DESTROYER", "cell": "J9", "vertical": true}]);
    (standings[1]["verdict"], standings[1]["reason"]) = (json!("VERDICT_CHEATED"), json!("it hid a hit"));
    let round = |round: u32, cell: &str, points: u32, score: u32| {
        let victims = json!([{"fleet": names[1], "ship": "SHIP_DESTROYER"}]);
        let damage = json!([{"ship": "SHIP_DESTROYER", "cell": cell, "sunk": round == 2}]);
        json!({"round": round, "seats": [
            {"volley": [{"cell": cell, "outcome": "OUTCOME_HIT", "victims": victims}], "points": points, "score": score,
             "sinkings": if round == 2 { json!([{"bonus": 30}]) } else { json!([]) }},
            {"volley": [{"cell": "H7", "outcome": "OUTCOME_MISS"}], "damage": damage},
        ]})
    };
    serde_json::from_value(json!({
        "joined": {"side": side},
        "gameOver": {"rounds": 2, "standings": standings},
        "rounds": [round(1, "J9", 10, 10), round(2, "J10", 40, 50)],
    }))
    .unwrap()
}

pub(super) fn replaying(side: u32, names: &[String]) -> Desk {
    Desk::at(ScreenState::replaying(replay(side, names), Instant::now()).unwrap())
}

fn two() -> Vec<String> {
    vec!["Ana".into(), "Bo".into()]
}

#[test]
fn a_replay_steps_with_every_fleet_in_sight() {
    let mut desk = replaying(10, &two());
    desk.sees("Round 0 of 2");
    desk.sees(" 1 1  1  1  1  1  · ");
    desk.sees("·  ·  2\n");
    desk.presses([Right]);
    desk.sees("Ana: J9 hit Bo's destroyer, +10");
    desk.sees("· [x]");
    desk.presses([Right, Right]);
    desk.sees("Top scorer: Ana.");
    desk.sees("Bo cheated: it hid a hit.");
    desk.presses([Left, Left, Left]);
    desk.sees("Round 0 of 2");
    desk.types("r");
    assert_eq!(desk.press(KeyCode::Char('q')), Some(ScreenAction::Quit));
}

#[test]
fn a_replay_is_scrubbed_with_the_mouse_and_plays_by_itself() {
    let mut desk = replaying(10, &two());
    let knob = desk.find("●");
    desk.click(knob);
    desk.mouse(MouseEventKind::Drag(MouseButton::Left), Position::new(79, knob.y));
    desk.sees("Game over");
    desk.types(" ");
    desk.app.tick();
    desk.sees("Round 1 of 2");
    desk.app.tick();
    assert!(!desk.app.is_animated());
}

#[test]
fn one_fleet_can_be_looked_at_with_its_verdict() {
    let mut desk = replaying(10, &two());
    desk.presses([End, Down]);
    desk.sees("Ana played honestly.");
    desk.sees(" R  R  R ");
    desk.presses([Down]);
    desk.sees("Bo cheated: it hid a hit.");
}

#[test]
fn a_round_shows_the_end_of_what_a_program_printed_in_it() {
    let mut replay = replay(10, &two());
    let output = |round, lines| broadside_proto::v1::ProgramOutput { round, fleet: "Bo".into(), lines };
    replay.printed =
        vec![output(1, (1..=40).map(|n| format!("idea {n}")).collect()), output(3, vec!["bye\u{7}".into()])];
    let mut desk = Desk::at(ScreenState::replaying(replay, Instant::now()).unwrap());
    desk.presses([Right]);
    desk.sees("Bo printed:");
    desk.sees("idea 40");
    desk.presses([End]);
    desk.sees(r"bye\u{7}");
}

#[test]
fn only_a_victory_is_shown_as_one() {
    for victory in [true, false] {
        let mut replay = replay(10, &two());
        replay.game_over.as_mut().unwrap().standings[0].victory = victory;
        let mut desk = Desk::at(ScreenState::replaying(replay, Instant::now()).unwrap());
        desk.presses([End]);
        let name = desk.find("Ana");
        assert_eq!(desk.buffer()[name].fg != ratatui::style::Color::Reset, victory);
    }
}

#[test]
fn without_a_terminal_a_replay_is_plain_lines() {
    assert_eq!(
        words::replay::lines(&replay(10, &two()))[..9],
        [
            "Ana: carrier A1 h, battleship A1 v, cruiser C3 h, submarine C4 h, destroyer D5 h",
            "Bo: destroyer J9 v",
            "Round 1",
            "  Ana: J9 hit Bo's destroyer, +10",
            "  Bo: H7 miss",
            "Round 2",
            "  Ana: J10 hit Bo's destroyer, +10, bonus 30",
            "  Bo: H7 miss",
            "  Bo's destroyer sank.",
        ]
    );
}
