//! Taking seats and giving them up.

use std::time::Duration;

use broadside_coordinator::table::{CommandRefusal, HelloError, Table, UnreadableLog};
use broadside_proto::{
    NEWEST_PROTOCOL, NameError, PROTOCOL,
    v1::{self, entry::Kind, play_request::Command},
};
use prost::Message;

use super::game::TestTable;
use crate::messages::*;

#[test]
fn the_game_starts_when_every_seat_is_taken_and_committed() {
    let mut game = TestTable::created(battleship(3, 0));
    game.send(1, commit(1));
    game.attach(join(2)).unwrap();
    game.send(2, commit(2));
    assert_eq!(game.refusal(1, fire(1, "A1")), CommandRefusal::NotStarted);
    game.attach(join(3)).unwrap();
    assert_eq!(game.attach(join(4)), Err(HelloError::Full(code())));
    assert_eq!(game.status().waiting_for, ["Cy"]);
    game.send(3, commit(3));
    assert_eq!(game.news(), "committed 1; seated 2 Bo; committed 2; seated 3 Cy; committed 3; started");
    assert_eq!(game.attach(join(4)), Err(HelloError::Started(code())));
}

#[test]
fn a_commitment_is_final() {
    let mut game = TestTable::created(battleship(2, 0));
    let short = Command::Commit(v1::Committed { commitment: vec![0; 31] });
    assert_eq!(game.refusal(1, short).to_string(), "a commitment must be 32 bytes long");
    game.send(1, commit(1));
    game.send_in_vain(1, commit(1));
    assert_eq!(game.refusal(1, commit(2)), CommandRefusal::Changed("commitment"));
}

#[test]
fn a_token_gets_its_seat_back_whatever_else_the_hello_says() {
    let mut game = TestTable::started(battleship(2, 0));
    assert_eq!(game.attach(v1::Hello { create: Some(curuk(5)), ..named(2, "") }), Ok(2));
    assert_eq!(game.attach(resume(2, 7)), Err(HelloError::BeyondLog { after: 7, length: 6 }));
    assert_eq!(game.attach(resume(3, 0)), Err(HelloError::UnknownToken(code())));
    assert_eq!(game.news(), "");
}

#[test]
fn names_are_stored_clean_and_are_unique_in_any_spelling() {
    let mut game = TestTable::created(battleship(4, 0));
    game.attach(named(2, " Zoe\u{301} ")).unwrap();
    assert_eq!(game.news(), "seated 2 Zoé");
    assert_eq!(game.attach(named(3, "ZOÉ")).unwrap_err().to_string(), "the name ZOÉ is taken in game K7QM2X");
    assert!(matches!(game.attach(named(3, "a\u{1b}[2J")), Err(HelloError::Name(_))));
}

#[test]
fn a_game_is_not_created_from_a_bad_hello() {
    let error = |hello| Table::create(&hello, PROTOCOL, Duration::ZERO).unwrap_err().to_string();
    let good = || create(battleship(2, 0));
    assert_eq!(error(create(battleship(11, 0))), "the number of players must be 2 to 10, not 11");
    assert_eq!(error(v1::Hello { token: vec![0; 15], ..good() }), "a seat token has 16 to 64 bytes");
    assert_eq!(error(v1::Hello { token: vec![0; 65], ..good() }), "a seat token has 16 to 64 bytes");
    assert_eq!(error(v1::Hello { join: None, ..good() }), "a hello that creates a game must also join it");
    assert_eq!(error(v1::Hello { after: 2, ..good() }), "there is no game K7QM2X");
    let mut weak = good();
    weak.join.as_mut().unwrap().receiving_key = vec![0; 32];
    assert_eq!(error(weak), "the receiving key must be 32 bytes and a point that is not of low order");
}

#[test]
fn an_existing_code_is_joined_only_on_request_and_with_the_same_settings() {
    let mut game = TestTable::created(battleship(2, 0));
    let hello = |settings, or_join| v1::Hello { create: Some(settings), or_join, ..join(2) };
    assert_eq!(game.attach(hello(battleship(2, 0), false)), Err(HelloError::CodeTaken(code())));
    assert_eq!(game.attach(hello(battleship(2, 30), true)), Err(HelloError::CodeTaken(code())));
    assert_eq!(game.attach(hello(battleship(2, 0), true)), Ok(2));
}

#[test]
fn a_free_seat_goes_to_the_next_player_and_old_tokens_stay_refused() {
    let mut game = TestTable::created(battleship(4, 0));
    game.attach(join(2)).unwrap();
    game.attach(join(3)).unwrap();
    game.send(2, commit(2));
    game.news();
    game.send(1, Command::Free(removal(2)));
    game.send(3, resign());
    assert_eq!(game.attach(join(4)), Ok(2));
    game.send_in_vain(1, Command::Free(removal(2)));
    assert_eq!(game.news(), "freed 2; left 3; seated 2 Di");
    assert_eq!(game.status().waiting_for, ["Ana", "Di"]);

    game.restart_after(1);
    assert_eq!(game.attach(join(2)), Err(HelloError::Freed(code())));
    assert_eq!(game.attach(join(3)), Err(HelloError::Left(code())));
    assert_eq!([3, 8].map(|seq| game.table.names_at(seq)[&2].clone()), ["Bo", "Di"]);
}

#[test]
fn only_the_creator_frees_and_only_the_named_fleet_before_the_start() {
    let mut game = TestTable::created(battleship(3, 0));
    game.attach(join(2)).unwrap();
    assert_eq!(game.refusal(2, Command::Free(removal(1))), CommandRefusal::NotSteering);
    assert_eq!(game.refusal(1, Command::Free(removal(1))), CommandRefusal::OwnSeat);
    assert_eq!(game.refusal(1, Command::Free(removal(3))), CommandRefusal::EmptySeat(3));
    assert_eq!(
        game.refusal(1, Command::Free(v1::Remove { seat: 2, ..removal(3) })),
        CommandRefusal::OtherFleet(2)
    );
    assert_eq!(
        TestTable::started(battleship(2, 0)).refusal(1, Command::Free(removal(2))),
        CommandRefusal::AlreadyStarted
    );
}

#[test]
fn the_creator_who_leaves_cancels_the_game() {
    let mut game = TestTable::created(battleship(2, 0));
    game.send(1, resign());
    game.send_in_vain(1, resign());
    assert_eq!(game.news(), "cancelled");
    assert_eq!(game.attach(join(2)), Err(HelloError::Over(code())));
}

#[test]
fn a_lobby_has_no_grace_period_but_is_cancelled_after_ten_minutes_with_nobody() {
    let mut game = TestTable::created(battleship(2, 0));
    game.attach(join(2)).unwrap();
    game.detach(1);
    game.wait(86_400);
    assert_eq!(game.news(), "seated 2 Bo");
    game.detach(2);
    assert_eq!(game.news_after(600), "cancelled");
}

#[test]
fn seats_can_be_taken_200_times() {
    let mut game = TestTable::created(battleship(2, 0));
    for player in 2..=200 {
        game.attach(named(player, "Bo")).unwrap();
        game.send(2, resign());
    }
    assert_eq!(game.attach(named(201, "Bo")), Err(HelloError::TooManySeatings(code())));
}

/// Changes an entry as it is stored.
fn rewrite(game: &mut TestTable, seq: usize, change: impl FnOnce(&mut Kind)) {
    let mut entry = v1::Entry::decode(&game.records[seq - 1].entry[..]).unwrap();
    change(entry.kind.as_mut().unwrap());
    game.records[seq - 1].entry = entry.encode_to_vec().into();
}

#[test]
fn a_name_that_looks_like_another_or_like_nothing_gets_no_seat() {
    let mut game = TestTable::created(battleship(3, 0));
    game.attach(named(2, "Bo Li")).unwrap();
    for twin in ["Bo  Li", "boli", "Bo\u{2800}Li", "Bo Li\u{e0061}"] {
        assert_eq!(
            game.attach(named(3, twin)),
            Err(HelloError::NameTaken { game: code(), name: twin.into() })
        );
    }
    assert_eq!(game.attach(named(3, "\u{2800}")), Err(HelloError::Name(NameError::Empty)));
    assert_eq!(game.attach(named(3, "Bo Lu")), Ok(3));
}

#[test]
fn a_stored_game_with_such_names_still_opens() {
    let mut game = TestTable::started(battleship(3, 0));
    for (seq, name) in [(2, "\u{2800}"), (3, "Bo Li"), (4, "Bo  Li")] {
        rewrite(&mut game, seq, |kind| match kind {
            Kind::Seated(seated) => seated.name = name.into(),
            other => panic!("{other:?}"),
        });
    }
    game.restart_after(0);
    (1..=3).for_each(|seat| game.come_back(seat));
    game.send(1, Command::Drop(v1::Remove { seat: 3, fleet: "Bo  Li".into() }));
    assert_eq!(game.status().waiting_for, ["\u{2800}", "Bo Li"]);
}

fn needing_protocol(protocol: u32) -> TestTable {
    let mut game = TestTable::created(battleship(2, 0));
    rewrite(&mut game, 1, |kind| match kind {
        Kind::Created(created) => {
            assert_eq!(created.protocol, 1, "a classic game is one that every node can join");
            created.protocol = protocol;
        }
        other => panic!("{other:?}"),
    });
    game
}

#[test]
fn a_node_that_is_too_old_for_a_game_is_told_to_upgrade_and_takes_no_seat() {
    let mut game = needing_protocol(NEWEST_PROTOCOL);
    game.restart_after(0);
    let refusal = game.attach(join(2)).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "game K7QM2X needs a newer version of broadside: upgrade, and join again"
    );
    assert_eq!((refusal.code(), game.attach(resume(1, 0))), ("nodeTooOld", Err(refusal)));
    assert_eq!(game.news(), "");
    assert_eq!(game.table.attach(&join(2), NEWEST_PROTOCOL + 1, game.now), Ok(seat_number(2)));
}

#[test]
fn a_log_of_a_later_protocol_is_called_newer_and_not_damaged() {
    let restored =
        |protocol| Table::restore(&needing_protocol(protocol).records, Duration::ZERO).unwrap_err();
    assert_eq!(restored(NEWEST_PROTOCOL + 1), UnreadableLog::Newer { protocol: NEWEST_PROTOCOL + 1 });
    assert_eq!(restored(0), UnreadableLog::Damaged { seq: 1 });
}
