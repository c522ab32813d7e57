//! Openings and the close.

use broadside_coordinator::table::CommandRefusal;
use broadside_proto::v1::{self, entry::Kind, play_request::Command};
use prost::Message;

use super::game::TestTable;
use crate::messages::*;

/// Bo and Cy have sunk together.
fn ended() -> TestTable {
    let mut game = TestTable::started(battleship(3, 0));
    game.fire(&[1, 2, 3]);
    game.report(&[1], &[2, 3]);
    game.news();
    game
}

#[test]
fn an_early_opening_stays_private_until_the_end_and_survives_a_restart() {
    let mut game = TestTable::started(battleship(4, 0));
    game.send(4, resign());
    game.send(3, resign());
    let early = opening(4, &game.log());
    game.send(4, Command::Open(early.clone()));
    game.send_in_vain(4, Command::Open(opening(4, &game.log())));
    game.open(3);
    assert_eq!(game.news(), "forfeited 4 resigned; forfeited 3 resigned; deposited 4; deposited 3");
    assert!(!String::from_utf8_lossy(&game.log().concat()).contains("ships"));

    game.restart_after(1);
    game.come_back(2);
    game.send(2, resign());
    assert_eq!(game.news(), "forfeited 2 resigned; ended; opened 3; opened 4");
    let published = v1::Entry::decode(game.log().pop().unwrap()).unwrap();
    assert_eq!(published.kind, Some(Kind::Opened(early)));
}

#[test]
fn nothing_is_opened_or_revealed_too_early() {
    let mut game = TestTable::started(battleship(3, 0));
    assert_eq!(game.refusal(1, Command::Open(opening(1, &game.log()))), CommandRefusal::StillInPlay);
    game.send(3, resign());
    assert_eq!(game.refusal(3, reveal()), CommandRefusal::NotOver);
    let offer = Command::OfferRematch(v1::Rematch { game: "ABCDEF".into(), fleet: String::new() });
    assert_eq!(game.refusal(3, offer), CommandRefusal::NotOver);
}

#[test]
fn an_opening_must_be_signed_over_this_log_but_may_say_anything() {
    let mut game = ended();
    let good = opening(1, &game.log());
    let mut refusal = |opening| game.refusal(1, Command::Open(opening));
    assert_eq!(refusal(signed(2, good.clone())), CommandRefusal::Signature);
    assert_eq!(refusal(v1::Opening { ships: "changed".into(), ..good.clone() }), CommandRefusal::Signature);
    for seq in [0, good.seq - 1, good.seq + 1, u32::MAX] {
        assert_eq!(refusal(signed(1, v1::Opening { seq, ..good.clone() })), CommandRefusal::ForeignLog);
    }
    let long = signed(1, v1::Opening { ships: "x".repeat(257), ..good.clone() });
    assert_eq!(refusal(long).to_string(), "an opened fleet has at most 256 bytes");

    let odd = signed(1, v1::Opening { ships: "x".repeat(256), salt: vec![], ..opening(1, &game.log()[..1]) });
    game.send(1, Command::Open(odd));
    assert_eq!(game.refusal(1, Command::Open(good)), CommandRefusal::Changed("opening"));
}

#[test]
fn the_log_closes_with_the_last_opening_and_ignores_what_follows() {
    let mut game = ended();
    game.send(1, reveal());
    game.send_in_vain(1, reveal());
    [1, 3, 2].into_iter().for_each(|seat| game.open(seat));
    for late in [reveal(), resign(), Command::Open(opening(2, &[]))] {
        game.send_in_vain(2, late);
    }
    assert_eq!(game.news(), "revealed 1; opened 1; opened 3; opened 2; closed");
    assert_eq!(game.table.next_deadline(), None);
}

#[test]
fn a_seat_that_never_opens_is_waited_for_one_grace_period() {
    let mut game = ended();
    game.detach(3);
    for seat in [1, 2] {
        game.send(seat, reveal());
        game.open(seat);
    }
    assert_eq!(game.status().waiting_for, ["Cy"]);
    assert_eq!(game.news_after(GRACE), "closed");
}

#[test]
fn a_seat_that_stayed_away_is_not_waited_for_again_but_the_receiving_secrets_are() {
    let mut game = TestTable::started(battleship(3, 0));
    game.send(2, resign());
    game.open(2);
    game.detach(3);
    assert_eq!(game.news_after(GRACE), "forfeited 3 away; ended; opened 2");
    game.send(1, reveal());
    game.open(1);
    assert_eq!(game.news(), "revealed 1; opened 1");
    game.send(2, reveal());
    assert_eq!(game.news(), "revealed 2; closed");
}

#[test]
fn a_dropped_seat_is_waited_for_only_while_it_is_online() {
    let mut game = TestTable::started(battleship(2, 0));
    game.send(1, Command::Drop(removal(2)));
    game.send(1, reveal());
    game.open(1);
    assert_eq!(game.news(), "forfeited 2 dropped; ended; revealed 1; opened 1");
    game.detach(2);
    assert_eq!(game.news(), "closed");
}

#[test]
fn the_first_offer_of_a_rematch_stands() {
    let mut game = ended();
    game.wait(GRACE);
    let offer = |code: &str| Command::OfferRematch(v1::Rematch { game: code.into(), fleet: "Ana".into() });
    assert!(matches!(game.refusal(2, offer("<b>")), CommandRefusal::Code(_)));
    game.send(2, offer("abcdef"));
    game.send_in_vain(3, offer("ZZZZZZ"));
    assert_eq!(game.status().rematch, Some(v1::Rematch { game: "ABCDEF".into(), fleet: "Bo".into() }));
}
