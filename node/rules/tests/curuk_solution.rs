//! The solver, against the known values and against the definition of a value.

use broadside_rules::curuk::{Assessment, Player, Position, Rules, Solution, Value};

const WRAP: Rules = Rules { cutoff: false };
const CUTOFF: Rules = Rules { cutoff: true };

/// Wins, losses and draws for the player to move.
fn tally(rules: Rules) -> [usize; 3] {
    let count = |value| Position::all().filter(|&p| Solution::of(rules).assess(p).value == value).count();
    [Value::Win, Value::Loss, Value::Draw].map(count)
}

#[test]
fn wrapping_round_gives_the_known_values() {
    assert_eq!(tally(WRAP), [3_147, 1_848, 2_061]);
    assert_eq!(Solution::of(WRAP).assess(Position::START), Assessment { value: Value::Draw, plies: 0 });
}

#[test]
fn cutoff_gives_the_known_values() {
    assert_eq!(tally(CUTOFF), [4_825, 2_231, 0]);
    assert_eq!(Solution::of(CUTOFF).assess(Position::START), Assessment { value: Value::Win, plies: 49 });
}

#[test]
fn every_assessment_follows_from_those_one_move_later() {
    for rules in [WRAP, CUTOFF] {
        let solution = Solution::of(rules);
        for position in Position::all() {
            let next: Vec<_> = position.moves(rules).map(|(_, next)| solution.assess(next)).collect();
            let plies_to = |value| next.iter().filter(move |n| n.value == value).map(|n| n.plies + 1);
            let expected = if let Some(plies) = plies_to(Value::Loss).min() {
                Assessment { value: Value::Win, plies }
            } else if plies_to(Value::Draw).next().is_some() {
                Assessment { value: Value::Draw, plies: 0 }
            } else {
                Assessment { value: Value::Loss, plies: plies_to(Value::Win).max().unwrap() }
            };
            assert_eq!(solution.assess(position), expected, "{position:?}");
        }
    }
}

#[test]
fn the_order_of_the_hands_does_not_matter() {
    let solution = Solution::of(WRAP);
    let swapped = |player: Player| Player { left: player.right, right: player.left, ..player };
    for position in Position::all() {
        let mirrored = Position { mover: swapped(position.mover), other: swapped(position.other) };
        assert_eq!(solution.assess(mirrored), solution.assess(position));
    }
}

#[test]
fn the_best_moves_of_both_players_end_the_cutoff_game_in_49_plies() {
    let solution = Solution::of(CUTOFF);
    let next = |&position: &Position| Some(position.play(CUTOFF, solution.best_move(position)?).unwrap().0);
    let game: Vec<_> = std::iter::successors(Some(Position::START), next).take(100).collect();
    assert_eq!(game.len(), 1 + 49);
    assert!(game[49].is_lost());
}
