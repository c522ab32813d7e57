//! What a player presses, and why it may be refused.

/// One of the mover's own hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    /// The left hand.
    Left,
    /// The right hand.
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
    /// An attack on the opponent's left hand.
    TheirLeft,
    /// An attack on the opponent's right hand.
    TheirRight,
    /// A revival or a merge.
    MyOther,
}

/// A pair of presses, which [`Position::play`](super::Position::play) may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The first press.
    pub hand: Hand,
    /// The second press.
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
    /// The chosen hand has no finger up.
    #[error("that hand is a fist, and a fist cannot move")]
    HandIsFist,
    /// The attacked hand has no finger up.
    #[error("a fist cannot be attacked")]
    TargetIsFist,
    /// The mover has no life left.
    #[error("a move to the other hand needs a life, and none is left")]
    NoLives,
    /// A hand of one cannot revive a fist.
    #[error("moving one finger to a fist would only swap the hands")]
    OnlySwaps,
    /// The merged hand would have no finger up.
    #[error("merging those hands would make a fist")]
    MergeMakesFist,
    /// [`Move::give`] is missing, or set where it has no meaning.
    #[error("a hand of four that revives a fist gives 1 or 2, and no other move takes a number")]
    Give,
}
