//! Computer players that see only what a player sees.

pub mod battleship;
pub mod curuk;
mod level;

pub use level::{Level, LevelError};
