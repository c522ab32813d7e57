//! Perfect play, found by retrograde analysis.

use std::{collections::VecDeque, fmt, sync::OnceLock};

use super::{
    Move, Player, Position, Rules,
    position::{FINGERS, LIVES},
};

/// Pairs of hands whatever their order, times the counts of lives.
const PLAYERS: usize = (FINGERS * (FINGERS + 1) / 2 * (LIVES + 1)) as usize;
const POSITIONS: usize = PLAYERS * PLAYERS;

/// What perfect play gives the player to move, if there is no clock. Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// The mover can force a win.
    Win,
}

impl Value {
    /// The same outcome, for the other player.
    pub fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// A position's value, and how far away it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assessment {
    /// For the player to move.
    pub value: Value,
    /// To the end, when the winner hurries and the loser delays. 0 in a draw.
    pub plies: u32,
}

/// The value of every position under one set of rules.
pub struct Solution {
    rules: Rules,
    assessments: Vec<Assessment>,
}

impl Solution {
    /// The solution that the whole process shares. The first call computes it.
    pub fn of(rules: Rules) -> &'static Self {
        static SOLVED: [OnceLock<Solution>; 2] = [const { OnceLock::new() }; 2];
        SOLVED[usize::from(rules.cutoff)].get_or_init(|| Self::solve(rules))
    }

    /// Works backwards from the finished games. A position is won once one move leads to a loss,
    /// and lost once all lead to wins. Whatever that never reaches is a draw.
    pub fn solve(rules: Rules) -> Self {
        let mut assessments = vec![Assessment { value: Value::Draw, plies: 0 }; POSITIONS];
        let mut parents = vec![Vec::new(); POSITIONS];
        let mut escapes = vec![0_u8; POSITIONS];
        let mut decided = VecDeque::new();

        for position in Position::all() {
            for (_, next) in position.moves(rules) {
                parents[index(next)].push(index(position));
                escapes[index(position)] += 1;
                if next.is_lost() && assessments[index(next)].value == Value::Draw {
                    assessments[index(next)].value = Value::Loss;
                    decided.push_back(index(next));
                }
            }
        }
        // The queue is in order of distance, so a win gets its nearest loss and a loss its farthest win.
        while let Some(child) = decided.pop_front() {
            let Assessment { value, plies } = assessments[child];
            for &parent in &parents[child] {
                escapes[parent] -= 1;
                let settled = value == Value::Loss || escapes[parent] == 0;
                if settled && assessments[parent].value == Value::Draw {
                    assessments[parent] = Assessment { value: value.opposite(), plies: plies + 1 };
                    decided.push_back(parent);
                }
            }
        }
        Self { rules, assessments }
    }

    /// What perfect play makes of the position.
    ///
    /// # Panics
    /// May panic if a hand has more than four fingers, or a player more than five lives.
    pub fn assess(&self, position: Position) -> Assessment {
        if position.is_lost() {
            return Assessment { value: Value::Loss, plies: 0 };
        }
        self.assessments[index(position)]
    }

    /// The first of the [`best_moves`](Self::best_moves), or `None` when the game is over.
    pub fn best_move(&self, position: Position) -> Option<Move> {
        self.best_moves(position).first().copied()
    }

    /// The moves that win soonest, or that draw and leave the opponent the most losing replies,
    /// or that lose latest.
    pub fn best_moves(&self, position: Position) -> Vec<Move> {
        let merits: Vec<_> =
            position.moves(self.rules).map(|(play, next)| (play, self.merit(next))).collect();
        let best = merits.iter().map(|&(_, merit)| merit).max();
        merits.into_iter().filter(|&(_, merit)| Some(merit) == best).map(|(play, _)| play).collect()
    }

    /// How good it is to leave `next` to the opponent. Greater is better.
    fn merit(&self, next: Position) -> (Value, i64) {
        let Assessment { value, plies } = self.assess(next);
        let tie_break = match value {
            Value::Loss => -i64::from(plies),
            Value::Win => i64::from(plies),
            Value::Draw => {
                let replies = next.moves(self.rules);
                replies.map(|(_, after)| i64::from(self.assess(after).value == Value::Win)).sum()
            }
        };
        (value.opposite(), tie_break)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Positions that differ only in the order of a player's hands share an index.
fn index(position: Position) -> usize {
    let of = |Player { left, right, lives }| {
        let (low, high) = (left.min(right), left.max(right));
        usize::from((high * (high + 1) / 2 + low) * (LIVES + 1) + lives)
    };
    of(position.mover) * PLAYERS + of(position.other)
}
