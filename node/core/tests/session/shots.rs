//! Battleship: who may fire, what each seat is seen to do, and shots that are sent twice.

use broadside_core::SeatOptions;
use broadside_proto::{
    PROTOCOL,
    v1::{
        self,
        Activity::{Aiming, Fired, Opening, Out, Passed, Reporting, Waiting},
        Entry, Forfeit, NoticeKind,
        entry::Kind,
        play_request::Command as Request,
        player_command::Command,
        player_event::Event,
    },
};

use crate::script::{ANA, BO, ScriptedGame, battleship, typed};

fn fire_in(round: u32, cell: &str) -> Command {
    Command::FireIn(v1::Fired { round, cell: cell.into(), weapon: None })
}

fn waiting_for(fleet: &str) -> v1::Status {
    v1::Status { waiting_for: vec![fleet.into()], ..Default::default() }
}

fn skip_bo(game: &mut ScriptedGame, round: u32) {
    game.append(Entry::about(2, Kind::Skipped(v1::Skipped { round })));
}

/// Each notice that the seat was told, as kind, round, passes and passes left.
fn notices(game: &ScriptedGame, seat: usize) -> Vec<(NoticeKind, u32, u32, u32)> {
    let notices = game.seats[seat].told.iter().filter_map(|told| match told {
        Event::Notice(notice) => Some((notice.kind(), notice.round, notice.passes, notice.passes_left)),
        _ => None,
    });
    notices.collect()
}

#[test]
fn the_table_follows_each_seat_through_a_round_and_the_end() {
    let mut game = ScriptedGame::started(battleship());
    assert_eq!((game.table(ANA).may_act, game.activities(ANA)), (true, vec![Aiming, Aiming]));
    game.say(ANA, "fire A2");
    assert_eq!((game.table(ANA).may_act, game.activities(ANA)), (false, vec![Fired, Aiming]));
    game.send_status(waiting_for("Bo"));
    assert_eq!((game.table(BO).may_act, game.activities(BO)), (true, vec![Fired, Aiming]));
    game.release_salvo(1);
    assert_eq!((game.table(BO).may_act, game.activities(BO)), (false, vec![Fired, Passed]));
    game.send_status(waiting_for("Ana"));
    assert_eq!(game.activities(BO), [Reporting, Passed]);
    game.release_reports(1);
    assert_eq!((game.table(BO).may_act, game.activities(BO)), (true, vec![Aiming, Aiming]));

    game.forfeit(BO, Forfeit::Dropped);
    assert_eq!((game.table(ANA).may_act, game.activities(ANA)), (false, vec![Waiting, Out]));
    game.send_status(waiting_for("Bo"));
    assert_eq!(game.activities(ANA), [Waiting, Opening]);
}

#[test]
fn a_skipped_player_may_not_fire_and_is_not_seen_to_have() {
    let mut game = ScriptedGame::started(battleship());
    skip_bo(&mut game, 1);
    game.send_status(waiting_for("Ana"));
    assert_eq!([ANA, BO].map(|seat| game.activities(seat)), [[Aiming, Passed]; 2]);
    assert!(!game.table(BO).may_act);
    assert_eq!(game.refusal(BO, typed("fire A2")).unwrap(), "skipped");
}

#[test]
fn everybody_is_told_of_each_pass_and_how_many_are_left_until_a_shot_ends_the_run() {
    let mut game = ScriptedGame::started(battleship());
    for round in 1..=4 {
        game.say(ANA, "fire A2");
        match round {
            2 => skip_bo(&mut game, round),
            3 => game.say(BO, "fire A2"),
            _ => {}
        }
        game.land(round);
        assert_eq!(game.table(ANA).seats[BO].passes, [1, 2, 0, 1][round as usize - 1]);
    }
    let expected =
        [(NoticeKind::TimedOut, 1, 1, 2), (NoticeKind::Skipped, 2, 2, 1), (NoticeKind::TimedOut, 4, 1, 2)];
    assert_eq!([ANA, BO].map(|seat| notices(&game, seat)), [expected; 2]);
}

#[test]
fn a_shot_that_was_taken_can_be_sent_again_at_any_time_and_does_nothing() {
    let mut game = ScriptedGame::started(battleship());
    let send_again = |game: &mut ScriptedGame| {
        let before = (game.seats[ANA].sent.len(), game.seats[ANA].told.len());
        assert_eq!(game.refusal(ANA, fire_in(1, "a2")), None);
        assert_eq!(game.refusal(ANA, fire_in(1, "B2")).unwrap(), "alreadyFired");
        assert_eq!((game.seats[ANA].sent.len(), game.seats[ANA].told.len()), before);
    };
    game.cut(ANA);
    assert_eq!(game.refusal(ANA, fire_in(1, "A2")), None);
    send_again(&mut game);
    game.restart(ANA);
    game.say(BO, "fire C2");
    assert_eq!(game.refusal(ANA, fire_in(2, "A2")).unwrap(), "outOfReach");
    send_again(&mut game);
    game.connect(ANA).unwrap();
    assert_eq!(game.seats[ANA].sent, [Request::Fire(v1::Fire { round: 1, cell: "A2".into() })]);
    game.release_salvo(1);
    send_again(&mut game);
    game.release_reports(1);
    send_again(&mut game);
    assert!(game.table(ANA).may_act);
    game.say(ANA, "fire B2");
    game.land(2);
    send_again(&mut game);
    game.forfeit(BO, Forfeit::Dropped);
    game.close();
    send_again(&mut game);
}

#[test]
fn a_shot_that_came_too_late_or_too_soon_is_refused_with_the_reason() {
    let mut game = ScriptedGame::started(battleship());
    assert_eq!(game.refusal(BO, fire_in(2, "A2")).unwrap(), "roundNotOpen");
    game.cut(BO);
    assert_eq!(game.refusal(BO, fire_in(1, "A2")), None);
    game.release_salvo(1);
    game.connect(BO).unwrap();
    let Some(Event::Refused(refused)) = game.answer(BO, fire_in(1, "A2")) else { panic!("it was taken") };
    assert_eq!((&*refused.code, &*refused.values["round"]), ("roundPassed", "1"));
    assert_eq!(refused.reason, "round 1 passed without a shot of yours");
    game.release_reports(1);
    assert_eq!(game.refusal(BO, fire_in(1, "A2")).unwrap(), "roundPassed");

    // The shot and the skip cross on the way.
    assert_eq!(game.refusal(BO, fire_in(2, "A2")), None);
    skip_bo(&mut game, 2);
    assert_eq!(game.refusal(BO, fire_in(2, "A2")).unwrap(), "skipped");
}

#[test]
fn a_refusal_has_a_code_and_values_beside_its_words() {
    let mut game = ScriptedGame::started(battleship());
    let Some(Event::Refused(refused)) = game.answer(ANA, typed("fire Z99")) else { panic!("it was taken") };
    assert_eq!((&*refused.reason, &*refused.code), ("Z99 is outside the 5 x 5 grid", "outsideGrid"));
    assert_eq!((&*refused.values["cell"], &*refused.values["side"]), ("Z99", "5"));
    for (line, code) in [("fire seven", "badCell"), ("ready", "otherGame"), ("skip Cy", "noSuchFleet")] {
        assert_eq!(game.refusal(ANA, typed(line)).unwrap(), code);
    }
}

#[test]
fn who_resigns_before_the_first_round_has_no_victory() {
    let mut game = ScriptedGame::started(battleship());
    game.say(BO, "resign");
    assert!(!game.table(BO).may_act);
    game.forfeit(BO, Forfeit::Resigned);
    let standings = game.close().standings;
    let victories: Vec<_> =
        standings.iter().map(|seat| (&*seat.fleet, seat.survivor, seat.victory)).collect();
    assert_eq!(victories, [("Ana", true, true), ("Bo", false, false)]);
}

#[test]
fn the_heat_map_is_for_games_against_bots_and_follows_the_rounds() {
    let mut game = ScriptedGame::created(battleship(), PROTOCOL).seat_both(true, SeatOptions::default());
    assert_eq!(game.refusal(ANA, typed("heat")).unwrap(), "notStarted");
    game = game.start();
    assert_eq!(game.refusal(BO, typed("heat")).unwrap(), "heatAgainstPeople");
    game.say(ANA, "fire A2");
    game.land(1);
    let Some(Event::HeatMap(map)) = game.answer(ANA, typed("heat")) else { panic!("there is no map") };
    let cold: Vec<_> = (0..25).filter(|&cell| map.cells[cell] == 0.0).collect();
    assert_eq!((map.round, cold), (2, vec![5]));
}
