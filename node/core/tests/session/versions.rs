//! Logs of other versions of the protocol, and older copies of a log or a seat.

use broadside_core::{ClosedLog, Halt, SeatOptions, TranscriptError};
use broadside_proto::{
    NEWEST_PROTOCOL, PROTOCOL,
    v1::{Forfeit, Settings},
};

use crate::script::{ANA, BO, ScriptedGame, battleship};

#[test]
fn every_version_up_to_our_own_is_played_and_gives_a_transcript_of_that_format() {
    for protocol in PROTOCOL..=NEWEST_PROTOCOL {
        let mut game =
            ScriptedGame::created(battleship(), protocol).seat_both(false, SeatOptions::default()).start();
        game.forfeit(BO, Forfeit::Dropped);
        let result = game.close();
        let transcript = game.seats[ANA].closed_log.as_ref().unwrap().to_bytes();
        assert!(transcript.starts_with(format!("broadside transcript {protocol}\n").as_bytes()));
        assert_eq!(ClosedLog::from_bytes(transcript).unwrap().audit(), result);
    }
}

#[test]
fn a_newer_log_is_called_newer_even_if_its_kind_of_game_is_unknown() {
    let newer = NEWEST_PROTOCOL + 1;
    for settings in [battleship(), Settings { kind: None, ..battleship() }] {
        let mut game = ScriptedGame::created(settings, newer);
        let halt = game.seat(false, SeatOptions::default()).unwrap_err();
        assert_eq!((&halt, &game.seats[ANA].sent[..]), (&Halt::Newer(newer), &[][..]));
        assert!(halt.to_string().ends_with("it needs a newer broadside"));
        let read = ClosedLog::from_entries(game.log);
        assert!(matches!(read, Err(TranscriptError::Newer(format)) if format == newer), "{read:?}");
    }
}

#[test]
fn a_log_of_no_version_is_tampering() {
    let halt = ScriptedGame::created(battleship(), 0).seat(false, SeatOptions::default()).unwrap_err();
    assert_eq!(halt.code(), "tampered");
}

#[test]
fn an_older_copy_at_either_end_is_named_as_a_cause_with_what_to_do() {
    for restores_the_seat in [true, false] {
        let mut game = ScriptedGame::started(battleship());
        let (old_seat, old_log) = (game.seats[ANA].saved.clone(), game.log.clone());
        game.say(ANA, "fire A2");
        game.land(1);
        if restores_the_seat {
            game.seats[ANA].saved = old_seat;
        } else {
            game.log = old_log;
        }
        game.restart(ANA);
        let halt = game.connect(ANA).unwrap_err();
        assert_eq!((halt.code(), &game.seats[ANA].sent[..]), ("olderCopy", &[][..]));
        assert!(halt.to_string().contains("put the newest copy back, or start a new game"), "{halt}");
    }
}
