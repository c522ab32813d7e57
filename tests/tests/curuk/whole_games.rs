//! Whole games between honest nodes.

use broadside_core::events::curuk::{move_of, position_from};
use broadside_proto::v1::{self, Ending, Forfeit, Illegal, MoveKind, Value};
use broadside_rules::curuk::{Rules, Solution};
use broadside_tests::{CoordinatorProcess, PlayerProcess};

use crate::pair::{Pair, assert_won, refusal, sit_down, turn, type_move};

/// Left, right and lives.
fn side(made: &v1::MoveMade, fleet: &str) -> [u32; 3] {
    let player = made.position.as_ref().unwrap().players.iter().find(|player| player.fleet == fleet).unwrap();
    [player.left, player.right, player.lives]
}

#[test]
fn every_kind_of_move_leads_to_two_fists_and_a_review() {
    let mut pair = Pair::start(&[]);
    let [first, second] = pair.players.each_ref().map(|player| player.name.clone());
    let game = [
        ("left their-left", MoveKind::Attack, [1, 1, 5], [2, 1, 5]),
        ("left their-left", MoveKind::Attack, [3, 1, 5], [2, 1, 5]),
        ("right other", MoveKind::Merge, [4, 0, 5], [2, 1, 5]),
        ("right other", MoveKind::Merge, [4, 0, 5], [3, 0, 5]),
        ("left other 2", MoveKind::Revive, [2, 2, 4], [3, 0, 5]),
        ("left their-left", MoveKind::Attack, [0, 2, 4], [3, 0, 5]),
        ("right their-left", MoveKind::Attack, [0, 2, 4], [0, 0, 5]),
    ];
    for (index, (presses, kind, firsts, seconds)) in game.into_iter().enumerate() {
        let made = pair.play(index % 2, presses);
        assert_eq!((made.kind(), side(&made, &first), side(&made, &second)), (kind, firsts, seconds));
    }

    let result = pair.result();
    assert_won(&result, &first, Ending::Fists);
    let review = result.curuk.unwrap();
    // At ply 4 the second player could have closed the last hand, with 1 on 4.
    let missed = review.mistakes.iter().find(|mistake| mistake.ply == 4).unwrap();
    let better = missed.better.unwrap();
    assert_eq!((&missed.fleet, missed.before()), (&second, Value::Win));
    assert_eq!((better.hand(), better.target()), (v1::Hand::Right, v1::Target::TheirLeft));
    assert_eq!(review.losing_ply, 6);
}

#[test]
fn a_refused_move_says_why_and_costs_no_turn() {
    let mut pair = Pair::start(&[]);
    pair.play(0, "left other");
    pair.play(1, "right other");
    turn(&mut pair.players[0]);
    for (player, command, cause) in [
        (0, "move left their-left", "a fist cannot move"),
        (0, "move right their-right", "a fist cannot be attacked"),
        (0, "move right other 2", "no other move takes a number"),
        (0, "move up", "as in \"move left their-right\""),
        (0, "fire B7", "this game is Curuk"),
        (1, "move left their-right", "it is not your turn"),
    ] {
        pair.players[player].send(command);
        let reason = refusal(&mut pair.players[player]);
        assert!(reason.contains(cause), "{command}: {reason}");
    }
    assert_eq!(pair.answer(0, "right their-left").ply, 3);

    pair.players[0].send("resign");
    let result = pair.result();
    assert_eq!(assert_won(&result, &pair.players[1].name, Ending::Forfeit).forfeit(), Forfeit::Resigned);
}

#[test]
fn after_the_last_life_the_other_hand_is_out_of_reach() {
    let mut pair = Pair::start(&[]);
    for lives in (0..5).rev() {
        for presses in ["left other", "right other"] {
            pair.play(0, presses);
            let made = pair.play(1, presses);
            let expected = if presses == "left other" { [0, 2, lives + 1] } else { [1, 1, lives] };
            assert_eq!(side(&made, &made.fleet), expected);
        }
    }
    for choice in turn(&mut pair.players[0]).choices {
        let own = choice.r#move.unwrap().target() == v1::Target::MyOther;
        assert_eq!(choice.illegal(), if own { Illegal::NoLives } else { Illegal::Unspecified });
    }
    pair.players[0].send("move left other");
    assert!(refusal(&mut pair.players[0]).contains("needs a life"));
    assert_eq!(pair.answer(0, "left their-left").kind(), MoveKind::Attack);
}

#[test]
fn under_cutoff_two_perfect_players_need_49_plies_and_get_no_hints() {
    let mut pair = Pair::start(&["--cutoff"]);
    for ply in 1..=49 {
        let player = &mut pair.players[(ply + 1) % 2];
        let opened = turn(player);
        assert_eq!((opened.value(), opened.hint_allowed), (Value::Unspecified, false));
        player.send("hint");
        assert_eq!(refusal(player), "there are no hints in a game between two people over a network");
        let position = position_from(&opened.position.unwrap()).unwrap();
        type_move(player, move_of(Solution::of(Rules { cutoff: true }).best_move(position).unwrap()));
    }
    let result = pair.result();
    assert_won(&result, &pair.players[0].name, Ending::Fists);
    assert_eq!(result.curuk.unwrap().mistakes, []);
}

#[test]
fn without_a_code_curuk_passes_over_a_game_of_battleship() {
    let server = CoordinatorProcess::start();
    let mut cy = PlayerProcess::start(server.address(), "Cy", &["--new", "2"]);
    cy.joined();
    sit_down(&server, "Bo", &[]).process.finish().assert_refused("no game is waiting");
    let mut ana = sit_down(&server, "Ana", &["--new"]);
    assert_eq!(ana.joined().game, sit_down(&server, "Bo", &[]).joined().game);
}
