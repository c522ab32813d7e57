//! `broadside_rules::curuk`.

use std::{error::Error, fmt::Debug};

use broadside_rules::curuk::*;

variants! { Hand => Left, Right }
traits! { Hand => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

variants! { Illegal => HandIsFist, TargetIsFist, NoLives, OnlySwaps, MergeMakesFist, Give }
traits! { Illegal => Send + Sync + Copy + Eq + std::hash::Hash + Error }

fields! { Move => hand: Hand, target: Target, give: u8 }
traits! { Move => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

variants! { MoveKind => Attack, Revive, Merge }
traits! { MoveKind => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

variants! { Target => TheirLeft, TheirRight, MyOther }
traits! { Target => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

fields! { Player => left: u8, right: u8, lives: u8 }
traits! { Player => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

fields! { Position => mover: Player, other: Player }
traits! { Position => Send + Sync + Copy + Debug + Eq + std::hash::Hash }
const _: Position = Position::START;
fn position_all() -> impl Iterator<Item = Position> {
    Position::all()
}
const _: fn(Position) -> bool = Position::is_lost;
fn position_presses(this: Position) -> impl Iterator<Item = Move> {
    Position::presses(this)
}
fn position_moves(this: Position, rules: Rules) -> impl Iterator<Item = (Move, Position)> {
    Position::moves(this, rules)
}
const _: fn(Position, Rules, Move) -> Result<(Position, MoveKind), Illegal> = Position::play;

fields! { Rules => cutoff: bool }
traits! { Rules => Send + Sync + Copy + Debug + Default + Eq + std::hash::Hash }

fields! { Assessment => value: Value, plies: u32 }
traits! { Assessment => Send + Sync + Copy + Debug + Eq + std::hash::Hash }

traits! { Solution => Send + Sync + Debug }
const _: fn(Rules) -> &'static Solution = Solution::of;
const _: fn(Rules) -> Solution = Solution::solve;
const _: fn(&Solution, Position) -> Assessment = Solution::assess;
const _: fn(&Solution, Position) -> Option<Move> = Solution::best_move;
const _: fn(&Solution, Position) -> Vec<Move> = Solution::best_moves;

variants! { Value => Loss, Draw, Win }
traits! { Value => Send + Sync + Copy + Debug + Ord + std::hash::Hash }
const _: fn(Value) -> Value = Value::opposite;
