//! The four hands, and what a move does to them.

use super::{Hand, Illegal, Move, MoveKind, Target};

pub(super) const FINGERS: u8 = 5;
pub(super) const LIVES: u8 = 5;
const FIST: u8 = 0;

/// The options that the creator of a game chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Five or more fingers make a fist, instead of wrapping round.
    pub cutoff: bool,
}

impl Rules {
    fn add(self, fingers: u8, more: u8) -> u8 {
        let sum = fingers + more;
        if self.cutoff && sum >= FINGERS { FIST } else { sum % FINGERS }
    }
}

/// Two hands of 0 to 4 fingers, where 0 is a fist, and 0 to 5 lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    /// The fingers up on the left hand.
    pub left: u8,
    /// The fingers up on the right hand.
    pub right: u8,
    /// Each revival costs one.
    pub lives: u8,
}

impl Player {
    const START: Self = Self { left: 1, right: 1, lives: LIVES };

    fn fingers(self, hand: Hand) -> u8 {
        match hand {
            Hand::Left => self.left,
            Hand::Right => self.right,
        }
    }

    fn with(self, hand: Hand, fingers: u8) -> Self {
        match hand {
            Hand::Left => Self { left: fingers, ..self },
            Hand::Right => Self { right: fingers, ..self },
        }
    }

    fn has_two_fists(self) -> bool {
        self.left == FIST && self.right == FIST
    }

    fn attacked(self, rules: Rules, hand: Hand, by: u8) -> Result<Self, Illegal> {
        match self.fingers(hand) {
            FIST => Err(Illegal::TargetIsFist),
            fingers => Ok(self.with(hand, rules.add(fingers, by))),
        }
    }

    fn revived(self, from: Hand, give: u8) -> Result<Self, Illegal> {
        let fingers = self.fingers(from);
        let given = match (fingers, give) {
            (1, _) => return Err(Illegal::OnlySwaps),
            (4, 1 | 2) => give,
            (4, _) => return Err(Illegal::Give),
            _ => 1,
        };
        Ok(Self { lives: self.lives - 1, ..self }.with(from, fingers - given).with(from.other(), given))
    }

    fn merged(self, rules: Rules, from: Hand) -> Result<Self, Illegal> {
        match rules.add(self.left, self.right) {
            FIST => Err(Illegal::MergeMakesFist),
            sum => Ok(self.with(from, FIST).with(from.other(), sum)),
        }
    }
}

/// The game as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The player to move.
    pub mover: Player,
    /// The opponent.
    pub other: Player,
}

impl Position {
    /// One finger up on each hand, and five lives each.
    pub const START: Self = Self { mover: Player::START, other: Player::START };

    /// Every position with a move to make, once: the left hand never shows more than the right.
    pub fn all() -> impl Iterator<Item = Self> {
        let players = || {
            let hands = (1..FINGERS).flat_map(|right| (0..=right).map(move |left| (left, right)));
            hands.flat_map(|(left, right)| (0..=LIVES).map(move |lives| Player { left, right, lives }))
        };
        players().flat_map(move |mover| players().map(move |other| Self { mover, other }))
    }

    /// The mover has two fists.
    pub fn is_lost(self) -> bool {
        self.mover.has_two_fists()
    }

    /// Every pair of presses, legal or not. A four that can revive a fist comes with both gives.
    pub fn presses(self) -> impl Iterator<Item = Move> {
        [Hand::Left, Hand::Right].into_iter().flat_map(move |hand| {
            [Target::TheirLeft, Target::TheirRight, Target::MyOther].into_iter().flat_map(move |target| {
                let gives = if self.asks_how_many(hand, target) { 1..=2 } else { 0..=0 };
                gives.map(move |give| Move { hand, target, give })
            })
        })
    }

    /// Every legal move, with the position that the next mover then sees.
    pub fn moves(self, rules: Rules) -> impl Iterator<Item = (Move, Self)> {
        self.presses().filter_map(move |press| Some((press, self.play(rules, press).ok()?.0)))
    }

    /// Makes a move, and gives the position as the next mover sees it.
    pub fn play(self, rules: Rules, Move { hand, target, give }: Move) -> Result<(Self, MoveKind), Illegal> {
        let Self { mover, other } = self;
        let fingers = mover.fingers(hand);
        if fingers == FIST {
            return Err(Illegal::HandIsFist);
        }
        let (mover, other, kind) = match target {
            Target::TheirLeft => (mover, other.attacked(rules, Hand::Left, fingers)?, MoveKind::Attack),
            Target::TheirRight => (mover, other.attacked(rules, Hand::Right, fingers)?, MoveKind::Attack),
            Target::MyOther if mover.lives == 0 => return Err(Illegal::NoLives),
            Target::MyOther if mover.fingers(hand.other()) == FIST => {
                (mover.revived(hand, give)?, other, MoveKind::Revive)
            }
            Target::MyOther => (mover.merged(rules, hand)?, other, MoveKind::Merge),
        };
        if give != 0 && !self.asks_how_many(hand, target) {
            return Err(Illegal::Give);
        }
        Ok((Self { mover: other, other: mover }, kind))
    }

    fn asks_how_many(self, hand: Hand, target: Target) -> bool {
        let mover = self.mover;
        target == Target::MyOther
            && mover.lives > 0
            && mover.fingers(hand) == 4
            && mover.fingers(hand.other()) == FIST
    }
}
