//! Curuk, the finger game: its moves, and its solution.

mod moves;
mod position;
mod solution;

pub use moves::{Hand, Illegal, Move, MoveKind, Target};
pub use position::{Player, Position, Rules};
pub use solution::{Assessment, Solution, Value};
