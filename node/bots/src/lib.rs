//! Computer players that see only what a player sees.

#![warn(missing_docs)]

pub mod battleship;
pub mod curuk;
mod level;

pub use level::{Level, LevelError};
