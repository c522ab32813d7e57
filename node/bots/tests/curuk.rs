//! What each level of Curuk player promises.

use broadside_bots::{Level, curuk::choose};
use broadside_rules::curuk::{Move, Player, Position, Rules, Solution, Value};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

const WRAP: Rules = Rules { cutoff: false };
const CUTOFF: Rules = Rules { cutoff: true };
const GAMES: u32 = 2_000;

fn after(level: Level, rules: Rules, position: Position, rng: &mut ChaCha8Rng) -> Position {
    position.play(rules, choose(level, rules, position, rng).unwrap()).unwrap().0
}

#[test]
fn hard_keeps_the_value_of_every_position() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in [WRAP, CUTOFF] {
        let solution = Solution::of(rules);
        for position in Position::all() {
            let before = solution.assess(position);
            let next = solution.assess(after(Level::Hard, rules, position, &mut rng));
            assert_eq!(next.value.opposite(), before.value, "{position:?}");
            assert_eq!(next.plies, before.plies.saturating_sub(1), "{position:?}");
        }
    }
}

#[test]
fn in_a_draw_hard_leaves_the_most_ways_to_go_wrong() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let value = |position| Solution::of(WRAP).assess(position).value;
    let traps = |next: Position| next.moves(WRAP).filter(|&(_, then)| value(then) == Value::Win).count();
    for position in Position::all().filter(|&position| value(position) == Value::Draw) {
        let chosen = traps(after(Level::Hard, WRAP, position, &mut rng));
        for (other, next) in position.moves(WRAP).filter(|&(_, next)| value(next) == Value::Draw) {
            assert!(traps(next) <= chosen, "{other:?} sets more traps in {position:?}");
        }
    }
}

#[test]
fn every_level_moves_legally_and_stops_at_the_end() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let lost = Position { mover: Player { left: 0, right: 0, lives: 5 }, ..Position::START };
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        for rules in [WRAP, CUTOFF] {
            for position in Position::all() {
                let play = choose(level, rules, position, &mut rng).unwrap();
                assert!(position.play(rules, play).is_ok(), "{level} in {position:?}");
            }
            assert_eq!(choose(level, rules, lost, &mut rng), None);
        }
    }
}

/// Closes the last hand when it can, and otherwise presses whatever is allowed.
fn beginner(position: Position, rng: &mut ChaCha8Rng) -> Option<Move> {
    let winning = position.moves(WRAP).find(|(_, next)| next.is_lost());
    winning.or_else(|| position.moves(WRAP).choose(rng)).map(|(play, _)| play)
}

/// The beginner's wins in games against `level`, taking turns to start, and the plies of them all.
fn beginner_against(level: Level) -> (u32, u32) {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let (mut wins, mut plies) = (0, 0);
    for game in 0..GAMES {
        let (mut position, mut beginner_moves) = (Position::START, game % 2 == 0);
        while !position.is_lost() {
            position = if beginner_moves {
                position.play(WRAP, beginner(position, &mut rng).unwrap()).unwrap().0
            } else {
                after(level, WRAP, position, &mut rng)
            };
            beginner_moves = !beginner_moves;
            plies += 1;
        }
        wins += u32::from(!beginner_moves);
    }
    println!(
        "against {level} a beginner wins {wins} of {GAMES} games, of {} plies on average",
        plies / GAMES
    );
    (wins, plies)
}

#[test]
fn a_beginner_beats_easy_more_often_than_not_in_short_games() {
    let (wins, plies) = beginner_against(Level::Easy);
    assert!((60..80).contains(&(100 * wins / GAMES)), "{wins} wins");
    assert!(plies / GAMES < 40, "{plies} plies");
}

#[test]
fn a_beginner_seldom_beats_medium_and_never_hard() {
    let (wins, _) = beginner_against(Level::Medium);
    assert!((1..GAMES / 4).contains(&wins), "{wins} wins");
    assert_eq!(beginner_against(Level::Hard).0, 0);
}
