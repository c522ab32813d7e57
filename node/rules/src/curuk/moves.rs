//! What a player presses, and why it may be refused.

/// One of the mover's own hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// Where the chosen hand's fingers go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    TheirLeft,
    TheirRight,
    MyOther,
}

/// A pair of presses, which [`Position::play`](super::Position::play) may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub hand: Hand,
    pub target: Target,
    /// 1 or 2 when a hand of four revives a fist; otherwise 0.
    pub give: u8,
}

/// What a legal move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// It added its fingers to an enemy hand.
    Attack,
    /// It shared its fingers with a fist, for one life.
    Revive,
    /// It added its fingers to the mover's other hand, and closed.
    Merge,
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Illegal {
    #[error("that hand is a fist, and a fist cannot move")]
    HandIsFist,
    #[error("a fist cannot be attacked")]
    TargetIsFist,
    #[error("a move to the other hand needs a life, and none is left")]
    NoLives,
    #[error("moving one finger to a fist would only swap the hands")]
    OnlySwaps,
    #[error("merging those hands would make a fist")]
    MergeMakesFist,
    #[error("a hand of four that revives a fist gives 1 or 2, and no other move takes a number")]
    Give,
}
