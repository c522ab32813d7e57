//! Three strengths of Curuk player.

use broadside_rules::curuk::{Move, Position, Rules, Solution, Target, Value};
use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::Level;

/// How often the easy level gives its opponent another chance.
const EASY_MERCY: f64 = 0.5;
/// How many plies the medium level sees beyond its own move.
const MEDIUM_HORIZON: u32 = 3;

/// Picks a legal move, or `None` when the game is over.
///
/// - Easy plans nothing, and often overlooks the winning move.
/// - Medium sees a win or a loss that is two moves of each player away.
/// - Hard is perfect.
pub fn choose(level: Level, rules: Rules, position: Position, rng: &mut impl Rng) -> Option<Move> {
    let candidates = match level {
        Level::Easy => gentle(rules, position, rng),
        Level::Medium => best_within_horizon(rules, position),
        Level::Hard => Solution::of(rules).best_moves(position),
    };
    // Attacks keep a game moving, and they are the moves that a beginner follows.
    let liking = |play: &Move| if play.target == Target::MyOther { 1 } else { 3 };
    candidates.choose_weighted(rng, liking).ok().copied()
}

fn gentle(rules: Rules, position: Position, rng: &mut impl Rng) -> Vec<Move> {
    let merciful = rng.random_bool(EASY_MERCY) && position.moves(rules).any(|(_, next)| !next.is_lost());
    position.moves(rules).filter(|(_, next)| !(merciful && next.is_lost())).map(|(play, _)| play).collect()
}

fn best_within_horizon(rules: Rules, position: Position) -> Vec<Move> {
    let solution = Solution::of(rules);
    let outlook = |next| match solution.assess(next) {
        near if near.plies <= MEDIUM_HORIZON => near.value.opposite(),
        _ => Value::Draw,
    };
    match position.moves(rules).map(|(_, next)| outlook(next)).max() {
        Some(Value::Draw) => {
            let safe = position.moves(rules).filter(|&(_, next)| outlook(next) == Value::Draw);
            safe.map(|(play, _)| play).collect()
        }
        // The end is in sight, so it hurries or delays as a perfect player would.
        _ => solution.best_moves(position),
    }
}
