//! Every kind of Curuk move, and every refusal.

use broadside_rules::curuk::{
    Hand::{self, Left, Right},
    Illegal, Move,
    MoveKind::{self, Attack, Merge, Revive},
    Player, Position, Rules,
    Target::{self, MyOther, TheirLeft, TheirRight},
};

const WRAP: Rules = Rules { cutoff: false };
const CUTOFF: Rules = Rules { cutoff: true };

/// Left, right and lives.
type Side = [u8; 3];

fn position(mover: Side, other: Side) -> Position {
    let player = |[left, right, lives]: Side| Player { left, right, lives };
    Position { mover: player(mover), other: player(other) }
}

/// Both sides after the move, still with the player who moved first.
fn play(
    rules: Rules,
    mover: Side,
    other: Side,
    (hand, target, give): (Hand, Target, u8),
) -> Result<(Side, Side, MoveKind), Illegal> {
    let (next, kind) = position(mover, other).play(rules, Move { hand, target, give })?;
    let side = |player: Player| [player.left, player.right, player.lives];
    Ok((side(next.other), side(next.mover), kind))
}

#[test]
fn the_game_starts_with_one_finger_on_each_hand_and_five_lives() {
    assert_eq!(Position::START, position([1, 1, 5], [1, 1, 5]));
}

#[test]
fn an_attack_adds_the_chosen_hand_to_the_chosen_target() {
    let attack = |press| play(WRAP, [1, 2, 5], [2, 1, 4], press);
    assert_eq!(attack((Left, TheirLeft, 0)), Ok(([1, 2, 5], [3, 1, 4], Attack)));
    assert_eq!(attack((Left, TheirRight, 0)), Ok(([1, 2, 5], [2, 2, 4], Attack)));
    assert_eq!(attack((Right, TheirLeft, 0)), Ok(([1, 2, 5], [4, 1, 4], Attack)));
    assert_eq!(attack((Right, TheirRight, 0)), Ok(([1, 2, 5], [2, 3, 4], Attack)));
}

#[test]
fn five_is_a_fist_and_more_wraps_round_unless_cut_off() {
    let attack = |rules, target| play(rules, [3, 0, 5], [2, 4, 5], (Left, target, 0)).unwrap().1;
    assert_eq!(attack(WRAP, TheirLeft), [0, 4, 5]);
    assert_eq!(attack(WRAP, TheirRight), [2, 2, 5]);
    assert_eq!(attack(CUTOFF, TheirLeft), [0, 4, 5]);
    assert_eq!(attack(CUTOFF, TheirRight), [2, 0, 5]);
}

#[test]
fn a_revival_shares_the_fingers_and_costs_a_life() {
    let revive = |mover, hand, give| play(WRAP, mover, [1, 1, 5], (hand, MyOther, give));
    assert_eq!(revive([2, 0, 5], Left, 0), Ok(([1, 1, 4], [1, 1, 5], Revive)));
    assert_eq!(revive([0, 3, 5], Right, 0), Ok(([1, 2, 4], [1, 1, 5], Revive)));
    assert_eq!(revive([4, 0, 3], Left, 1), Ok(([3, 1, 2], [1, 1, 5], Revive)));
    assert_eq!(revive([4, 0, 3], Left, 2), Ok(([2, 2, 2], [1, 1, 5], Revive)));
}

#[test]
fn a_merge_closes_the_chosen_hand_and_is_free() {
    let merge = |mover, hand| play(WRAP, mover, [1, 1, 5], (hand, MyOther, 0));
    assert_eq!(merge([1, 2, 5], Left), Ok(([0, 3, 5], [1, 1, 5], Merge)));
    assert_eq!(merge([1, 2, 1], Right), Ok(([3, 0, 1], [1, 1, 5], Merge)));
    assert_eq!(merge([3, 4, 5], Left), Ok(([0, 2, 5], [1, 1, 5], Merge)));
}

#[test]
fn each_refusal_names_its_cause() {
    for (rules, mover, press, cause) in [
        (WRAP, [0, 2, 5], (Left, TheirRight, 0), Illegal::HandIsFist),
        (WRAP, [0, 2, 5], (Left, MyOther, 0), Illegal::HandIsFist),
        (WRAP, [1, 2, 5], (Left, TheirLeft, 0), Illegal::TargetIsFist),
        (WRAP, [1, 0, 5], (Left, MyOther, 0), Illegal::OnlySwaps),
        (WRAP, [2, 3, 5], (Left, MyOther, 0), Illegal::MergeMakesFist),
        (CUTOFF, [3, 4, 5], (Left, MyOther, 0), Illegal::MergeMakesFist),
        (WRAP, [4, 0, 5], (Left, MyOther, 0), Illegal::Give),
        (WRAP, [4, 0, 5], (Left, MyOther, 3), Illegal::Give),
        (WRAP, [4, 0, 5], (Left, MyOther, u8::MAX), Illegal::Give),
        (WRAP, [3, 0, 5], (Left, MyOther, 1), Illegal::Give),
        (WRAP, [4, 2, 5], (Left, MyOther, 2), Illegal::Give),
        (WRAP, [4, 0, 5], (Left, TheirRight, 1), Illegal::Give),
    ] {
        assert_eq!(play(rules, mover, [0, 1, 5], press), Err(cause), "{mover:?} {press:?}");
    }
}

#[test]
fn after_the_last_life_only_attacks_are_left() {
    let (revived, ..) = play(WRAP, [2, 0, 1], [1, 1, 5], (Left, MyOther, 0)).unwrap();
    assert_eq!(revived, [1, 1, 0]);
    for mover in [revived, [2, 0, 0], [4, 0, 0]] {
        assert_eq!(play(WRAP, mover, [1, 1, 5], (Left, MyOther, 0)), Err(Illegal::NoLives));
        assert!(play(WRAP, mover, [1, 1, 5], (Left, TheirLeft, 0)).is_ok());
        assert!(!position(mover, [1, 1, 5]).is_lost());
    }
}

#[test]
fn two_fists_lose_whatever_lives_are_left() {
    let last = Move { hand: Left, target: TheirRight, give: 0 };
    let (end, _) = position([1, 0, 0], [0, 4, 5]).play(WRAP, last).unwrap();
    assert!(end.is_lost());
    assert_eq!(end.moves(WRAP).count(), 0);
}

#[test]
fn only_a_four_that_can_revive_offers_a_number() {
    let gives = |mover| position(mover, [1, 1, 5]).presses().map(|press| press.give).collect::<Vec<_>>();
    assert_eq!(gives([4, 0, 1]), [0, 0, 1, 2, 0, 0, 0]);
    assert_eq!(gives([4, 0, 0]), [0; 6]);
    assert_eq!(gives([4, 2, 1]), [0; 6]);
}
