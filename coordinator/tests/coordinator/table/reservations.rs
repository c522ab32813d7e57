//! Games that a room makes and steers.

use std::time::Duration;

use broadside_coordinator::{
    Reservation, Steer,
    table::{CommandRefusal, Effect, HelloError, Table},
};
use broadside_proto::v1::{Phase, play_request::Command};

use super::game::TestTable;
use crate::messages::*;

fn started(players: u32) -> TestTable {
    TestTable::reserved(&reservation(battleship(players, 0), &Vec::from_iter(1..=players))).start()
}

#[test]
fn a_reserved_seat_goes_to_its_token_alone_and_under_its_name() {
    let mut game = TestTable::reserved(&reservation(battleship(2, 0), &[1, 2]));
    game.restart_after(1);
    assert_eq!(game.attach(named(3, "Ana")), Err(HelloError::Full(code())));
    assert_eq!(game.attach(resume(2, 0)), Err(HelloError::UnknownToken(code())));
    assert_eq!([named(2, "Ana"), join(1), join(2)].map(|hello| game.attach(hello)), [Ok(1), Ok(2), Ok(1)]);
    assert_eq!(game.news(), "seated 1 Bo; seated 2 Ana");
}

#[test]
fn open_places_go_to_anybody_but_never_use_up_a_reserved_seat_or_name() {
    let mut game = TestTable::reserved(&reservation(battleship(3, 0), &[1, 2]));
    assert_eq!(
        game.attach(named(3, "A na")),
        Err(HelloError::NameTaken { game: code(), name: "A na".into() })
    );
    assert_eq!(game.attach(join(3)), Ok(1));
    assert_eq!(game.attach(join(4)), Err(HelloError::Full(code())));
    assert_eq!(
        [const { Ok(Effect::Advanced) }, Ok(Effect::Nothing)],
        [3, 3].map(|player| game.steer(Steer::Free(name(player))))
    );
    assert_eq!([4, 1, 2].map(|player| game.attach(join(player))), [Ok(1), Ok(2), Ok(3)]);
}

#[test]
fn a_reservation_that_no_game_could_keep_is_refused() {
    let error = |reservation| Table::reserve(code(), &reservation, Duration::ZERO).unwrap_err().code();
    let with_seats = |seats: [(&str, u32); 2]| Reservation {
        seats: seats.map(|(name, player)| (name.parse().unwrap(), join(player).token)).into(),
        ..reservation(battleship(2, 0), &[])
    };
    assert_eq!(error(reservation(battleship(2, 0), &[1, 2, 3])), "gameFull");
    assert_eq!(error(reservation(battleship(11, 0), &[1])), "badSettings");
    assert_eq!(error(with_seats([("Bo Li", 1), ("Bo  Li", 2)])), "nameTaken");
    assert_eq!(error(with_seats([("Ana", 1), ("\u{2800}", 2)])), "nameEmpty");
    assert_eq!(error(with_seats([("Ana", 1), ("Bo", 1)])), "badRequest");
}

#[test]
fn the_first_seat_has_no_powers_and_the_lobby_outlives_its_players() {
    let mut game = TestTable::reserved(&reservation(battleship(2, 0), &[1, 2]));
    (1..=2).for_each(|player| _ = game.attach(join(player)));
    assert_eq!(
        (game.status().steering, game.refusal(1, Command::Free(removal(2)))),
        ("".into(), CommandRefusal::NotSteering)
    );
    game.send(1, resign());
    game.detach(2);
    game.wait(86_400);
    assert_eq!((game.news(), game.table.phase()), ("seated 1 Ana; seated 2 Bo; left 1".into(), Phase::Lobby));
}

#[test]
fn the_room_steers_and_so_does_the_fleet_that_it_appoints() {
    let mut game = started(4);
    for steer in [Steer::Pause(true), Steer::Skip(name(1)), Steer::Drop(name(2))] {
        assert_eq!(
            [steer.clone(), steer].map(|steer| game.steer(steer)),
            [Ok(Effect::Advanced), Ok(Effect::Nothing)]
        );
    }
    assert_eq!(game.steer(Steer::Drop(name(9))), Err(CommandRefusal::NoSuchFleet("Ivy".into())));
    assert_eq!(game.steer(Steer::Free(name(3))), Err(CommandRefusal::AlreadyStarted));
    game.step(|table, now| table.appoint(Some(name(3)), now));
    assert_eq!(game.status().steering, "Cy");
    game.send(3, pause(false));
    game.step(|table, now| table.appoint(None, now));
    assert_eq!(game.refusal(3, pause(true)), CommandRefusal::NotSteering);
    assert_eq!(game.news(), "paused; skipped 1; forfeited 2 dropped; resumed");
}

#[test]
fn an_abandoned_game_waits_for_the_nodes_that_are_online_and_only_briefly() {
    let abandoned = || {
        let mut game = started(3);
        game.fire(&[1, 2, 3]);
        game.report(&[1, 2], &[3]);
        game.fire(&[1, 2]);
        game.detach(3);
        game.news();
        game.steer(Steer::Abandon).unwrap();
        assert_eq!(game.news(), "forfeited 1 dropped; forfeited 2 dropped; reports 2:; ended");
        game
    };
    assert_eq!(abandoned().news_after(5), "closed");

    let mut game = abandoned();
    for seat in [1, 2] {
        game.send(seat, reveal());
        game.open(seat);
    }
    assert!(game.news().ends_with("opened 2; closed"));
    assert_eq!(game.table.outline().status.unwrap().waiting_for, ["Cy"]);
    game.come_back(3);
    assert!(game.table.outline().status.unwrap().waiting_for.is_empty());
}

#[test]
fn an_abandoned_lobby_is_cancelled_and_a_deserted_game_closes_at_once() {
    let mut lobby = TestTable::reserved(&reservation(curuk(60), &[1]));
    lobby.steer(Steer::Abandon).unwrap();
    assert_eq!((lobby.news(), lobby.steer(Steer::Abandon)), ("cancelled".into(), Ok(Effect::Nothing)));

    let mut game = started(2);
    game.restart_after(1);
    game.steer(Steer::Abandon).unwrap();
    assert_eq!(game.news(), "forfeited 1 dropped; forfeited 2 dropped; ended; closed");
}
