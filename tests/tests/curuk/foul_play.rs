//! A real node against a peer that ties the roll, withholds it, or breaks the rules.

use broadside_proto::v1::{self, Ending, Forfeit, Hand, LieKind, Target, Verdict, play_request::Command};
use broadside_tests::{CoordinatorProcess, PlayerProcess};

use crate::{
    pair::{assert_won, audit, game_over, rolled, turn},
    rival::{ForeignPeer, GAME},
};

/// Long enough for a real node on a busy machine, and the only time that these tests wait out.
const SHORT_GRACE_SECONDS: u32 = 5;
const LONG_GRACE_SECONDS: u32 = 600;

fn rival_moves_first(server: &CoordinatorProcess, grace_seconds: u32) -> (ForeignPeer, PlayerProcess) {
    let (mut rival, ana) = ForeignPeer::against_ana(server, grace_seconds);
    rival.commit(&ana, |roll| roll.first_seat() == 1);
    rival.reveal_seed();
    (rival, ana)
}

/// Ana wins after three plies, the last of which attacks her with a fist.
fn attack_with_a_fist(rival: &mut ForeignPeer, ana: &mut PlayerProcess) {
    rival.press(1, Hand::Left, Target::MyOther);
    turn(ana);
    ana.send("move left their-right");
    rival.press(3, Hand::Left, Target::TheirLeft);
}

#[test]
fn a_tied_roll_is_shown_and_rolled_again() {
    let server = CoordinatorProcess::start();
    let (mut rival, mut ana) = ForeignPeer::against_ana(&server, LONG_GRACE_SECONDS);
    rival.commit(&ana, |roll| roll.throws.len() == 2 && roll.first_seat() == 2);
    rival.reveal_seed();

    let rolled = rolled(&mut ana);
    let [tie, last] = rolled.roll.unwrap().throws[..] else { panic!("there should be two throws") };
    assert_eq!(tie.seat_one, tie.seat_two);
    assert!(last.seat_one < last.seat_two && last.seat_two < 100, "{last:?}");
    assert_eq!(rolled.position.unwrap().to_move, "Ana");
    assert_eq!(turn(&mut ana).ply, 1);
}

#[test]
fn a_player_who_never_reveals_the_roll_loses() {
    let server = CoordinatorProcess::start();
    let (mut rival, mut ana) = ForeignPeer::against_ana(&server, SHORT_GRACE_SECONDS);
    rival.commit(&ana, |_| true);

    let result = game_over(&mut ana);
    let loser = assert_won(&result, "Ana", Ending::Forfeit);
    assert_eq!((loser.forfeit(), loser.verdict()), (Forfeit::Away, Verdict::Unverified));
    assert!(!ana.process.stdout().contains("rolled"));
    assert_eq!(audit(&ana.transcript(GAME)), (1, result));
}

#[test]
fn an_illegal_move_loses_and_the_transcript_proves_it() {
    let server = CoordinatorProcess::start();
    let (mut rival, mut ana) = rival_moves_first(&server, LONG_GRACE_SECONDS);
    attack_with_a_fist(&mut rival, &mut ana);
    rival.open();

    let result = game_over(&mut ana);
    let cheat = assert_won(&result, "Ana", Ending::IllegalMove);
    let lie = cheat.lie.as_ref().unwrap();
    assert_eq!((cheat.verdict(), lie.kind(), lie.round), (Verdict::Cheated, LieKind::IllegalMove, 3));
    assert!(cheat.reason.contains("a fist cannot move"), "{}", cheat.reason);
    assert_eq!(result.rounds, 2);
    assert_eq!(audit(&ana.transcript(GAME)), (1, result));
}

#[test]
fn a_cheat_who_never_opens_is_convicted_by_the_signed_move() {
    let server = CoordinatorProcess::start();
    let (mut rival, mut ana) = rival_moves_first(&server, SHORT_GRACE_SECONDS);
    attack_with_a_fist(&mut rival, &mut ana);

    assert_eq!(assert_won(&game_over(&mut ana), "Ana", Ending::IllegalMove).verdict(), Verdict::Cheated);
}

#[test]
fn a_false_call_of_the_end_loses() {
    let server = CoordinatorProcess::start();
    let (mut rival, mut ana) = rival_moves_first(&server, LONG_GRACE_SECONDS);
    rival.press(1, Hand::Left, Target::TheirLeft);
    rival.send(Command::CallEnd(v1::Ended {}));
    rival.open();

    let result = game_over(&mut ana);
    assert_won(&result, "Ana", Ending::FalseCall);
    assert_eq!(audit(&ana.transcript(GAME)).1, result);
}
